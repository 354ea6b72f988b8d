"""Finds an author's slips that would otherwise pass in silence, or fail far from their cause.

`run`, `testing.play` and `testing.check` call this. An installed game starts without it, since
some of these checks read bytecode or source. Each raises TypeError or ValueError, and names the
class or the control.
"""

import ast
import inspect
import re
from collections.abc import Iterable, Iterator, Sequence
from textwrap import dedent
from types import CodeType, FunctionType
from typing import Any, get_args

import msgspec

from arcade_ecs.contract.game import Game
from arcade_ecs.contract.results import Statistics
from arcade_ecs.engine.errors import BadInput, nearest, not_an_instance, unknown
from arcade_ecs.engine.events import Action, Event
from arcade_ecs.engine.options import Choice, Number, Options, Speed
from arcade_ecs.engine.system import System, actions_of, handlers
from arcade_ecs.view.controls import EVERYWHERE, Control, NewGame
from arcade_ecs.view.keymap import Keymap, check_key
from arcade_ecs.view.styles import check_style
from arcade_ecs.view.view import View

_HOOKS = ("start", "period", "process", "question")
_NOTE = r"([A-G]#?[0-9]|-):[0-9]+"


def check_parts(game: Game) -> None:
    """Check the systems, the view and the options, each by itself."""
    _check_systems(game)
    _check_view(game.view)
    _check_options(game)
    if game.statistics:
        _check_statistics(game.statistics)


def check_controls(game: Game) -> None:
    """Check that the systems handle what the controls send, and that it can be recorded."""
    handled = set(actions_of(game.systems))
    for control in game.view.controls:
        if isinstance(control.action, NewGame) and not control.action.game:
            _check_declared(control.action.options.keys() - {"seed", "autopilot"}, game.options)
        for action in (control.action, *(control.hold_and_release or ())):
            if not isinstance(action, Action):
                continue
            if type(action) not in handled:
                name = type(action).__name__
                raise TypeError(
                    f"the control {control.name!r} sends {name}, which no system of the game "
                    f"handles; give one a method with @on({name})"
                )
            _check_recordable(action)


def check_options_are_given(game: Game) -> None:
    """Find a `System[Rules]` or a `View[Rules]` in a game that leaves out `options=Rules`."""
    if game.options is not Options:
        return
    for kind in (*game.systems, game.view):
        for base in getattr(kind, "__orig_bases__", ()):
            for wanted in get_args(base):
                if isinstance(wanted, type) and issubclass(wanted, Options) and wanted.declared:
                    name = wanted.__name__
                    raise TypeError(f"{kind.__name__} takes {name}; give the Game `options={name}`")


def _check_class(given: object, base: type, field: str) -> None:
    if isinstance(given, base):
        raise TypeError(f"{field} takes the class {type(given).__name__} itself, with no brackets")
    if not (isinstance(given, type) and issubclass(given, base)):
        name = getattr(given, "__name__", None) or repr(given)
        raise TypeError(f"{field}: {name} is not a subclass of {base.__name__}")


# Systems


def _check_systems(game: Game) -> None:
    if not isinstance(game.systems, Sequence):
        raise TypeError("systems takes a list of classes, such as [Move]")
    systems = list(game.systems)
    if game.autopilot is not None:
        systems.append(game.autopilot)
    for system in systems:
        _check_class(system, System, "systems")
        _check_methods(system)
        _check_timer(system)
    by_tag: dict[object, type] = {}
    for action in actions_of(game.systems):
        first_with_tag = by_tag.setdefault(action.__struct_config__.tag, action)
        if first_with_tag is not action:
            raise TypeError(f"two actions are named {action.__name__}; a recording needs one each")


def _check_methods(system: type) -> None:
    handler_names = [name for _, name in handlers(system)]
    for name in (*_HOOKS, *handler_names):
        method = getattr(system, name)
        where = f"{system.__name__}.{name}"
        if not callable(method):
            raise TypeError(f"{where} must be a method, such as `def {name}(self): return ...`")
        if inspect.iscoroutinefunction(method) or inspect.isgeneratorfunction(method):
            raise TypeError(f"{where} would never run: leave out `async` and `yield`")
        if name not in _HOOKS and _takes_only_self(method):
            raise TypeError(f"{where} must take the event too: `def {name}(self, event)`")


def _takes_only_self(method: object) -> bool:
    code = getattr(method, "__code__", None)
    return bool(code and code.co_argcount == 1 and not code.co_flags & inspect.CO_VARARGS)


def _check_timer(system: type[System[Any]]) -> None:
    """A system that has `process` must call `wake`, and the other way round."""
    own_classes = [base for base in system.__mro__ if base not in System.__mro__]
    members: dict[str, Any] = {}
    used_names: set[str] = set()
    for own_class in own_classes:
        members.update(vars(own_class))
        for function in filter(callable, vars(own_class).values()):
            used_names.update(_names_used_by(function))
    wakes = "wake" in used_names
    if "process" in members:
        if not wakes and not any(map(_passes_self_on, own_classes)):
            raise TypeError(
                f"{system.__name__} has `process`, but nothing starts its timer; "
                "call self.wake() in `start` or in a handler"
            )
    elif wakes:
        for name, member in members.items():
            is_public_method = isinstance(member, FunctionType) and not name.startswith("_")
            is_called = name in used_names or hasattr(System, name) or hasattr(member, "handles")
            if is_public_method and not is_called:
                raise TypeError(f"nothing calls {system.__name__}.{name}; name it `process`")


def _names_used_by(function: Any) -> Iterator[str]:
    """The attributes and globals that a function, or one inside it or wrapped by it, may use."""
    code = function if isinstance(function, CodeType) else getattr(function, "__code__", None)
    if code:
        yield from code.co_names
        for inner in (*code.co_consts, getattr(function, "__wrapped__", None)):
            yield from _names_used_by(inner)


def _passes_self_on(kind: type) -> bool:
    """Whether a class uses `self` other than before a dot. If so, code elsewhere may wake it."""
    try:
        nodes = list(ast.walk(ast.parse(dedent(inspect.getsource(kind)))))
    except (OSError, TypeError, SyntaxError):
        return False
    before_a_dot = [node.value for node in nodes if isinstance(node, ast.Attribute)]
    uses_of_self = [node for node in nodes if isinstance(node, ast.Name) and node.id == "self"]
    return any(use not in before_a_dot for use in uses_of_self)


# The view


def _check_view(view: Any) -> None:
    _check_class(view, View, "view")
    if view.draw is View.draw:
        raise TypeError(f"{view.__name__} has no method `draw(self, canvas)`")
    if not isinstance(view.controls, Sequence):
        raise TypeError(f"{view.__name__}.controls must be a list of controls")
    arcades_names = {control.name for control in EVERYWHERE}
    taken_names = set(arcades_names)
    for control in view.controls:
        if not isinstance(control, Control):
            raise not_an_instance(control, "a Control")
        if control.name in taken_names:
            whose = "the arcade's own" if control.name in arcades_names else "taken"
            raise ValueError(f"the control name {control.name!r} is {whose}; choose another")
        taken_names.add(control.name)
        try:
            _check_control(control, view)
        except (TypeError, BadInput) as error:
            raise type(error)(f"the control {control.name!r}: {error}") from None
    Keymap.of(view)  # A keymap refuses a key that two controls have.
    check_style(view.window_colour)
    _check_tunes(view)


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
    if control.release is not None and (control.held or not isinstance(control.action, Action)):
        raise TypeError("`release` goes with an action, and not with `held`")
    for action in control.hold_and_release or ():
        if not isinstance(action, Action):
            raise not_an_instance(action, "an action")


def _check_recordable(action: Action) -> None:
    try:
        msgspec.json.decode(msgspec.json.encode(action), type=type(action))
    except (TypeError, ValueError) as error:
        raise TypeError(f"a recording could not hold {action!r}: {error}") from None


def _check_tunes(view: type[View[Any]]) -> None:
    for event, tune in view.tunes.items():
        _check_class(event, Event, f"{view.__name__}.tunes")
        for note in tune.split():
            if not re.fullmatch(_NOTE, note):
                raise ValueError(
                    f"the tune for {event.__name__} has {note!r}; a note is A to G, perhaps #, "
                    "an octave and milliseconds, such as C5:60 or F#4:120, and a rest is -:20"
                )


# Statistics


def _check_statistics(kind: type[Statistics]) -> None:
    """A misspelt method, such as `figure`, would never be called."""
    _check_class(kind, Statistics, "statistics")
    not_overridden = [
        name
        for name, method in vars(Statistics).items()
        if callable(method) and getattr(kind, name) is method
    ]
    methods = {name: member for name, member in vars(kind).items() if callable(member)}
    used_names = {name for method in methods.values() for name in _names_used_by(method)}
    for name in methods.keys() - used_names - vars(Statistics).keys():
        if meant := nearest(name, not_overridden, likeness=0.8):
            raise TypeError(f"nothing calls {kind.__name__}.{name}; name it `{meant}`")


# Options


def _check_options(game: Game) -> None:
    _check_class(game.options, Options, "options")
    kept_as_options = [kept.name for kept in game.keeps if not kept.to_options]
    in_forms = (*game.main_options, *game.remembers, *game.asks)
    named = (*in_forms, *game.menu_options, *game.demo_options, *kept_as_options)
    _check_declared(named, game.options)
    _check_defaults(game.options)


def _check_declared(names: Iterable[str], options: type[Options]) -> None:
    for name in names:
        if name not in options.declared:
            raise unknown("option", name, options.declared)


def _check_defaults(options: type[Options]) -> None:
    """A recording holds every value, and is read back through `parse`."""
    try:
        defaults = options().values()
    except BadInput:  # The game may be one that needs an option to be given.
        return
    for name, default in defaults.items():
        option = options.declared[name]
        if isinstance(option, Choice) and not _is_list_in_lower_case(option.choices):
            raise ValueError(f"the choices of {name} must be a list of words in lower case")
        if isinstance(option, Choice | Number | Speed):
            try:
                option.parse(default)
            except BadInput as error:
                raise ValueError(f"the default of {name}: {error}") from None


def _is_list_in_lower_case(words: Sequence[str]) -> bool:
    return not isinstance(words, str) and all(word == word.lower() for word in words)
