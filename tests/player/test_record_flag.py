"""`--record` replaces no file unasked."""

import pytest

from arcade_cards.duel.events import Stand
from sessions import begin, play
from support import Terminal, refusal


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("words", [["siege"], ["resume"]])
def test_record_refuses_a_file_that_exists(arcade, tmp_path, words):
    play(begin(arcade, "duel"), Stand(), 400).close()
    (path := tmp_path / "best.rec").write_text("a win")
    assert "--force" in refusal(*words, "--record", path)
    assert path.read_text() == "a win"
    assert "goes with --record" in refusal(*words, "--force")
    assert "game.rec" in refusal(*words, "--record", tmp_path / "clip.gif")


@pytest.mark.exhaustive
def test_record_replaces_a_file_with_force(arcade, tmp_path):
    (path := tmp_path / "best.rec").write_text("a win\n" * 9999)
    with Terminal("duel", "--record", path, "--force") as terminal:
        terminal.wait("Player 1's turn")
        terminal.send("h", "Player 2's turn")
        terminal.send("q")
        assert terminal.exit_status() == 0
    assert path.read_bytes() == arcade.unfinished()[0].path.read_bytes()


def test_not_even_force_replaces_the_arcades_own_files(arcade):
    play(game := begin(arcade, "duel"), Stand(), 400, Stand(), 400).close()
    for path in (arcade.library.path_for(game.header), arcade.folders.database):
        assert "own files" in refusal("siege", "--record", path, "--force")
