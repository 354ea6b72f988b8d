"""The page that rebinds the arcade's keys, or one game's. Each change is saved at once."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from arcade_ecs.contract.game import Game
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.screens import panels
from arcade_ecs.screens.dialogs import Question
from arcade_ecs.screens.menu.listing import Item, Listing
from arcade_ecs.storage.settings.rebinding import Clash, Rebinding
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.scene import Scene
from arcade_ecs.terminal.stage import Legend, hint_line
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.keymap import key_label, key_name
from arcade_ecs.view.text import Text, text_width, wrap


def _listed(keys: Sequence[str]) -> str:
    return " or ".join(map(key_label, keys)) or "no key"


class _Prompt(Scene):
    """A dialog to which every key is an answer, even the one that quits. Esc cancels."""

    is_dialog = True

    def __init__(
        self, app: App, words: Sequence[Text], legend: Legend, answer: Callable[[str], None]
    ) -> None:
        """With a legend, only its keys answer."""
        super().__init__(app)
        self._app = app
        self._words = words
        self._legend = legend
        self._answer = answer
        self._refusal = ""

    def takes_every_key(self) -> bool:
        return True

    def key(self, key: Key) -> None:
        if key.phase != "press" or key.name == "paste":
            return
        if key.name == "esc":
            self._app.pop()
        elif not self._legend or key.name in (hint[0] for hint in self._legend):
            self._app.pop()
            self._app.attempt(partial(self._answer, key.name))

    def reserved_key(self, name: str) -> None:
        """The dialog stays, since Shift or Ctrl may be the first half of a key."""
        if not self._legend:
            self._refusal = f"An action cannot have {name}."

    def hints(self) -> Legend:
        return [*self._legend, ("esc", "cancel")]

    def draw(self, canvas: Canvas) -> None:
        width = panels.help_width(canvas.width)
        words = [self._words[0], self._refusal] if self._refusal else self._words
        lines = [line for text in words for line in wrap(text, width)]
        hints = hint_line(self.hints(), width)
        canvas.panel([*lines[: canvas.height - 4], "", hints], "yellow")


class KeyPage(Listing):
    """A row for each control: those of one game, or with no game those that all games share."""

    sign = "Keys"
    own_symbols = ("+", "=")
    legend = (("↑↓", "move"), ("enter", "change"), ("+", "add"), ("backspace", "reset"))
    help = (
        "Enter gives an action the next key that you press, in place of those that it has. "
        "+ adds a key to them, and Backspace brings back the usual ones.\n"
        "A change is saved at once."
    )

    def __init__(self, app: App, game: str | None = None) -> None:
        super().__init__(app)
        self._game = game
        self._games = _installed(app)
        self.title = f"Keys in {self._games[game].title}" if game else "Keys in every game"
        self.rebuild()

    def _draft(self) -> Rebinding:
        """The bindings as the file has them at this moment, to be changed and saved."""
        return Rebinding(self.arcade.settings, self._games, self._game)

    def uncover(self) -> None:
        super().uncover()
        self.app.attempt(self.rebuild)

    def rebuild(self) -> None:
        draft = self._draft()
        self._keymap = draft.keymap(self._game)
        offered = [
            name for name in self._keymap.controls if name not in self.arcade.settings.withheld
        ]
        self._usual = {control: draft.usual_keys(control) for control in offered}
        self.lay_out_again()

    def lay_out(self, room: int) -> None:
        widest = max(text_width(self._keymap.title(control)) for control in self._usual)
        title_columns = min(widest + 2, room // 2)
        self.items = [self._item_for_control(control, title_columns) for control in self._usual]
        if not self._game:
            for name, game in self._games.items():
                show = partial(self._show_game, name)
                self.items.append(Item([(f"{game.title}…", "bold")], show, "That game's own keys."))
        about = "Bring back the usual keys for all the actions on this page."
        self.items.append(Item([("Reset all", "green")], self._ask_to_reset_all, about))

    def _item_for_control(self, control: str, title_columns: int) -> Item:
        title = self._keymap.title(control)
        keys = self._keymap.keys[control]
        usual = self._usual[control]
        row: Text = [
            title[: title_columns - 1].ljust(title_columns),
            (_listed(keys), "cyan bold"),
            ("" if keys == usual else "  changed", "orange"),
        ]
        about = f"Usually {_listed(usual)}."
        if self._game and control in self.arcade.settings.keymap.controls:
            about += " A change here holds for this game alone."
        return Item(row, partial(self._ask_for_key, control), about)

    def _show_game(self, name: str) -> None:
        self.app.push(KeyPage(self.app, name))

    def before_key(self) -> None:
        if self.arcade.settings.is_out_of_date():
            self.app.attempt(self.rebuild)

    def other_key(self, key: Key) -> None:
        controls = list(self._usual)
        if self.selected >= len(controls):
            return
        control = controls[self.selected]
        if key.name in ("+", "="):
            self._ask_for_key(control, adds=True)
        elif key.name in ("backspace", "delete"):
            self.attempt(partial(self._bind, control, self._usual[control]))

    def _ask_for_key(self, control: str, *, adds: bool = False) -> None:
        def take(name: str) -> None:
            try:
                key = key_name(name)
            except BadInput:
                raise BadInput(f"An action cannot have {name}. Try another key") from None
            self._bind(control, [key], adds=adds)

        which = "another" if adds else "the new"
        heading = f'Press {which} key for "{self._keymap.title(control)}"'
        now = f"It has {_listed(self._keymap.keys[control])} now."
        self.app.push(_Prompt(self.app, [[(heading, "yellow bold")], now], (), take))

    def _bind(
        self, control: str, keys: Sequence[str], *, adds: bool = False, agreed: Sequence[Clash] = ()
    ) -> None:
        """Save the binding, or first ask about clashes other than those that are `agreed`.

        Each answer starts from the file afresh, since that may change while a question is open.
        """
        draft = self._draft()
        present = draft.keymap(self._game).keys[control] if adds else []
        without_repeats = list(dict.fromkeys([*present, *keys]))
        clashes = draft.bind(control, without_repeats)
        if not clashes or clashes == agreed:
            self._save(draft)
            return
        words: list[Text] = [[("That key is taken", "yellow bold")]]
        for clash in clashes:
            fate = f"get {key_label(clash.gets)}" if clash.gets else "lose it"
            words.append(f"{draft.who_has(clash)}, and would {fate}.")
        answer = [("enter", "swap" if clashes[0].gets else "take it")]
        agree = partial(self._bind, control, keys, adds=adds, agreed=clashes)
        self.app.push(_Prompt(self.app, words, answer, lambda _: agree()))

    def _ask_to_reset_all(self) -> None:
        def reset_all() -> None:
            draft = self._draft()
            draft.reset_all()
            self._save(draft)

        self.app.push(Question(self.app, "Reset all these keys?", reset_all))

    def _save(self, draft: Rebinding) -> None:
        draft.save()
        self.rebuild()
        self.app.tell("Saved")


def _installed(app: App) -> dict[str, Game]:
    """The games in the order of the menu, without those that are broken."""
    games = {}
    for name in app.arcade.catalogue.names():
        with suppress(BadInput):
            games[name] = app.arcade.catalogue.load(name)
    names = sorted(games, key=lambda name: games[name].menu_place)
    return {name: games[name] for name in names}
