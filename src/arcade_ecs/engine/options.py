"""A game declares its options once. Flags, settings, menus and recordings all read that."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, Generic, Self, TypedDict, TypeVar, Unpack, overload

from arcade_ecs.engine.errors import BadInput, nearest, quoted, unknown

T = TypeVar("T")


class Traits(TypedDict, total=False):
    """The keywords that every kind of option takes."""

    ranked: bool
    rule: bool
    replaces: Sequence[str]
    practice: bool
    caption: str


class Option(Generic[T]):
    """One thing that can be set. Subclass it and write `parse` for a new kind of value.

    An option with no help is a tuning number: it has no flag, but recordings keep it, so that
    they still play after its default changes. Changing an option unranks a game, unless `ranked`.
    `rule=False` keeps it out of `simulate`. Setting it drops earlier values of those it `replaces`.
    Changing one with `practice` makes a game that leaves alone what is kept, such as a bankroll.
    `caption` names it in the menu, where its flag would not explain itself.
    """

    metavar = "TEXT"
    words = 1
    """How many words its flag takes."""

    def __init__(
        self,
        default: T,
        help: str = "",
        *,
        ranked: bool = False,
        rule: bool = True,
        replaces: Sequence[str] = (),
        practice: bool = False,
        caption: str = "",
    ) -> None:
        self.default = default
        self.help = help
        self.ranked = ranked
        self.rule = rule
        self.replaces = replaces
        self.practice = practice
        self.caption = caption

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        self.flag = name.replace("_", "-")

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type) -> T: ...
    def __get__(self, instance: object, owner: type) -> Self | T:
        return self if instance is None else self.default

    def parse(self, raw: object) -> T:
        """Check typed text, or a value that `parse` returned earlier, or raise BadInput.

        Recordings are read through this, so it must never touch a file.
        """
        raise NotImplementedError

    def read(self, raw: object) -> T:
        """Like `parse`, for what the user typed.

        An override may open a file, so a server leaves out every option that has one.
        """
        value = self.parse(raw)
        self.check_typed(value)
        return value

    def check_typed(self, value: T) -> None:
        """Raise BadInput for a value that a recording may hold, but that a user may not ask for."""

    @property
    def names_a_file(self) -> bool:
        return self.metavar == "FILE"

    def show(self, value: T) -> str:
        return str(value)

    def written(self, value: T) -> object:
        """The value for a settings file: in the words of `show`, if those read back the same."""
        if isinstance(value, bool):
            return value
        with suppress(BadInput):
            text = self.show(value)
            if text != str(value) and self.parse(text) == value:
                return text
        return value

    def step(self, value: T, direction: int) -> T:
        """The next value up (1) or down (-1), for the menu's arrows."""
        return value


class File(Option[T]):
    """Users name a file, and the value is what it holds, so a saved game needs the file no more."""

    metavar = "FILE"

    @property
    def names_a_file(self) -> bool:
        return True

    def load(self, path: str) -> T:
        """Read the file, or raise BadInput."""
        raise NotImplementedError

    def read(self, raw: object) -> T:
        if raw and isinstance(raw, str):
            return self.load(raw)
        return self.parse(raw)


class Choice(Option[str]):
    """One of a few words. A choice names a level, so by default it is ranked."""

    def __init__(
        self, default: str, choices: Sequence[str], help: str, **traits: Unpack[Traits]
    ) -> None:
        traits.setdefault("ranked", True)
        super().__init__(default, help, **traits)
        self.choices = choices
        self.metavar = "|".join(choices)

    def parse(self, raw: object) -> str:
        word = str(raw).strip().lower()
        if word not in self.choices:
            raise BadInput(
                f"{quoted(raw)} is not one of {', '.join(self.choices)}; "
                f"did you mean '{nearest(word, self.choices)}'?"
            )
        return word

    def step(self, value: str, direction: int) -> str:
        return self.choices[(self.choices.index(value) + direction) % len(self.choices)]


class Number(Option[int]):
    """A whole number from `low` to `high`."""

    metavar = "N"

    def __init__(
        self, default: int, low: int, high: int, help: str = "", **traits: Unpack[Traits]
    ) -> None:
        super().__init__(default, help, **traits)
        self.low = low
        self.high = high

    def parse(self, raw: object) -> int:
        text = str(raw).strip()
        if not re.fullmatch(r"[-+]?[0-9]{1,25}", text) or not self.low <= int(text) <= self.high:
            raise BadInput(f"{quoted(raw)} is not a whole number from {self.low} to {self.high}")
        return int(text)

    def step(self, value: int, direction: int) -> int:
        return min(max(value + direction, self.low), self.high)


class Speed(Option[int]):
    """The time for one step, in whole milliseconds. A changed one makes a level of its own."""

    metavar = "T"
    _STOPS = (1, 10, 25, 35, 50, 75, 100, 150, 200, 250, 300, 350, 500, 700, 850, 1000, 1300, 2000)

    def parse(self, raw: object) -> int:
        text = str(raw).strip().lower()[:100]
        if re.fullmatch(r"[1-9][0-9]?[.,][0-9]{3}\s*(ms)?", text):
            raise BadInput(f"{quoted(raw)} can be read two ways; leave out the separator")
        match = re.fullmatch(r"([0-9]+[.,]?[0-9]*|[.,][0-9]+)\s*(ms|s|)", text)
        if not match:
            raise BadInput(f"{quoted(raw)} is not a time; write it like 100, 100ms or 0.5s")
        number, unit = match.groups()
        time_ms = float(number.replace(",", "."))
        if unit == "s":
            time_ms *= 1000
        if not 1 <= time_ms <= 60_000:
            raise BadInput(f"{quoted(raw)} is not from 1ms to 60s (a bare number is milliseconds)")
        return round(time_ms)

    def show(self, value: int) -> str:
        return f"{value}ms" if value % 1000 else f"{value // 1000}s"

    def step(self, value: int, direction: int) -> int:
        if direction > 0:
            return min((stop for stop in self._STOPS if stop > value), default=value)
        return max((stop for stop in self._STOPS if stop < value), default=value)


class Switch(Option[bool]):
    """Off unless it is asked for."""

    def __init__(self, help: str, **traits: Unpack[Traits]) -> None:
        super().__init__(default=False, help=help, **traits)

    def parse(self, raw: object) -> bool:
        word = str(raw).strip().lower()
        if word not in ("true", "on", "yes", "false", "off", "no"):
            raise BadInput(f"{quoted(raw)} is neither true nor false")
        return word in ("true", "on", "yes")

    def show(self, value: bool) -> str:
        return "on" if value else "off"

    def step(self, value: bool, direction: int) -> bool:
        return not value


class Options:
    """Subclass this with an `Option` for each attribute. An instance holds checked values."""

    declared: ClassVar[Mapping[str, Option[Any]]] = {}

    def __init_subclass__(cls) -> None:
        own = {name: value for name, value in vars(cls).items() if isinstance(value, Option)}
        if taken := own.keys() & vars(Options).keys():
            raise TypeError(f"an option cannot be named {min(taken)!r}")
        cls.declared = {**cls.declared, **own}

    def __init__(self, /, **given: object) -> None:
        chosen = {}
        for name, raw in given.items():
            if name not in self.declared:
                raise unknown("option", name, self.declared)
            try:
                chosen[name] = self.declared[name].parse(raw)
            except BadInput as error:
                raise BadInput(f"{self.declared[name].flag}: {error}") from None
        defaults = {name: option.default for name, option in self.declared.items()}
        vars(self).update(defaults | chosen)  # `preset` reads these.
        self._usual = defaults | dict(self.preset())
        vars(self).update(self._usual | chosen)
        self.check()

    def preset(self) -> Mapping[str, object]:
        """Defaults that follow from other options, such as the speeds of a difficulty."""
        return {}

    def check(self) -> None:
        """Raise BadInput if values that are fine alone do not go together."""

    def category(self) -> str:
        """The level under which results are compared."""
        choices = [option for option in self.declared.values() if isinstance(option, Choice)]
        words = [getattr(self, choice.name) for choice in choices if choice.ranked]
        return " ".join(words) or "standard"

    def unusual(self) -> dict[str, Any]:
        """The values that would have to be given to get these options."""
        return {name: value for name, value in self.values().items() if value != self._usual[name]}

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.declared}

    @classmethod
    def settable(cls) -> list[Option[Any]]:
        """The options that users see: all but the tuning numbers."""
        return [option for option in cls.declared.values() if option.help]

    @classmethod
    def pick(cls, values: Mapping[str, object]) -> dict[str, object]:
        """The values whose names this class declares."""
        return {name: value for name, value in values.items() if name in cls.declared}

    @classmethod
    def overlay(cls, below: Mapping[str, object], above: Mapping[str, object]) -> dict[str, object]:
        """Two sets of chosen values as one, in which `above` wins."""
        dropped = {other for name in cls.pick(above) for other in cls.declared[name].replaces}
        remaining = {name: value for name, value in below.items() if name not in dropped}
        return remaining | dict(above)
