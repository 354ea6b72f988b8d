"""The keys and the mouse, their hints and the help."""

from collections.abc import Sequence

from arcade_ecs import STEERING, Action, Control, Mouse, View
from arcade_siege.components import Offer
from arcade_siege.events import Aim, Choose, ChooseMarked, Fire, FireAt, Retire
from arcade_siege.options import SiegeOptions
from arcade_siege.screen.scale import Scale

BASE_CONTROLS = ("left-base", "middle-base", "right-base")
CHOICE_CONTROLS = ("choose-1", "choose-2", "choose-3")
"""A click on an improvement presses its key. Each has two keys, as a player may rebind one."""
_ARROWS = ("left", "right", "up", "down")


class SiegeControls(View[SiegeOptions]):
    """The half of the view that takes input. `SiegeView` adds the drawing."""

    controls = (
        Control("fire", "space", Fire(), repeats=False),
        Control("left-base", "a", Fire(0), "fire from a base", repeats=False),
        Control("middle-base", "s", Fire(1), "fire from a base", repeats=False),
        Control("right-base", "d", Fire(2), "fire from a base", repeats=False),
        *STEERING,
        Control("take", "enter", ChooseMarked(), "take improvement", repeats=False, gives_way=True),
        Control("choose-1", "1 7", Choose(0), "choose", repeats=False, gives_way=True),
        Control("choose-2", "2 8", Choose(1), "choose", repeats=False, gives_way=True),
        Control("choose-3", "3 9", Choose(2), "choose", repeats=False, gives_way=True),
        Control("retire", "e 0", Retire(), "end as champion", repeats=False, gives_way=True),
    )
    help = (
        "Keep a city standing through twenty waves. A shot bursts where the sight was, so aim "
        "ahead. After each wave, choose an improvement.\n\n"
        "Left and Right put the sight on a threat, Down moves it further ahead, and Up back. "
        "Spare shots and cities score, and points rebuild cities."
    )
    mouse_help = "The mouse aims too, and a click fires."
    _scale: Scale
    """The scale at which the field was last drawn, by which the mouse finds its point."""

    def hints(self) -> Sequence[str]:
        if not self.world.query(Offer):
            return ["fire", *_ARROWS]
        if self.seat not in (None, self.world.one(Offer).seat):
            return []
        return ["take", *_ARROWS]  # The other keys stand on the cards and on the champion's button.

    def mouse(self, mouse: Mouse) -> Sequence[Action]:
        point = self._scale.point(mouse.x, mouse.y)
        if mouse.button == "move":
            return [Aim(*point)]
        return [FireAt(*point)] if mouse.button == "left" else []
