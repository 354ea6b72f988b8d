"""Steers a sight or a paddle by arrow keys, in terminals with and without key releases."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Literal

from arcade_ecs.engine.events import Action
from arcade_ecs.engine.system import OptionsT, System, on

Direction = Literal["left", "right", "up", "down"]


class Nudge(Action, frozen=True):
    """Move by one stride."""

    direction: Direction


class Glide(Action, frozen=True):
    """Keep moving until the next arrow."""

    direction: Direction


class Hold(Action, frozen=True):
    """Keep moving until `Release`."""

    direction: Direction


class Release(Action, frozen=True):
    direction: Direction


@dataclass(slots=True)
class Slider:
    """A place on one axis, from 0 to `last`. Taps, held keys and glides all set its goal."""

    cell: int
    goal: int
    last: int
    gliding: bool = False


class Steer(System[OptionsT]):
    """Steps each slider of its `kind` towards its goal, a stride in each period.

    The sliders belong to the seats in turn, oldest first, and a single one belongs to all.
    After a move, the timer runs for one more period before it parks. A press in that period only
    changes the goal. This limits the speed, and at most one press waits.
    """

    kind: ClassVar[type[Slider]]
    signs: ClassVar[Mapping[Direction, int]]
    stride: ClassVar[int] = 1

    def _slider(self) -> Slider:
        """The slider of the seat that is acting."""
        sliders = self.world.query(self.kind)
        seat = self.world.seat or 0
        _, slider = sliders[seat % len(sliders)]
        return slider

    def head_for(self, goal: int, gliding: bool = False) -> None:
        """Set the goal of the slider of the seat that is acting."""
        slider = self._slider()
        slider.goal = min(max(goal, 0), slider.last)
        slider.gliding = gliding
        self.wake(0)  # If the timer is parked, step at once. Otherwise the next step does it.

    def arrived(self) -> None:
        """A step has reached the goal. Of several sliders, `world.seat` says whose."""

    @on(Nudge, Glide, Hold)
    def _push(self, action: Nudge | Glide | Hold) -> None:
        slider = self._slider()
        if sign := self.signs.get(action.direction):
            reach = self.stride if isinstance(action, Nudge) else slider.last
            self.head_for(slider.cell + sign * reach, gliding=isinstance(action, Glide))
        elif slider.gliding:  # An arrow along the other axis ends a glide.
            self.head_for(slider.cell)

    @on(Release)
    def _let_go(self, action: Release) -> None:
        slider = self._slider()
        sign = self.signs.get(action.direction, 0)
        is_heading_that_way = sign * (slider.goal - slider.cell) > 0
        if is_heading_that_way:
            self.head_for(slider.cell)

    def process(self) -> None:
        world = self.world
        sliders = world.query(self.kind)
        has_moved = False
        for seat, (_, slider) in enumerate(sliders):
            distance = slider.goal - slider.cell
            if not distance:
                continue
            has_moved = True
            slider.cell += min(max(distance, -self.stride), self.stride)
            if slider.cell == slider.goal:
                world.seat = seat if len(sliders) > 1 else None
                self.arrived()
                world.seat = None
        if not has_moved:
            self.park()
