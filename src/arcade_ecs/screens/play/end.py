"""The overlay of a game that is over, with the keys for what may follow it."""

from collections.abc import Callable, Sequence
from functools import partial

from arcade_ecs.engine.events import Action
from arcade_ecs.screens.play.commands import Commands
from arcade_ecs.screens.play.context import PlayContext
from arcade_ecs.screens.play.controller import Company
from arcade_ecs.screens.play.footers import FooterWriter, latest_row
from arcade_ecs.screens.play.hints import Hints
from arcade_ecs.screens.play.scores import Scores
from arcade_ecs.storage.score_pages import Placing
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.routes import ExtraKey
from arcade_ecs.terminal.scene import Overlay, Scene
from arcade_ecs.terminal.stage import Footer, Legend
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.controls import NewGame
from arcade_ecs.view.keymap import Hint

DrawGame = Callable[[Canvas, Company, Legend, Sequence[Footer]], None]


class Ended(Overlay):
    """Draws the game itself, since the footers take room from it."""

    def __init__(
        self,
        play: Scene,
        context: PlayContext,
        hints: Hints,
        scores: Scores,
        commands: Commands,
        draw_game: DrawGame,
    ) -> None:
        super().__init__(context.app, play)
        self._context = context
        self._hints = hints
        self._scores = scores
        self._commands = commands
        self._draw_game = draw_game
        self._row = latest_row(context.session, context.controller.seat)
        self._extra_keys = self._bind(self._offered_keys())
        self._extra_hints = [Hint(key, extra.caption) for key, extra in self._extra_keys.items()]
        self._inputs: object = None
        """All that the legend and the footers were last made from."""
        self._legend: Legend = ()
        self._footers: Sequence[Footer] = ()

    def _offered_keys(self) -> list[ExtraKey]:
        context = self._context
        offered = []
        recording = None
        if context.controller.owns_session:
            offered.append(ExtraKey("watch", "wey", self._commands.watch))
            recording = self._commands.recording
        features = context.app.routes.features
        offered += features.end_keys(context.session, context.controller.seat, recording)
        return offered

    def _bind(self, offered: Sequence[ExtraKey]) -> dict[str, ExtraKey]:
        """Give each the first of its keys that is free. One that moved or fired is free by now."""
        by_key = self._context.keymap.by_key
        taken = {key for key, control in by_key.items() if not isinstance(control.action, Action)}
        bound: dict[str, ExtraKey] = {}
        for extra in offered:
            free_keys = [key for key in extra.keys if key not in taken and key not in bound]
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
            if not (is_the_games and context.has_just_shot()):
                context.app.attempt(self._extra_keys[key.name].press)
        elif key.name == "enter" and self._is_enter_free() and not context.is_in_a_volley():
            context.app.attempt(partial(self._commands.new_game, NewGame({})))
        else:
            super().key(key)

    def _is_enter_free(self) -> bool:
        """A move that gives way to a player's bindings gives way to the new game too."""
        control = self._context.keymap.by_key.get("enter")
        return control is None or (control.gives_way and isinstance(control.action, Action))

    def help_page(self) -> Scene:
        return self._hints.help_page(self._extra_hints)

    def draw(self, canvas: Canvas) -> None:
        context = self._context
        hints = self._hints
        hints.follow_ranking()
        names = tuple(context.view.hints())
        company = context.controller.company()
        news = hints.news(company.audience)
        placing = self._scores.final_placing or Placing()
        added = context.additions.end_lines(self._row)
        inputs = (canvas.width, canvas.height, names, news, placing, added, hints.remark)
        if inputs != self._inputs:
            self._inputs = inputs
            new_game = self._new_game_hint()
            more = self._more_hints(names)
            self._legend = [*news, new_game, *more, *self._extra_hints]
            writer = FooterWriter(context, self._row, placing, added, hints.remark)
            keys = [new_game, *self._extra_hints]
            self._footers = writer.footers(canvas.width, canvas.height, keys, more)
        self._draw_game(canvas, company, self._legend, self._footers)

    def _new_game_hint(self) -> Hint:
        hint = self._hints.for_controls(["new"])[0]
        return hint._replace(caption=self._context.additions.new_game_caption or hint.caption)

    def _more_hints(self, names: Sequence[str]) -> list[Hint]:
        """The game's own commands among these controls, and then the ways out."""
        controls = self._context.keymap.controls
        commands = [name for name in names if controls[name].action is None and name != "new"]
        return self._hints.for_controls(dict.fromkeys([*commands, "menu", "quit"]))
