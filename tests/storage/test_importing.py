"""Results reach the scores from the recordings, whatever goes wrong on the way."""

from arcade_ecs.storage.recording import Recording
from sessions import rows, win_mines


def test_a_result_that_cannot_be_read_for_a_moment_is_imported_later(arcade, monkeypatch):
    def fail(recording, offset=0):
        raise OSError("Too many open files")

    with monkeypatch.context() as patch:
        patch.setattr(Recording, "notes", fail)
        win_mines(arcade)
        assert rows(arcade) == []
    assert [row.game for row in rows(arcade)] == ["mines"]
