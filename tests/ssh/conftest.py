import pebble
import pytest

from arcade_ecs.engine import clock
from arcade_ecs.server.ssh import presence
from friends import serving
from support import PATIENCE_S


@pytest.fixture(autouse=True)
def patient_clocks(monkeypatch):
    """The clients share the server's loop, so on a busy machine a game would pause itself."""
    monkeypatch.setattr(clock, "STALL_MS", PATIENCE_S * 1000)
    monkeypatch.setattr(presence, "TAKEOVER_S", PATIENCE_S / 3)  # Or a live window loses its game.


@pytest.fixture(autouse=True)
def prompt_solvers(monkeypatch):
    """pebble's threads look up from their work this often, so a server takes as long to close."""
    monkeypatch.setattr(pebble.CONSTS, "sleep_unit", 0.02)


@pytest.fixture
async def door(tmp_path, caplog):
    """An open server, whose log must hold no traceback."""
    async with serving(tmp_path / "server") as door:
        yield door
    assert [record.exc_info for record in caplog.get_records("call") if record.exc_info] == []
