"""Pages that set options. Their rows come from the same declarations as the flags."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.options import Choice, Option, Switch
from arcade_ecs.screens.menu.key_page import KeyPage
from arcade_ecs.screens.menu.listing import PAGE_COLUMNS, SIDEWAYS, Item, Listing
from arcade_ecs.screens.menu.state import MenuState
from arcade_ecs.screens.menu.text_field import Field
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.routes import SETTING_COLUMNS
from arcade_ecs.terminal.scene import Scene
from arcade_ecs.terminal.stage import Legend
from arcade_ecs.view.controls import Mouse
from arcade_ecs.view.look_and_sound import LookAndSound
from arcade_ecs.view.text import Span, Text, text_width

LONGEST_VALUE = 80
NARROW_COLUMNS = 40
"""Rows with less room than this lose their remarks, and if need be their arrows."""
_NAMED_BESIDE_MORE = 2
"""How many of the folded options the row More names."""
_CLICK = "click"
"""What a click on a row sends while a field is open, where Enter would only close the field."""


def _is_inverted(option: Option[Any]) -> bool:
    """Whether a switch is shown the other way up: `Surrender: on` for `No surrender: off`."""
    return isinstance(option, Switch) and _declared_caption(option).startswith("No ")


def _declared_caption(option: Option[Any]) -> str:
    return option.caption or option.name.replace("_", " ").capitalize()


def caption(option: Option[Any]) -> str:
    words = _declared_caption(option)
    return capitalised(words.removeprefix("No ")) if _is_inverted(option) else words


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, this leaves the other letters as they are."""
    return words[:1].upper() + words[1:]


def shown(option: Option[Any], value: object) -> str:
    if _is_inverted(option):
        value = not value
    return option.show(value) or "-"


def more_text(options: Sequence[Option[Any]], label_columns: int) -> Text:
    """The row More, which names the first of the options that it leads to."""
    named = [caption(option).lower() for option in options[:_NAMED_BESIDE_MORE]]
    if len(options) > len(named):
        named.append("…")
    return ["More…".ljust(label_columns), "  ", (", ".join(named), "dim")]


class _Word(Option[Any]):
    """A single word of an option that takes several, so that it has a field of its own."""

    metavar = "WORD"

    def __init__(
        self, whole: Option[Any], place: int, values: Callable[[], Mapping[str, Any]]
    ) -> None:
        super().__init__(whole.default, whole.help, caption=f"{caption(whole)} {place + 1}")
        self.name = whole.name
        self._whole = whole
        self._place = place
        self._values = values

    def read(self, raw: object) -> Any:
        """Typing another field's word swaps the two."""
        words = self._values()[self.name]
        own = words[self._place]
        words = [own if str(word).upper() == str(raw).upper() else word for word in words]
        words[self._place] = raw
        return self._whole.read(tuple(words))

    def show(self, value: Any) -> str:
        return str(value[self._place])


class Form(Listing):
    """A row for each option. Arrows step a value, and Enter opens a field to type one.

    The options in `folded` get their rows once the player chooses More.

    `changes` holds only what the player has changed, and is changed in place. All other values
    are read from where they are stored, and are never written back.
    """

    saves = True
    """Whether the form offers the page of keys, and Save as defaults."""
    legend: Legend = (("↑↓", "move"), ("←→", "change"), ("enter", "choose"), ("backspace", "reset"))
    help = (
        "Left and Right step a value, and Enter lets you type one. "
        "A change holds until you leave the arcade, unless you choose Save as defaults."
    )

    def __init__(
        self,
        app: App,
        state: MenuState,
        options: Sequence[Option[Any]],
        changes: dict[str, object],
        folded: Sequence[Option[Any]] = (),
    ) -> None:
        super().__init__(app)
        self.state = state
        self.options = [*options, *folded]
        self._folded = folded
        self.changes = changes
        self._typed: Field | None = None
        """The field that is open in the selected row."""
        self._opened_with = ""
        self._pointer = Mouse(0, 0, "move")
        self.rebuild()

    # For subclasses to write

    def in_force(self, changes: Mapping[str, object]) -> dict[str, Any]:
        """Every option's value with these changes. Raises BadInput if they do not go together."""
        raise NotImplementedError

    def defaults(self) -> dict[str, Any]:
        """Every option's value by the settings alone."""
        raise NotImplementedError

    def with_change(self, name: str, value: object) -> dict[str, object]:
        return self.changes | {name: value}

    def origin(self, name: str) -> str:
        """Where a value comes from that is neither a change nor a setting."""
        return ""

    def can_step(self, option: Option[Any]) -> bool:
        return type(option).step is not Option.step

    def take_typed(self, option: Option[Any], text: str) -> None:
        self.change(option, option.read(text))

    def reset(self, name: str) -> None:
        """Go back to the value in the settings."""
        self._set(self._without(name))

    def first_items(self) -> list[Item]:
        """The rows above the options."""
        return []

    def key_page(self) -> Scene:
        raise NotImplementedError

    def store_defaults(self) -> None:
        raise NotImplementedError

    def lasts_anyway(self, name: str) -> bool:
        """Whether the option is kept without being saved."""
        return False

    def changed(self) -> None:
        """A value has been set, here or in the file."""

    def entered(self) -> None:
        """A field has been left with Enter."""

    def moved_on(self) -> None:
        """A field has been left for the row above or below."""

    # The rows

    def rebuild(self) -> None:
        self._values = self.in_force(self.changes)
        try:
            defaults = self.defaults()
        except BadInput:
            defaults = self._values
        unusual = {name for name, value in self._values.items() if value != defaults[name]}
        changed = unusual & self.changes.keys()
        self._unsaved = {name for name in changed if not self.lasts_anyway(name)}
        self._origins = {name: self.origin(name) for name in unusual - changed}
        self._first_items = self.first_items()
        listed = [option for option in self.options if option not in self._folded]
        fields = (field for option in listed for field in self._fields(option))
        self._rows = dict(enumerate(fields, len(self._first_items)))
        """The option in each row that has one, by the row's number."""
        self.lay_out_again()

    def _fields(self, option: Option[Any]) -> list[Option[Any]]:
        value = self._values[option.name]
        if option.words > 1 and isinstance(value, tuple) and len(value) == option.words:
            return [_Word(option, place, lambda: self._values) for place in range(option.words)]
        return [option]

    def lay_out(self, room: int) -> None:
        widths = [text_width(caption(option)) + 2 for option in self._rows.values()]
        label_columns = max([*widths, SETTING_COLUMNS - len("◂ ")])
        self.items = list(self._first_items)
        for row in self._rows:
            self.items.append(self._item_in_row(row, label_columns, room))
        if self._folded:
            text = more_text(self._folded, label_columns)
            self.items.append(Item(text, self._unfold, "The other options, and the keys."))
        elif self.saves:
            self.items.append(Item("Keys…", self._show_keys, "Choose the key for each action."))
        if self.saves:
            about = "Keep your changes for every later run."
            self.items.append(Item([("Save as defaults", "green")], self._save, about))

    def _unfold(self) -> None:
        """The first of the new rows takes the place of More, and so gets the cursor."""
        self._folded = ()
        self.rebuild()

    def _item_in_row(self, row: int, label_columns: int, room: int) -> Item:
        option = self._rows[row]
        is_narrow = room < NARROW_COLUMNS
        value_room = min(room, PAGE_COLUMNS - 6) - min(label_columns, room // 2)
        value = self._value(option, row, value_room)
        if option.name in self._unsaved:
            value.append((" *" if is_narrow else "  unsaved", "orange"))
        elif self._origins.get(option.name) and not is_narrow:
            value.append((f"  {self._origins[option.name]}", "dim"))
        if is_narrow and label_columns + text_width(value) > room:
            # The arrows can go, since Enter steps the value too.
            value = [(text, style) for text, style in value if "@" not in style]

        label_room = room - text_width(value)
        label = caption(option)[: max(label_room - 1, room // 3)]
        gap = max(min(label_columns, label_room) - text_width(label), 1)
        about = f"When off: {option.help}" if _is_inverted(option) else option.help
        return Item([label, " " * gap, *value], partial(self._edit, option), about)

    def _value(self, option: Option[Any], row: int, room: int) -> list[Span]:
        if self._typed is not None and row == self.selected:
            return [("  ", ""), *self._typed.shown(max(room - 4, 2))]
        value = shown(option, self._values[option.name])
        if len(value) > LONGEST_VALUE:
            value = value[: LONGEST_VALUE - 1] + "…"
        if self._typed is not None or not self.can_step(option):
            return [("  ", ""), (value, "cyan bold")]
        return [("◂ ", "dim @left"), (value, "cyan bold"), (" ▸", "dim @right")]

    def click_key(self) -> str:
        return super().click_key() if self._typed is None else _CLICK

    def hints(self) -> Legend:
        if self._typed is None:
            return super().hints()
        return [("enter", "set"), ("esc", "cancel")]

    # Changing and saving values

    def _show_keys(self) -> None:
        self.app.push(self.key_page())

    def _save(self) -> None:
        self.arcade.settings.reload()  # It refuses a file that has a mistake.
        if all(self.lasts_anyway(name) for name in self.changes):
            raise BadInput("You have changed nothing here, so there is nothing to save")
        self.store_defaults()
        self.state.unsaved.pop(self.title, None)
        self.rebuild()
        self.app.tell("Saved")

    def _edit(self, option: Option[Any]) -> None:
        if isinstance(option, Choice | Switch):
            self._step(option, 1)
        else:
            value = self._values[option.name]
            self._opened_with = "" if option.names_a_file else option.show(value)
            self._typed = Field(self._opened_with)
            self.rebuild()

    def _step(self, option: Option[Any], direction: int) -> None:
        value = self._values[option.name]
        if not self.can_step(option):
            return
        stepped = option.step(value, direction)
        if stepped != value:
            self.change(option, stepped)

    def change(self, option: Option[Any], value: object) -> None:
        """The value that the option would have anyway is no change. Another file always is."""
        rest = self._without(option.name)
        with suppress(BadInput):
            if self.in_force(rest)[option.name] == value and not option.names_a_file:
                self._set(rest)
                return
        self._set(self.with_change(option.name, value))

    def _without(self, name: str) -> dict[str, object]:
        return {key: value for key, value in self.changes.items() if key != name}

    def _set(self, changes: Mapping[str, object]) -> None:
        self.in_force(changes)  # It refuses changes that do not go together.
        touched = {name for name, value in changes.items() if self.changes.get(name) != value}
        self.changes.clear()
        self.changes.update(changes)
        self.changed()
        self.rebuild()
        self._note_unsaved(touched)

    def _note_unsaved(self, touched: set[str]) -> None:
        """Keep the captions of unsaved changes, of which quitting reminds the player."""
        earlier = self.state.unsaved.get(self.title, [])
        self.state.unsaved[self.title] = [
            caption(option)
            for option in self.options
            if option.name in self._unsaved
            and (option.name in touched or caption(option) in earlier)
        ]

    # Input

    def _take_field(self, option: Option[Any], text: str) -> None:
        if text.strip() == "-":  # On the command line that is standard input.
            raise BadInput("type a value, or leave it empty")
        if text.strip() and text != self._opened_with:
            self.take_typed(option, text.strip())

    def _leave_field(self, text: str, key: Key) -> None:
        """Take what was typed. Unless that is refused, go where the key leads."""
        self._take_field(self._rows[self.selected], text)
        if key.name == "enter":
            self.entered()
        elif key.name == _CLICK:
            super().mouse(self._pointer)
            super().key(Key("enter"))
        else:
            super().key(key)
            self.moved_on()

    def uncover(self) -> None:
        super().uncover()
        self.changed()  # The page of keys may have read a new file.
        self.app.attempt(self.rebuild)

    def before_key(self) -> None:
        if self.arcade.settings.is_out_of_date():
            self.arcade.reload_settings()
            self.changed()
            self.app.attempt(self.rebuild)

    def key(self, key: Key) -> None:
        if self._typed is None:
            super().key(key)
            return
        if key.name in ("enter", "esc", "tab", "shift-tab", "up", "down", _CLICK):
            text = self._typed.text
            self._typed = None
            if key.name != "esc":
                self.attempt(partial(self._leave_field, text, key))
        else:
            self._typed.key(key)
        self.lay_out_again()

    def takes_every_key(self) -> bool:
        return self._typed is not None

    def mouse(self, mouse: Mouse) -> None:
        self._pointer = mouse
        if self._typed is None:
            super().mouse(mouse)

    def other_key(self, key: Key) -> None:
        option = self._rows.get(self.selected)
        if option is None:
            return
        if key.name in SIDEWAYS:
            self.attempt(partial(self._step, option, SIDEWAYS[key.name]))
        elif key.name in ("backspace", "delete"):
            self.attempt(partial(self.reset, option.name))


class SettingsForm(Form):
    """The look and the sound, which change as soon as a value does."""

    title = "Settings"

    def __init__(self, app: App, state: MenuState) -> None:
        self._flags = app.arcade.resolver.look_flags
        super().__init__(app, state, LookAndSound.settable(), app.arcade.resolver.look_changes)

    def in_force(self, changes: Mapping[str, object]) -> dict[str, Any]:
        return LookAndSound(**{**self.arcade.settings.top, **self._flags, **changes}).values()

    def defaults(self) -> dict[str, Any]:
        return LookAndSound(**self.arcade.settings.top).values()

    def origin(self, name: str) -> str:
        return "from a flag"

    def reset(self, name: str) -> None:
        self._flags.pop(name, None)
        super().reset(name)

    def first_items(self) -> list[Item]:
        return [self.item_for(setting) for setting in self.app.routes.settings()]

    def key_page(self) -> Scene:
        return KeyPage(self.app)

    def changed(self) -> None:
        self.app.prefer(self.arcade.resolver.look_and_sound())

    def store_defaults(self) -> None:
        changed = [option for option in self.options if option.name in self.changes]
        self.arcade.settings.save(None, self.changes, changed)
        for name in self.changes:
            self._flags.pop(name, None)
        self.changes.clear()
