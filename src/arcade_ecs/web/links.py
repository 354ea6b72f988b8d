"""Opens what a link names. A link is a stranger's text, and may be followed again by a reload.

So a link goes on with the saved game that it began, and otherwise begins one beside the others.
"""

from functools import partial
from typing import Any
from urllib.parse import unquote_plus

from arcade_ecs import command_words
from arcade_ecs.command_words import CommandReader, FirstScene
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.screens import dialogs
from arcade_ecs.screens.menu.history import resume
from arcade_ecs.screens.opening import open_game
from arcade_ecs.session import opening
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.session.request import Request
from arcade_ecs.sharing import codes
from arcade_ecs.sharing.policy import SharedRequest
from arcade_ecs.storage.library import Entry
from arcade_ecs.storage.ranking import what_counts
from arcade_ecs.storage.recording import Header
from arcade_ecs.terminal.app import App


def follow(app: App, link: str) -> None:
    """`link` is the text after `#`. With none, the site's only game opens. Raises BadInput."""
    reader = _LinkReader(app.arcade)
    if not link:
        [name] = app.arcade.catalogue.names()
        words = ["resume"] if app.arcade.unfinished(name) else [name]
    else:
        words = _words_of(link)
    try:
        first_scene = reader.first_scene(words) or App.go_home
    except command_words.Help as asked:
        app.go_home()
        about = f"{asked.about}\n\nIn a link, + stands for a space."
        app.push(dialogs.Help(app, asked.usage.replace("# ", "#"), about, asked.flags))
    else:
        first_scene(app)


def _words_of(link: str) -> list[str]:
    text = unquote_plus(link)
    if " " not in text:  # A chat program may have encoded each plus between the words.
        text = text.replace("+", " ")
    return command_words.split(text, "its words")


class _LinkReader(CommandReader):
    usage = "#"
    lists_look_and_sound = False

    def take_look_and_sound(self, chosen: dict[str, Any]) -> None:
        if chosen:
            raise BadInput("a link cannot change the look or the sound, which are under Settings")

    def scene_for_other_words(self, words: list[str]) -> FirstScene | None:
        """A code needs no command before it."""
        if codes.is_meant_as_a_code(words[0]):
            return self.first_scene(["challenge", *words])
        return super().scene_for_other_words(words)

    def scene_for_game(self, request: Request, values: dict[str, Any]) -> FirstScene:
        _refuse_kept_values(request)
        return partial(_open_game, request=request)

    def scene_for_shared_game(self, request: SharedRequest) -> FirstScene:
        """A first try waits on its Ready page, which a link cannot pass."""
        for entry in self.arcade.unfinished(request.name):
            header = entry.header
            is_same = (header.daily, header.challenge) == (request.daily, request.challenge)
            if is_same and "fork" not in header.unranked:
                return partial(resume, entry=entry)
        return super().scene_for_shared_game(request)


def _refuse_kept_values(request: Request) -> None:
    """A link may name a lesson, since the player can choose any other again."""
    game = request.game
    for item in game.keeps:
        if item.name in request.chosen and not game.is_lesson(game.options()):
            raise BadInput(f"a link cannot set your {item.name.replace('_', ' ')}")


def _open_game(app: App, request: Request) -> None:
    arcade = app.arcade
    game = request.game
    options = game.options(**arcade.resolver.options(request))
    wanted = request.header(options, arcade.resolver.start_options(request))
    unfinished = arcade.unfinished(request.name)
    plays_for_stakes = game.keeps and what_counts(wanted).kept and not game.is_lesson(options)
    open_rounds = [entry for entry in unfinished if entry.counts.kept and not entry.resting]
    same_games = [entry for entry in unfinished if _is_same(arcade, entry, request, wanted)]
    if plays_for_stakes and open_rounds:  # Leaving must not undo a losing hand.
        resume(app, open_rounds[0])
        if open_rounds[0] not in same_games:
            app.tell("Finish this round first, and then follow the link again")
    elif same_games:
        resume(app, same_games[0])
    else:
        open_game(app, game, partial(opening.new, arcade, request, afresh=True))


def _is_same(arcade: Arcade, entry: Entry, request: Request, wanted: Header) -> bool:
    """Whether that request could have begun the saved game. `wanted` is the request's header."""
    header = entry.header
    lessons = [item.name for item in request.game.keeps if item.name in request.chosen]
    return (
        not arcade.policy.is_fixed(header)
        and header.unranked == wanted.unranked
        and arcade.resolver.start_options(request).seed in (None, header.seed)
        and all(header.options.get(name) == wanted.options[name] for name in lessons)
        and opening.has_same_rules(entry, wanted, request.game)
    )
