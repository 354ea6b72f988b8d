"""What a player saves under `run --watch` outlasts the folder that is thrown away."""

from support import Terminal

SOURCE = """
from arcade_ecs import Action, Control, Game, Outcome, System, View, on

class Win(Action, frozen=True):
    pass

class End(System):
    @on(Win)
    def win(self, _):
        self.world.finish(Outcome.WON)

class Screen(View):
    controls = [Control("win", "space", Win())]

    def draw(self, canvas):
        canvas.put(0, 0, "Done")

GAME = Game(title="Brief", summary="One key wins.", systems=[End], view=Screen)
"""


def test_a_clip_outlasts_the_run(arcade, tmp_path):
    (path := tmp_path / "brief.py").write_text(SOURCE)
    with Terminal("run", "--watch", path) as terminal:
        terminal.wait("Done")
        terminal.send(" ", then="i details")
        terminal.send("i", then="clip")
        terminal.send("g", then="Saved in")
        terminal.send("q")
        assert terminal.exit_status() == 0
    assert [file.suffix for file in arcade.folders.exports.iterdir()] == [".gif"]
