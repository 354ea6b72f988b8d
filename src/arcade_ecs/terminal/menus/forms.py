"""Pages that set options. Their rows come from the same declarations as the flags."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from arcade_ecs.arcade import Arcade
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.options import Choice, Option, Switch
from arcade_ecs.game import Setup
from arcade_ecs.session import Plan
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.keys import Key
from arcade_ecs.terminal.menus.field import Field
from arcade_ecs.terminal.menus.listing import Item, Listing
from arcade_ecs.terminal.play import Play
from arcade_ecs.terminal.stage import Legend, hint_line
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.controls import Mouse
from arcade_ecs.view.preferences import Preferences
from arcade_ecs.view.text import Text

LABEL_COLUMNS, VALUE_COLUMNS = 18, 48


class Form(Listing):
    """Arrows step a value, and Enter lets one be typed. `chosen` is changed in place."""

    legend = (("↑↓", "move"), ("←→", "change"), ("enter", "choose"), ("backspace", "reset"))

    def __init__(
        self, app: App, arcade: Arcade, options: Sequence[Option[Any]], chosen: dict[str, object]
    ) -> None:
        super().__init__(app, arcade)
        self.options, self.chosen = options, chosen
        self._typed: Field | None = None
        self._rebuild()

    def in_force(self, chosen: Mapping[str, object]) -> dict[str, Any]:
        """Every option's value with these chosen. Raises BadInput if they do not go together."""
        raise NotImplementedError

    def with_change(self, name: str, value: object) -> dict[str, object]:
        return self.chosen | {name: value}

    def first_items(self) -> list[Item]:
        return []

    def store_defaults(self) -> None:
        raise NotImplementedError

    def changed(self) -> None:
        """A value has been set."""

    def _rebuild(self) -> None:
        values = self.in_force(self.chosen)
        self.items = self.first_items()
        self._rows = dict(enumerate(self.options, len(self.items)))
        for row, option in self._rows.items():
            label = option.flag.replace("-", " ").capitalize().ljust(LABEL_COLUMNS)
            value = f"{option.show(values[option.name]) or '-':.{VALUE_COLUMNS}}"
            text: Text = [label, ("◂ ", "dim @left"), (value, "cyan bold"), (" ▸", "dim @right")]
            if self._typed is not None and row == self.selected:
                text = [label, "  ", *self._typed.shown(VALUE_COLUMNS)]
            self.items.append(Item(text, partial(self._edit, option), option.help))
        about = f"Keep these values in {self.arcade.settings.path.name}, for every later run."
        self.items.append(Item([("Save as defaults", "green")], self._save, about))

    def draw_hints(self, page: Canvas, legend: Legend) -> None:
        if self._typed is None:
            super().draw_hints(page, legend)
        else:
            page.centre(
                page.height - 1, hint_line([("enter", "set"), ("esc", "cancel")], page.width)
            )

    def _save(self) -> None:
        self.store_defaults()
        self.app.tell("Saved")

    def _edit(self, option: Option[Any]) -> None:
        if isinstance(option, Choice | Switch):
            self._step(option, 1)
        else:
            value = self.in_force(self.chosen)[option.name]
            self._typed = Field("" if option.metavar == "FILE" else option.show(value))
            self._rebuild()

    def _step(self, option: Option[Any], direction: int) -> None:
        value = self.in_force(self.chosen)[option.name]
        if (stepped := option.step(value, direction)) != value:
            self._set(self.with_change(option.name, stepped))

    def _set(self, chosen: Mapping[str, object]) -> None:
        self.in_force(chosen)
        self.chosen.clear()
        self.chosen.update(chosen)
        self.changed()
        self._rebuild()

    def _enter(self, option: Option[Any], text: str) -> None:
        if text.strip() == "-":  # On the command line that is standard input.
            raise BadInput("type a value, or leave it empty")
        if text.strip():
            self._set(self.with_change(option.name, option.read(text.strip())))

    def key(self, key: Key) -> None:
        if self._typed is None:
            super().key(key)
            return
        if key.name in ("enter", "esc"):
            typed, self._typed = self._typed, None
            if key.name == "enter":
                self.attempt(partial(self._enter, self._rows[self.selected], typed.text))
        else:
            self._typed.key(key)
        self._rebuild()

    def takes(self, key: Key) -> bool:
        return self._typed is not None or super().takes(key)

    def mouse(self, mouse: Mouse) -> None:
        if self._typed is None:
            super().mouse(mouse)

    def other_key(self, key: Key) -> None:
        if option := self._rows.get(self.selected):
            if key.name in ("left", "right", "h", "l"):
                self.attempt(partial(self._step, option, 1 if key.name in ("right", "l") else -1))
            elif key.name in ("backspace", "delete"):
                rest = {name: value for name, value in self.chosen.items() if name != option.name}
                self.attempt(partial(self._set, rest))


class GameForm(Form):
    def __init__(self, app: App, arcade: Arcade, plan: Plan) -> None:
        self._plan, self.title = plan, plan.game.title
        self._carried = arcade.carried(plan)
        setup = [o for o in Setup.settable() if plan.game.autopilot or o is not Setup.autopilot]
        chosen = arcade.choices.setdefault(plan.name, {})
        super().__init__(app, arcade, [*plan.game.options.settable(), *setup], chosen)

    def _with(self, chosen: Mapping[str, object]) -> Plan:
        return Plan(self._plan.name, self._plan.game, dict(chosen))

    def in_force(self, chosen: Mapping[str, object]) -> dict[str, Any]:
        plan = self._with(chosen)
        options = plan.game.options(**self.arcade.options(plan))
        carried = {name: value for name, value in self._carried.items() if name not in chosen}
        return options.values() | carried | self.arcade.setup(plan).values()

    def with_change(self, name: str, value: object) -> dict[str, object]:
        return self._plan.game.options.overlay(self.chosen, {name: value})

    def first_items(self) -> list[Item]:
        plan = self._with(self.chosen)
        ranked = plan.game.options(**self.arcade.options(plan)).ranked()
        ranked &= self.arcade.setup(plan).ranked()
        about = "" if ranked else "With these options, results are kept but not ranked."
        return [Item([("Play", "green bold")], partial(play, self.app, self.arcade, plan), about)]

    def store_defaults(self) -> None:
        plan = self._with(self.chosen)
        values = self.arcade.options(plan) | self.arcade.setup(plan).unusual()
        self.arcade.settings.save(plan.name, values, self.options)


class PreferencesForm(Form):
    title = "Settings"

    def __init__(self, app: App, arcade: Arcade) -> None:
        super().__init__(app, arcade, Preferences.settable(), arcade.preferred)

    def in_force(self, chosen: Mapping[str, object]) -> dict[str, Any]:
        return Preferences(**{**self.arcade.settings.preferences, **chosen}).values()

    def changed(self) -> None:
        self.app.prefer(self.arcade.preferences())

    def store_defaults(self) -> None:
        self.arcade.settings.save(None, self.arcade.preferences().unusual(), self.options)


def play(app: App, arcade: Arcade, plan: Plan) -> None:
    app.show(Play(app, arcade, arcade.start(plan)))
    # What carries over, such as a bankroll, is set for one start only.
    if plan.game.carry and isinstance(app.scene, Play):
        for name in plan.game.carry(app.scene.world, {}):
            arcade.choices.get(plan.name, {}).pop(name, None)
