"""What the arcade says around a game: the line of keys, what the game counts for, and the help."""

from collections.abc import Iterable, Sequence

from arcade_ecs.screens.dialogs import Help, leading_back
from arcade_ecs.screens.play.context import PlayContext
from arcade_ecs.screens.play.scores import Scores
from arcade_ecs.storage.ranking import Counts
from arcade_ecs.terminal.stage import Legend, Remark, remark_text
from arcade_ecs.view.keymap import Hint

_HINTS_BEFORE_NEWS = 3
_BEST = "★"
_AUDIENCE = "●"
NEWS_SIGNS = (_BEST, _AUDIENCE)
"""These stand in the line of keys, and are no keys."""
_UNRANKED = "unranked"
_SCORED_APART = "scored apart"


class Hints:
    """Every frame asks for these, and they are worked out only when their inputs have changed."""

    def __init__(self, context: PlayContext, scores: Scores) -> None:
        self._context = context
        self._scores = scores
        self.remark: Remark | None = None
        """What the screen says all the time of what the game counts for."""
        self.full_remark: Remark | None = None
        """What the game does not count for, and why. The help gives this."""
        self.fixed_remark: Remark | None = None
        """A host's own remark, which holds whatever happens in the game."""
        self._ranking_inputs: object = None
        self._legend_inputs: object = None
        self._legend: Legend = ()

    def follow_ranking(self) -> None:
        """Bring the remarks and the view's `ranked` up to date."""
        context = self._context
        session = context.session
        seat = context.controller.seat
        world = session.world
        inputs = (session.marks, world.took_help(seat), world.over, context.additions.secured_row)
        if inputs != self._ranking_inputs:
            self._ranking_inputs = inputs
            counts = session.counts(seat)
            context.view_context.ranked = counts.ranked
            remark = context.additions.remark(self._usual(counts))
            self.full_remark = self.fixed_remark or self._with_target(remark)
            self.remark = self.fixed_remark or self._with_target(self._quiet(remark, counts))

    def drop_remarks(self) -> None:
        self.remark = None
        self.full_remark = None

    def _usual(self, counts: Counts) -> Remark | None:
        controller = self._context.controller
        header = controller.session.header
        if self._context.is_lesson:
            return None
        if not counts.ranked:
            return _UNRANKED, "second try" if controller.is_retake else counts.why
        if header.own_level:
            return _SCORED_APART, header.level.partition(", ")[2]
        if counts.why:
            return "no top ten", counts.why
        return None

    def _quiet(self, remark: Remark | None, counts: Counts) -> Remark | None:
        """The remark without what the player knows already, having chosen it."""
        if remark is None:
            return None
        word, _ = remark
        if word == _SCORED_APART or self._is_only_coached(counts):
            return None
        return (word, "") if word == _UNRANKED else remark

    def _with_target(self, remark: Remark | None) -> Remark | None:
        """While the game goes on, the remark ends with any result that the player is to beat."""
        target = self._context.additions.target
        if remark is None or not target or self._context.session.world.over:
            return remark
        word, reason = remark
        if reason:
            return word, f"{reason} · {target}"
        return f"{word} · {target}", ""

    def _is_only_coached(self, counts: Counts) -> bool:
        """Whether all that unranks the game is options that change no rule, such as a coach."""
        options = self._context.session.game.options.settable()
        harmless = {option.name for option in options if not (option.rule or option.practice)}
        return not counts.ranked and bool(counts.reasons) and harmless.issuperset(counts.reasons)

    def legend(self, audience: str) -> Legend:
        """The line of keys while the game goes on."""
        context = self._context
        is_watched_only = context.view_context.bot_plays
        names = () if is_watched_only else tuple(context.view.hints())
        inputs = (names, audience, self._scores.is_best, context.view_context.ranked)
        if inputs != self._legend_inputs:
            self._legend_inputs = inputs
            self._legend = self._new_legend(names, audience)
        return self._legend

    def _new_legend(self, names: Sequence[str], audience: str) -> Legend:
        session = self._context.session
        owns_session = self._context.controller.owns_session
        common_names = ["help", "quit"]
        if owns_session or session.game.needs_pause:
            common_names.append("pause")
        if owns_session and self._context.keymap.is_for_typing:  # Its usual key is a letter here.
            common_names.append("new")
        common = self.for_controls([*common_names, "menu"])
        if session.header.autopilot:
            player = "bot" if session.header.bot else "autopilot"
            return [(player, "plays"), *common]
        if "menu" in names:  # The view has a panel open, which that key closes.
            common = leading_back(common)
        own = self.for_controls(name for name in names if name != "menu")
        return [*own[:_HINTS_BEFORE_NEWS], *self.news(audience), *own[_HINTS_BEFORE_NEWS:], *common]

    def news(self, audience: str) -> Legend:
        """The entries of the line that are no keys."""
        news = []
        if self._scores.is_best and self._context.view_context.ranked:
            news.append((_BEST, "best yet"))
        if audience:
            news.append((_AUDIENCE, audience))
        return news

    def for_controls(self, names: Iterable[str], *, every_key: bool = False) -> list[Hint]:
        hints = self._context.keymap.legend(names, every_key=every_key)
        return leading_back(hints) if self._context.leads_back else hints

    def help_page(self, more_keys: Legend = ()) -> Help:
        context = self._context
        view = context.view
        self.follow_ranking()
        title = context.session.game.title
        if self.full_remark:
            title += f" ({remark_text(self.full_remark)})"
        paragraphs = [view.help]
        if context.view_context.has_mouse:
            paragraphs.append(view.mouse_help)
        about = "\n\n".join(filter(None, paragraphs))
        keys = [*self.for_controls(context.keymap.controls, every_key=True), *more_keys]
        return Help(context.app, title, about, keys, context.keymap)
