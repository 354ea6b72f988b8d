"""What an operator can ask of a server. Each answer can be written as JSON."""

import asyncio
import logging
from typing import Any

from arcade_ecs.assembly import new_arcade
from arcade_ecs.engine.errors import BadInput, unknown
from arcade_ecs.server.lists.places import counted
from arcade_ecs.server.lists.shared_results import disqualify
from arcade_ecs.server.players.names import looks
from arcade_ecs.server.players.online import OnlinePlayer
from arcade_ecs.server.players.registry import Profile
from arcade_ecs.server.server import Server
from arcade_ecs.storage.folders import Folders
from arcade_ecs.view.glyphs import printable

log = logging.getLogger(__name__)

Answer = dict[str, Any]
LONGEST_MESSAGE = 200


async def obey(server: Server, command: str, words: list[str]) -> Answer:
    """Carry a command out, and log it if it changes anything. Raises BadInput."""
    answer: Answer
    match command, words:
        case "who", []:
            return {"players": [_describe_online(player) for player in server.online]}
        case "players", []:
            return {"players": _describe_known(server)}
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


def _describe_online(player: OnlinePlayer) -> Answer:
    session = player.table.session
    watched = player.spectating if player.session_in_view else None
    return {
        "name": player.name,
        "key": player.profile.key or None,
        "address": player.address,
        "game": session.header.game if session else None,
        "watching": watched.names if watched else None,
    }


def _describe_known(server: Server) -> list[Answer]:
    by_name = sorted(server.players.known.items(), key=lambda known: known[1].name)
    return [
        {
            "name": profile.name,
            "key": profile.key,
            "keys": 1 + len(profile.linked),
            "here": bool(server.windows_of(identity)),
            "banned": profile.banned,
            "id": identity,
        }
        for identity, profile in by_name
    ]


def _find(server: Server, name: str) -> tuple[str, Profile]:
    """The identity and the profile of whoever has that name, or one like it. Raises BadInput."""
    everybody = [(player.identity, player.profile) for player in server.online]
    everybody += server.players.known.items()
    for identity, profile in everybody:
        if profile.name == name:
            return identity, profile
    for identity, profile in everybody:
        if looks(profile.name) & looks(name):
            return identity, profile
    for identity, profile in server.players.set_aside.items():
        holder = server.players.known.get(server.players.identity_of(identity))
        if holder and looks(profile.name) & looks(name):
            raise BadInput(f"{profile.name} is set aside, and their key plays as {holder.name}")
    raise unknown("player", name, [profile.name for _, profile in everybody])


def _send_away(server: Server, profile: Profile, reason: str) -> int:
    """End all of a player's windows, and give their number."""
    windows = [player for player in server.online if player.profile is profile]
    for player in windows:
        player.send_away(reason)
    return len(windows)


def _kick(server: Server, name: str) -> Answer:
    _, profile = _find(server, name)
    if not _send_away(server, profile, "The operator has sent you away."):
        raise BadInput(f"{profile.name} is not here")
    return {"name": profile.name, "done": f"Sent {profile.name} away."}


async def _ban(server: Server, name: str, *, banned: bool) -> Answer:
    identity, profile = _find(server, name)
    if not identity:
        raise BadInput(f"{profile.name} is a guest, with no key to ban; use kick")
    profile.banned = banned
    if banned:
        server.codes.withdraw(identity)
        _send_away(server, profile, "The operator has banned you.")
    await asyncio.wrap_future(server.players.keep(identity, profile))
    server.announce_to_rooms()
    state = "banned" if banned else "not banned"
    return {"name": profile.name, "done": f"{profile.name} is {state}."}


async def _unlink(server: Server, name: str) -> Answer:
    identity, profile = _find(server, name)
    count = len(profile.linked)
    if not count:
        raise BadInput(f"no key is linked to {profile.name}")
    returned = [player.name for player in await server.unlink(identity)]
    done = f"Unlinked {counted(count, 'key')} from {profile.name}."
    if returned:
        done += f" Gave back {', '.join(returned)}."
    return {"name": profile.name, "unlinked": count, "returned": returned, "done": done}


async def _strike(server: Server, name: str, game: str) -> Answer:
    identity, profile = _find(server, name)
    if game and game not in server.catalogue.names():
        raise server.catalogue.unknown("game", game, server.catalogue.names())
    count = 0
    if identity:
        windows = server.windows_of(identity)
        folders = Folders.within(server.players.folder / identity)
        arcade = windows[0].arcade if windows else new_arcade(folders)
        striking = arcade.worker.submit(lambda: disqualify(arcade, game))
        count = await asyncio.wrap_future(striking)
        server.update_lists(identity, profile, arcade)
        lists_updated = arcade.worker.submit(lambda: None)  # Its jobs run in order.
        await asyncio.wrap_future(lists_updated)
        server.announce()
    done = f"Struck {counted(count, 'result')} of {profile.name} off the lists."
    return {"name": profile.name, "struck": count, "done": done}


def _say(server: Server, text: str) -> Answer:
    text = printable(" ".join(text.split()))
    if not 0 < len(text) <= LONGEST_MESSAGE:
        raise BadInput(f"a message takes 1 to {LONGEST_MESSAGE} characters")
    for player in server.online:
        player.tell(f"Operator: {text}")
    return {"told": len(server.online), "done": f"Told {len(server.online)} here: {text}"}
