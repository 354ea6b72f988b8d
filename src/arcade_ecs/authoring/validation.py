"""Finds the slips that would otherwise pass in silence, or fail far from their cause.

Each raises TypeError or ValueError, and names the class or the control.
"""

import inspect
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from types import CodeType, FunctionType
from typing import Any, get_args

import msgspec

from arcade_ecs.engine.errors import BadInput, not_an_instance, unknown
from arcade_ecs.engine.events import Action, Event
from arcade_ecs.engine.options import Choice, Number, Options, Speed
from arcade_ecs.engine.system import System, actions_of, handlers
from arcade_ecs.view.controls import EVERYWHERE, Control, NewGame
from arcade_ecs.view.keymap import Keymap, check_key
from arcade_ecs.view.look_and_sound import LookAndSound
from arcade_ecs.view.themes import check_style
from arcade_ecs.view.view import View

_HOOKS = ("start", "period", "process", "question")
_NOTE = r"([A-G]#?[0-9]|-):[0-9]+"

_ARCADES_FLAGS = {*LookAndSound.declared, "scenery", "mouse", "force", "bot"}


def _check_class(given: object, base: type, field: str) -> None:
    if isinstance(given, base):
        raise TypeError(f"{field} takes the class {type(given).__name__} itself, with no brackets")
    if not (isinstance(given, type) and issubclass(given, base)):
        name = getattr(given, "__name__", None) or repr(given)
        raise TypeError(f"{field}: {name} is not a subclass of {base.__name__}")


def check_systems(systems: Sequence[Any], autopilot: Any) -> None:
    if not isinstance(systems, Sequence):
        raise TypeError("systems takes a list of classes, such as [Move]")
    for system in [*systems, *[autopilot] * (autopilot is not None)]:
        _check_class(system, System, "systems")
        _check_methods(system)
        _check_timer(system)
    by_tag: dict[object, type] = {}
    for action in actions_of(systems):
        if by_tag.setdefault(action.__struct_config__.tag, action) is not action:
            raise TypeError(f"two actions are named {action.__name__}; a recording needs one each")


def _check_methods(system: type) -> None:
    for name in (*_HOOKS, *(name for _, name in handlers(system))):
        method, where = getattr(system, name), f"{system.__name__}.{name}"
        if not callable(method):
            raise TypeError(f"{where} must be a method, such as `def {name}(self): return ...`")
        if inspect.iscoroutinefunction(method) or inspect.isgeneratorfunction(method):
            raise TypeError(f"{where} would never run: leave out `async` and `yield`")
        code = getattr(method, "__code__", None)
        takes_one = code and code.co_argcount == 1 and not code.co_flags & inspect.CO_VARARGS
        if name not in _HOOKS and takes_one:
            raise TypeError(f"{where} must take the event too: `def {name}(self, event)`")


def _check_timer(system: type[System[Any]]) -> None:
    own = [base for base in system.__mro__ if base not in System.__mro__]
    members = {name: item for base in own for name, item in vars(base).items()}
    functions = [item for base in own for item in vars(base).values() if callable(item)]
    used = {name for function in functions for name in _names_in(function)}
    if "process" in members and "wake" not in used and not any(map(_hands_self_on, own)):
        raise TypeError(
            f"{system.__name__} has `process`, but nothing starts its timer; "
            "call self.wake() in `start` or in a handler"
        )
    if "process" not in members and "wake" in used:
        for name, item in members.items():
            is_method = isinstance(item, FunctionType) and not name.startswith("_")
            if is_method and not (
                name in used or hasattr(System, name) or hasattr(item, "handles")
            ):
                raise TypeError(f"nothing calls {system.__name__}.{name}; name it `process`")


def _names_in(function: Any) -> Iterator[str]:
    """The attributes and globals that a function, or one inside it or wrapped by it, may use."""
    code = function if isinstance(function, CodeType) else getattr(function, "__code__", None)
    if code:
        yield from code.co_names
        for inner in (*code.co_consts, getattr(function, "__wrapped__", None)):
            yield from _names_in(inner)


def _hands_self_on(kind: type) -> bool:
    """If so, code elsewhere may wake it."""
    import ast
    from textwrap import dedent

    with suppress(OSError, TypeError, SyntaxError):
        nodes = list(ast.walk(ast.parse(dedent(inspect.getsource(kind)))))
        owners = [node.value for node in nodes if isinstance(node, ast.Attribute)]
        return any(isinstance(n, ast.Name) and n.id == "self" and n not in owners for n in nodes)
    return False


def check_view(view: Any) -> None:
    _check_class(view, View, "view")
    if view.draw is View.draw:
        raise TypeError(f"{view.__name__} has no method `draw(self, canvas)`")
    if not isinstance(view.controls, Sequence):
        raise TypeError(f"{view.__name__}.controls must be a list of controls")
    names = [control.name for control in EVERYWHERE]
    for control in view.controls:
        if not isinstance(control, Control):
            raise not_an_instance(control, "a Control")
        if control.name in names:
            whose = "the arcade's own" if control.name in names[: len(EVERYWHERE)] else "taken"
            raise ValueError(f"the control name {control.name!r} is {whose}; choose another")
        names.append(control.name)
        try:
            _check_control(control, view)
        except (TypeError, BadInput) as error:
            raise type(error)(f"the control {control.name!r}: {error}") from None
    Keymap(view.controls)  # It refuses a key that two controls have.
    check_style(view.window_colour)
    for event, tune in view.tunes.items():
        _check_class(event, Event, f"{view.__name__}.tunes")
        for note in tune.split():
            if not re.fullmatch(_NOTE, note):
                raise ValueError(
                    f"the tune for {event.__name__} has {note!r}; a note is A to G, perhaps #, "
                    "an octave and milliseconds, such as C5:60 or F#4:120, and a rest is -:20"
                )


def _check_control(control: Control, view: type[View[Any]]) -> None:
    if not isinstance(control.keys, str):
        raise TypeError('its keys must be one string, such as "left h"')
    if control.keys.isspace():
        raise BadInput('the space bar is named "space"')
    for key in control.keys.split():
        check_key(key)
    if control.action is None and view.command is View.command:
        raise TypeError(f"it has no action, and {view.__name__} has no method `command`")
    if not isinstance(control.action, Action | NewGame | None):
        raise not_an_instance(control.action, "an action")
    for action in control.held or ():
        if not isinstance(action, Action):
            raise not_an_instance(action, "an action")


def check_options(options: Any, named: Iterable[str]) -> None:
    _check_class(options, Options, "options")
    if taken := _ARCADES_FLAGS & {option.name for option in options.settable()}:
        raise ValueError(f"the arcade has its own option {min(taken)!r}; give yours another name")
    for name in named:
        if name not in options.declared:
            raise unknown("option", name, options.declared)


def check_options_are_given(kinds: Iterable[type], options: type[Options]) -> None:
    for kind in kinds if options is Options else ():
        for base in getattr(kind, "__orig_bases__", ()):
            for wanted in get_args(base):
                if isinstance(wanted, type) and issubclass(wanted, Options) and wanted.declared:
                    name = wanted.__name__
                    raise TypeError(f"{kind.__name__} takes {name}; give the Game `options={name}`")


def check_defaults(options: type[Options]) -> None:
    """A recording holds every value, and is read back through `parse`."""
    values = {}
    with suppress(BadInput):  # The game may be one that needs an option to be given.
        values = options().values()
    for name, value in values.items():
        option = options.declared[name]
        if isinstance(option, Choice) and (
            isinstance(words := option.choices, str) or any(w != w.lower() for w in words)
        ):
            raise ValueError(f"the choices of {name} must be a list of words in lower case")
        try:
            option.parse(value) if isinstance(option, Choice | Number | Speed) else None
        except BadInput as error:
            raise ValueError(f"the default of {name}: {error}") from None


def check_controls(view: type[View[Any]], systems: Sequence[type], options: type[Options]) -> None:
    """For a game that goes on the screen. One with only some of its systems may run without."""
    handled = set(actions_of(systems))
    for control in view.controls:
        if isinstance(control.action, NewGame) and not control.action.game:
            check_options(options, control.action.options.keys() - {"seed", "autopilot"})
        for action in (control.action, *(control.held or ())):
            if isinstance(action, Action) and type(action) not in handled:
                name = type(action).__name__
                raise TypeError(
                    f"the control {control.name!r} sends {name}, which no system of the game "
                    f"handles; give one a method with @on({name})"
                )
            try:
                if isinstance(action, Action):
                    msgspec.json.decode(msgspec.json.encode(action), type=type(action))
            except (TypeError, ValueError) as error:
                raise TypeError(f"a recording could not hold {action!r}: {error}") from None
