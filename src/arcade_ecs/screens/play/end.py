"""The overlay of a game that is over, with the keys for what may follow it."""

from collections.abc import Callable, Sequence
from functools import partial

from arcade_ecs.engine.events import Action
from arcade_ecs.screens.play.commands import Commands
from arcade_ecs.screens.play.context import PlayContext
from arcade_ecs.screens.play.controller import Company
from arcade_ecs.screens.play.details import DetailsToggle
from arcade_ecs.screens.play.footers import EndKeys, FooterWriter, latest_row, row_to_show
from arcade_ecs.screens.play.hints import Hints
from arcade_ecs.screens.play.scores import Scores
from arcade_ecs.storage.results import Row
from arcade_ecs.storage.score_pages import Placing
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.routes import ExtraKey
from arcade_ecs.terminal.scene import Overlay, Scene
from arcade_ecs.terminal.stage import Footer, Legend
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.controls import NewGame
from arcade_ecs.view.keymap import Hint, prints

DrawGame = Callable[[Canvas, Company, Legend, Sequence[Footer]], None]
_DETAILS = "details"
_KEYS_FOR_DETAILS = ("i", "n", "j", ".", ",")
_SILENT_KEYS_FOR_DETAILS = ("tab", "ctrl-d", "f9")


class Ended(Overlay):
    """Draws the game itself, since the footers take room from it."""

    def __init__(
        self,
        play: Scene,
        context: PlayContext,
        hints: Hints,
        scores: Scores,
        details_toggle: DetailsToggle,
        commands: Commands,
        draw_game: DrawGame,
    ) -> None:
        super().__init__(context.app, play)
        self._context = context
        self._hints = hints
        self._scores = scores
        self._details_toggle = details_toggle
        self._commands = commands
        self._draw_game = draw_game
        self._latest_row = latest_row(context.session, context.controller.seat)
        self._extra_keys = self._bind(self._offered_keys())
        for hint in self._details_hints():  # A view in a tiny window names its keys by itself.
            context.view_context.keys = {_DETAILS: hint.keys, **context.view_context.keys}
        self._inputs: object = None
        """All that the legend and the footers were last made from."""
        self._legend: Legend = ()
        self._footers: Sequence[Footer] = ()

    def _row(self) -> Row:
        placing = self._scores.final_placing
        return row_to_show(self._latest_row, placing.row if placing else None)

    def _offered_keys(self) -> list[ExtraKey]:
        context = self._context
        offered = []
        recording = None
        if context.controller.owns_session:
            offered.append(ExtraKey("watch", "w e y ctrl-e f8", self._commands.watch))
            recording = self._commands.recording
        features = context.app.routes.features
        offered += features.end_keys(context.session, self._row, recording)
        keymap = context.keymap
        keys = _SILENT_KEYS_FOR_DETAILS if keymap.is_for_typing else _KEYS_FOR_DETAILS
        unused_first = sorted(keys, key=lambda key: key in keymap.by_key)
        offered.append(ExtraKey(_DETAILS, " ".join(unused_first), self._details_toggle.toggle))
        return offered

    def _bind(self, offered: Sequence[ExtraKey]) -> dict[str, ExtraKey]:
        """Give each the first of its keys that is free. One that moved or fired is free by now."""
        by_key = self._context.keymap.by_key
        taken = {key for key, control in by_key.items() if not isinstance(control.action, Action)}
        bound: dict[str, ExtraKey] = {}
        for extra in offered:
            free_keys = [key for key in extra.keys.split() if key not in taken and key not in bound]
            if self.takes_text:  # A typist may not have looked up yet.
                free_keys = [key for key in free_keys if not prints(key)]
            if free_keys:
                bound[free_keys[0]] = extra
        return bound

    def key(self, key: Key) -> None:
        """A key of the game does nothing new for a moment, since it may be meant for the game."""
        context = self._context
        if key.phase != "press":
            return
        is_the_games = key.name in context.keymap.by_key
        if key.name in self._extra_keys:
            if not (is_the_games and context.is_just_after_shot_or_result()):
                context.app.attempt(self._extra_keys[key.name].press)
        elif key.name == "enter" and self._is_enter_free() and not self._is_enter_early():
            context.app.attempt(partial(self._commands.new_game, NewGame({})))
        else:
            super().key(key)

    def _is_enter_free(self) -> bool:
        """Whether Enter may start a new game. A key that fired may still be pressed in haste."""
        if self.takes_text:  # It may end a word that was begun before the game ended.
            return False
        control = self._context.keymap.by_key.get("enter")
        if control is None:
            return True
        fires = self._context.session.game.is_action and not control.gives_way
        return isinstance(control.action, Action) and not fires

    def _is_enter_early(self) -> bool:
        """Whether Enter was probably meant for the game that has just ended."""
        context = self._context
        was_in_use = context.session.game.is_action or "enter" in context.keymap.by_key
        return was_in_use and context.is_just_after_shot_or_result()

    def hints(self) -> Legend:
        keys = self._end_keys(self._context.view.hints())
        return keys.most_wanted_first(with_details=True)

    def help_page(self) -> Scene:
        return self._hints.help_page(self._extra_hints())

    def _extra_hints(self) -> list[Hint]:
        return [Hint(key, extra.caption) for key, extra in self._extra_keys.items()]

    def draw(self, canvas: Canvas) -> None:
        context = self._context
        hints = self._hints
        hints.follow_ranking()
        names = tuple(context.view.hints())
        company = context.controller.company()
        audience = [("●", company.audience)] if company.audience else []
        placing = self._scores.final_placing or Placing()
        row = self._row()
        shows_earlier_win = row is placing.row
        if shows_earlier_win:  # The remarks are about the play after that win, which added nothing.
            hints.drop_remarks()
        added = context.additions.end_lines(row)
        are_open = self._details_toggle.are_open
        remark = hints.full_remark if are_open else hints.remark
        inputs = (canvas.width, canvas.height, names, audience, placing, added, remark, are_open)
        if inputs != self._inputs:
            self._inputs = inputs
            keys = self._end_keys(names)
            writer = FooterWriter(context, row, placing, added, remark)
            self._legend = [*keys.most_wanted_first(with_details=are_open), *audience]
            self._footers = writer.footers(canvas.width, canvas.height, keys, with_details=are_open)
        self._draw_game(canvas, company, self._legend, self._footers)

    def _end_keys(self, names: Sequence[str]) -> EndKeys:
        """`names` are the controls that the view hints at, of which only commands still work."""
        controls = self._context.keymap.controls
        ways_out = ("menu", "quit")
        commands = self._hints.for_controls(
            name
            for name in names
            if controls[name].action is None and name not in ("new", *ways_out)
        )
        extras = [hint for hint in self._extra_hints() if hint.caption != _DETAILS]
        urged = [hint for hint in extras if self._extra_keys[hint.keys].is_next_step]
        return EndKeys(
            new_game=self._new_game_hint(),
            next_step=[*urged, *commands, *extras][:1],
            commands=commands,
            extras=extras,
            details=self._details_hints(),
            ways_out=self._hints.for_controls(ways_out),
        )

    def _new_game_hint(self) -> Hint:
        hint = self._hints.for_controls(["new"])[0]
        return hint._replace(caption=self._context.additions.new_game_caption or hint.caption)

    def _details_hints(self) -> list[Hint]:
        """The hint says what there is to see. A view with no end screen has no figures to add."""
        caption = _DETAILS
        if self._details_toggle.are_open:
            caption = "less"
        elif self._row().code and not self._context.view.shows_result:
            caption = "code and more"
        hints = [hint for hint in self._extra_hints() if hint.caption == _DETAILS]
        return [hint._replace(caption=caption) for hint in hints]
