"""What an operator can ask of a server. Each answer can be written as JSON."""

import asyncio
import logging
from typing import Any

from arcade_ecs.assembly import new_arcade
from arcade_ecs.engine.errors import BadInput, unknown
from arcade_ecs.server.players.names import looks
from arcade_ecs.server.players.online import OnlinePlayer, Profile
from arcade_ecs.server.server import Server
from arcade_ecs.storage.folders import Folders
from arcade_ecs.view.glyphs import printable

log = logging.getLogger(__name__)

Answer = dict[str, Any]
LONGEST_MESSAGE = 200


async def obey(server: Server, command: str, words: list[str]) -> Answer:
    """Raises BadInput."""
    answer: Answer
    match command, words:
        case "who", []:
            return {"players": [_visit(player) for player in server.online]}
        case "players", []:
            return {"players": _players(server)}
        case "kick", [name]:
            answer = _kick(server, name)
        case (("ban" | "unban"), [name]):
            answer = await _ban(server, name, banned=command == "ban")
        case "unlink", [name]:
            answer = await _unlink(server, name)
        case "strike", [name, game]:
            answer = await _strike(server, name, game)
        case "say", [text]:
            answer = _say(server, text)
        case _:
            raise BadInput("the server does not know that command; restart it")
    log.info("The operator: %s", answer["done"])
    return answer


def _visit(player: OnlinePlayer) -> Answer:
    session = player.table.session
    watched = player.spectating if player.session_in_view else None
    return {
        "name": player.name,
        "key": player.profile.key or None,
        "address": player.address,
        "game": session.header.game if session else None,
        "watching": watched.names if watched else None,
    }


def _players(server: Server) -> list[Answer]:
    return [
        {
            "name": profile.name,
            "key": profile.key,
            "keys": 1 + len(profile.linked),
            "here": bool(server.windows_of(identity)),
            "banned": profile.banned,
            "id": identity,
        }
        for identity, profile in sorted(server.players.known.items(), key=lambda p: p[1].name)
    ]


def _find(server: Server, name: str) -> tuple[str, Profile]:
    """A guest's identity is empty."""
    everybody = [(player.identity, player.profile) for player in server.online]
    everybody += server.players.known.items()
    for identity, profile in sorted(everybody, key=lambda one: one[1].name != name):
        if looks(profile.name) & looks(name):
            return identity, profile
    for identity, profile in server.players.set_aside.items():
        holder = server.players.known.get(server.players.identity_of(identity))
        if holder and looks(profile.name) & looks(name):
            raise BadInput(f"{profile.name} is set aside, and their key plays as {holder.name}")
    raise unknown("player", name, [profile.name for _, profile in everybody])


def _send_away(server: Server, profile: Profile, reason: str) -> int:
    visits = [player for player in server.online if player.profile is profile]
    for player in visits:
        player.send_away(reason)
    return len(visits)


def _kick(server: Server, name: str) -> Answer:
    _, profile = _find(server, name)
    if not _send_away(server, profile, "The operator has sent you away."):
        raise BadInput(f"{profile.name} is not here")
    return {"name": profile.name, "done": f"Sent {profile.name} away."}


async def _ban(server: Server, name: str, banned: bool) -> Answer:
    identity, profile = _find(server, name)
    if not identity:
        raise BadInput(f"{profile.name} is a guest, with no key to ban; use kick")
    profile.banned = banned
    if banned:
        server.codes.withdraw(identity)
        _send_away(server, profile, "The operator has banned you.")
    await asyncio.wrap_future(server.players.keep(identity, profile))
    return {"name": profile.name, "done": f"{profile.name} is {'not ' * (not banned)}banned."}


async def _unlink(server: Server, name: str) -> Answer:
    identity, profile = _find(server, name)
    count = len(profile.linked)
    if not count:
        raise BadInput(f"no key is linked to {profile.name}")
    returned = [player.name for player in await server.unlink(identity)]
    keys = "1 key" if count == 1 else f"{count} keys"
    done = f"Unlinked {keys} from {profile.name}."
    if returned:
        done += f" Gave back {', '.join(returned)}."
    return {"name": profile.name, "unlinked": count, "returned": returned, "done": done}


async def _strike(server: Server, name: str, game: str) -> Answer:
    identity, profile = _find(server, name)
    if game and game not in server.catalogue.names():
        raise unknown("game", game, server.catalogue.names())
    count = 0
    if identity:
        visits = server.windows_of(identity)
        folders = Folders.within(server.players.folder / identity)
        arcade = visits[0].arcade if visits else new_arcade(folders)
        count = await asyncio.wrap_future(arcade.worker.submit(lambda: arcade.scores.strike(game)))
        server.update_lists(identity, profile, arcade)
        await asyncio.wrap_future(arcade.worker.submit(lambda: None))
        server.announce()
    done = f"Struck {count} result{'s' * (count != 1)} of {profile.name} off the lists."
    return {"name": profile.name, "struck": count, "done": done}


def _say(server: Server, text: str) -> Answer:
    if not 0 < len(text := printable(" ".join(text.split()))) <= LONGEST_MESSAGE:
        raise BadInput(f"a message takes 1 to {LONGEST_MESSAGE} characters")
    for player in server.online:
        player.tell(f"Operator: {text}")
    return {"told": len(server.online), "done": f"Told {len(server.online)} here: {text}"}
