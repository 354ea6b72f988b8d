"""What a player's keys may do to a session: all of it when alone, and less in a seat."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from arcade_ecs.contract.game import Game
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.events import Action
from arcade_ecs.screens.dialogs import Question, Report
from arcade_ecs.session import opening
from arcade_ecs.session.arcade import next_name
from arcade_ecs.session.playback import Playback
from arcade_ecs.session.request import Request
from arcade_ecs.session.session import Session
from arcade_ecs.storage.folders import save_exports
from arcade_ecs.terminal.app import App
from arcade_ecs.view.controls import NewGame
from arcade_ecs.view.text import Text

if TYPE_CHECKING:
    from arcade_ecs.session.spoilers import Spoiled


def open_game(app: App, game: Game, job: Callable[[], Session]) -> None:
    app.routes.check_room_for(game)
    app.scene.jobs.load(job, lambda session: app.show(app.routes.play(session)))


def go_to_game(app: App, wanted: NewGame, comes_back: bool) -> None:
    """For one that names its game. With `comes_back`, leaving it leads to the present scene."""
    request = Request(wanted.game, app.arcade.catalogue.load(wanted.game), wanted.options)
    app.routes.check_room_for(request.game)
    show = app.push if comes_back else app.show
    app.scene.jobs.load(
        partial(opening.new, app.arcade, request), lambda session: show(app.routes.play(session))
    )


def open_replay(app: App, find: Callable[[], Path], show: Callable[[Playback], None]) -> None:
    """The recording is found and read off the loop. If it would unrank a game, ask first."""
    from arcade_ecs.session import spoilers  # Not needed for the first frame.

    def read() -> _Replayable:
        playback = app.arcade.playback(find())
        return _Replayable(playback, spoilers.by_watching(app.arcade, playback.header))

    def show_or_ask(found: _Replayable) -> None:
        if not found.spoiled:
            show(found.playback)
            return
        found.close()
        read_again = partial(app.arcade.playback, found.playback.recording.path)
        question = found.spoiled.question("watch this")
        app.push(Question(app, question, partial(app.scene.jobs.load, read_again, show)))

    app.scene.jobs.load(read, show_or_ask)


class _Replayable(NamedTuple):
    playback: Playback
    spoiled: "Spoiled | None"

    def close(self) -> None:
        self.playback.close()


class Controller:
    """A method that the player may not use raises BadInput."""

    seat: int | None = None
    can_pause = False
    """Whether the game stands still while this player looks away."""
    pause_heading = "PAUSED"
    has_recording = False
    """Whether the player's own folder has it as soon as the game is over."""

    def __init__(self, app: App, session: Session, again: bool = False) -> None:
        """`again` is for a second try, which starts without a pause."""
        self.app, self.session, self.again = app, session, again

    def open(self) -> None:
        pass

    def close(self) -> None:
        pass

    def act(self, action: Action, by_mouse: bool = False) -> None:
        """Where two share this terminal, the first has the keys and the second the mouse."""
        self.session.act(action, int(by_mouse) if self._is_shared else None)

    @property
    def _is_shared(self) -> bool:
        seats = self.session.game.seats
        return bool(seats and seats.at_one_terminal(self.session.world.options))

    def hold(self) -> None:
        """The player is not looking at the game."""

    def go_on(self) -> None:
        """They are again."""

    def ask_for_pause(self) -> None:
        """Where the pause is not this player's alone to take."""

    def banner(self) -> tuple[str, bool]:
        """Why the game stands still for all its players, and whether the pause key ends that."""
        return "", False

    def failed(self, error: Exception) -> None:
        """The game has a bug."""

    @property
    def needs_replacing(self) -> bool:
        """Whether it is time for a new game to take over."""
        return False

    def notice(self) -> Text:
        return self.app.notice

    def aside(self) -> str:
        """A few lasting words, for the line of hints."""
        return ""

    def question(self, wanted: NewGame) -> str:
        """What to ask before that new game, if anything."""
        raise NotImplementedError

    def question_before_help(self) -> str:
        """What to ask before a control that counts as help, if anything."""
        return ""

    def new_game(self, wanted: NewGame) -> None:
        raise NotImplementedError

    def saver_of(self, files: Mapping[str, bytes]) -> Callable[[], None]:
        raise BadInput("A server saves no files for its players")


class Solo(Controller):
    """The session is this player's, and is closed when they leave."""

    can_pause = has_recording = True

    def open(self) -> None:
        if self._is_shared and not self.app.display.look.mouse:
            self.app.tell("The second player needs the mouse, which is turned off")

    def close(self) -> None:
        self.session.close()

    def hold(self) -> None:
        self.session.pause()

    def go_on(self) -> None:
        self.session.resume()

    def failed(self, error: Exception) -> None:
        self.app.fail(error)

    @property
    def needs_replacing(self) -> bool:
        session = self.session
        return session.needs_replacing and not (session.world.over or session.at_stake())

    def question(self, wanted: NewGame) -> str:
        game, world, at_stake = self.session.game, self.session.world, self.session.at_stake()
        if at_stake and game.rounds:
            raise BadInput("Finish this round first")
        if self.session.header.first_try and not world.over:
            if world.result:
                return f"End {self._name_of_try()}? Your result stands"
            return f"Give up {self._name_of_try()}? It counts as a loss"
        least = 1 if game.seats else 2  # Between two sides, one round already makes a score.
        running_score = world.result_count >= least and not (game.keeps or world.over)
        if not (wanted.asks and (at_stake or running_score)):
            return ""
        if world.plays_on:
            return "Start a new game? Your result stands"
        session = self.session
        is_lost = game.give_up and session.has_a_result_to_give() and session.counts().bests
        return "Start a new game? This one counts as a loss" if is_lost else "Start a new game?"

    def question_before_help(self) -> str:
        session = self.session
        if session.header.first_try and session.counts().bests and not session.world.over:
            return self.app.arcade.policy.describe_unfinished(session.header).question("take help")
        return ""

    def _name_of_try(self) -> str:
        from arcade_ecs.sharing import days  # Not needed for the first frame.

        return days.name_of_try(self.session.header)

    def new_game(self, wanted: NewGame) -> None:
        app, old = self.app, self.session

        def show(session: Session) -> None:
            if wanted.once:
                session.request = replace(old.request, record=session.request.record)
            app.replace(app.routes.play(session, again=wanted.once))

        def refuse(error: BadInput) -> None:
            app.go_home()
            app.tell(str(error))

        if (old.header.daily or old.header.challenge) and not wanted.options:
            from arcade_ecs.sharing.shared_games import SharedGames

            shared = SharedGames(app.arcade)
            request: Request = replace(
                shared.again(old.header), record=next_name(old.request.record)
            )
            start = partial(shared.start, request)
        else:
            request = app.arcade.next_request(old, wanted.options, once=wanted.once)
            start = partial(opening.new, app.arcade, request, afresh=True)
        old.close(abandoned=True)
        app.scene.jobs.load(start, show, refuse)

    def saver_of(self, files: Mapping[str, bytes]) -> Callable[[], None]:
        app = self.app
        save = partial(save_exports, app.arcade.folders.exports, self.session.request.name, files)
        return partial(app.scene.jobs.load, save, lambda text: app.push(Report(app, "Files", text)))
