"""A plug-in that calls exit() ends its own visit, and no other."""

import sys
from dataclasses import replace

import pytest

from arcade_ecs import Action, System, load_game, on
from friends import serving
from support import until

DUEL = load_game("duel")


class ExitsAtStart(System):
    def start(self):
        sys.exit()


class ExitsAtAMove(System):
    @on(Action)
    def leave(self, _):
        sys.exit()


class ExitsInDrawing(DUEL.view):
    def draw(self, canvas):
        sys.exit()


GAMES = {
    "start": replace(DUEL, systems=[*DUEL.systems, ExitsAtStart]),
    "move": replace(DUEL, systems=[*DUEL.systems, ExitsAtAMove]),
    "view": replace(DUEL, view=ExitsInDrawing),
}


@pytest.mark.sampled(every=6)
@pytest.mark.parametrize("place", GAMES)
@pytest.mark.parametrize("in_a_room", [False, True])
async def test_a_plug_in_that_exits_leaves_the_others_playing(tmp_path, caplog, place, in_a_room):
    async with serving(tmp_path, games={"quitter": GAMES[place]}) as door:
        bystander = await door.join("dora", "duel --deck 7", "turn")
        if in_a_room:
            ann = await door.join("ann", "quitter --room a", "Waiting")
            await door.join("bob", "quitter --room a")
        else:
            ann = await door.join("ann", "quitter")
        if place == "move":
            await ann.see("turn")
            ann.send("h")
        await until(lambda: "must not call exit()" in caplog.text)
        await bystander.press("h", "Total 7")
