"""What an operator can ask of a club. Each answer can be written as JSON."""

import asyncio
import logging
from typing import Any

from arcade_ecs.engine.errors import BadInput, unknown
from arcade_ecs.server.players.names import looks
from arcade_ecs.server.players.online import Member, Profile
from arcade_ecs.server.server import Club
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.storage.folders import Folders
from arcade_ecs.view.glyphs import printable

log = logging.getLogger(__name__)

Answer = dict[str, Any]
LONGEST_MESSAGE = 200


async def obey(club: Club, command: str, words: list[str]) -> Answer:
    """Raises BadInput."""
    answer: Answer
    match command, words:
        case "who", []:
            return {"players": [_visit(member) for member in club.members]}
        case "players", []:
            return {"players": _players(club)}
        case "kick", [name]:
            answer = _kick(club, name)
        case (("ban" | "unban"), [name]):
            answer = await _ban(club, name, banned=command == "ban")
        case "unlink", [name]:
            answer = await _unlink(club, name)
        case "strike", [name, game]:
            answer = await _strike(club, name, game)
        case "say", [text]:
            answer = _say(club, text)
        case _:
            raise BadInput("the server does not know that command; restart it")
    log.info("The operator: %s", answer["done"])
    return answer


def _visit(member: Member) -> Answer:
    session = member.table.session
    watched = member.watching if member.session_in_view else None
    return {
        "name": member.name,
        "key": member.profile.key or None,
        "address": member.address,
        "game": session.header.game if session else None,
        "watching": watched.names if watched else None,
    }


def _players(club: Club) -> list[Answer]:
    return [
        {
            "name": profile.name,
            "key": profile.key,
            "keys": 1 + len(profile.linked),
            "here": bool(club.visits_of(identity)),
            "banned": profile.banned,
            "id": identity,
        }
        for identity, profile in sorted(club.players.known.items(), key=lambda p: p[1].name)
    ]


def _find(club: Club, name: str) -> tuple[str, Profile]:
    """A guest's identity is empty."""
    everybody = [(member.identity, member.profile) for member in club.members]
    everybody += club.players.known.items()
    for identity, profile in sorted(everybody, key=lambda one: one[1].name != name):
        if looks(profile.name) & looks(name):
            return identity, profile
    for identity, profile in club.players.set_aside.items():
        holder = club.players.known.get(club.players.identity_of(identity))
        if holder and looks(profile.name) & looks(name):
            raise BadInput(f"{profile.name} is set aside, and their key plays as {holder.name}")
    raise unknown("player", name, [profile.name for _, profile in everybody])


def _send_away(club: Club, profile: Profile, reason: str) -> int:
    visits = [member for member in club.members if member.profile is profile]
    for member in visits:
        member.send_away(reason)
    return len(visits)


def _kick(club: Club, name: str) -> Answer:
    _, profile = _find(club, name)
    if not _send_away(club, profile, "The operator has sent you away."):
        raise BadInput(f"{profile.name} is not here")
    return {"name": profile.name, "done": f"Sent {profile.name} away."}


async def _ban(club: Club, name: str, banned: bool) -> Answer:
    identity, profile = _find(club, name)
    if not identity:
        raise BadInput(f"{profile.name} is a guest, with no key to ban; use kick")
    profile.banned = banned
    if banned:
        club.codes.withdraw(identity)
        _send_away(club, profile, "The operator has banned you.")
    await asyncio.wrap_future(club.players.keep(identity, profile))
    return {"name": profile.name, "done": f"{profile.name} is {'not ' * (not banned)}banned."}


async def _unlink(club: Club, name: str) -> Answer:
    identity, profile = _find(club, name)
    count = len(profile.linked)
    if not count:
        raise BadInput(f"no key is linked to {profile.name}")
    returned = [player.name for player in await club.unlink(identity)]
    keys = "1 key" if count == 1 else f"{count} keys"
    done = f"Unlinked {keys} from {profile.name}."
    if returned:
        done += f" Gave back {', '.join(returned)}."
    return {"name": profile.name, "unlinked": count, "returned": returned, "done": done}


async def _strike(club: Club, name: str, game: str) -> Answer:
    identity, profile = _find(club, name)
    if game and game not in club.catalogue.names():
        raise unknown("game", game, club.catalogue.names())
    count = 0
    if identity:
        visits = club.visits_of(identity)
        folders = Folders.within(club.players.folder / identity)
        arcade = visits[0].arcade if visits else Arcade(folders)
        count = await asyncio.wrap_future(arcade.worker.submit(lambda: arcade.scores.strike(game)))
        club.update_lists(identity, profile, arcade)
        await asyncio.wrap_future(arcade.worker.submit(lambda: None))
        club.announce()
    done = f"Struck {count} result{'s' * (count != 1)} of {profile.name} off the lists."
    return {"name": profile.name, "struck": count, "done": done}


def _say(club: Club, text: str) -> Answer:
    if not 0 < len(text := printable(" ".join(text.split()))) <= LONGEST_MESSAGE:
        raise BadInput(f"a message takes 1 to {LONGEST_MESSAGE} characters")
    for member in club.members:
        member.tell(f"Operator: {text}")
    return {"told": len(club.members), "done": f"Told {len(club.members)} here: {text}"}
