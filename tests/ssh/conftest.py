import pytest

from friends import serving


@pytest.fixture
async def door(tmp_path, caplog):
    """An open server, whose log must hold no traceback."""
    async with serving(tmp_path / "server") as door:
        yield door
    assert [record.exc_info for record in caplog.get_records("call") if record.exc_info] == []
