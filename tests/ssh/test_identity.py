"""Names, new keys, and linking a second key."""

import json
import re
import shutil
from pathlib import Path

import pytest

from arcade_ecs import BadInput
from arcade_ecs.server.players import linking
from arcade_ecs.server.players.names import free_name
from friends import new_key, serving
from support import until
from virtual_server import VirtualServer

RELEASED = Path(__file__).parents[1] / "released/version-2/server"
EASY_WIN = "mines --width 6 --height 6 --mines 0"


async def win(door, name, **more):
    friend = await door.join(name, EASY_WIN, **more)
    await friend.press(" ", "YOU WIN")
    await friend.quit()


def names(door):
    return [member.name for member in door.server.online]


@pytest.mark.parametrize(
    "other", ["BILL", "Bíll", "b1ll", "B\u0456ll", "\uff42ill", "bi ll", "bill\ufe0f", "\u0412ILL"]
)
def test_a_name_that_looks_like_anothers_is_taken(other):
    assert free_name(other, ["bill"]) == f"{other}-2"
    assert free_name(other, ["will"]) == other


@pytest.mark.exhaustive
async def test_a_name_belongs_to_the_key_that_played_with_it(tmp_path):
    async with serving(tmp_path) as door:
        await win(door, "ann")
        key = door.key("ann")
    async with serving(tmp_path) as door:
        await door.join("ANN", "mines", "This key is new here. The name ANN is taken")
        await door.join("ann", see="so you are ann-3", key=None)
        await door.join("root", see="Friends", key=key)
        assert names(door) == ["ANN-2", "ann-3", "ann"]


async def test_a_new_key_is_told_the_way_back_and_a_known_one_is_not(door):
    ann = await door.join("ann", see="IdentitiesOnly=yes")
    assert "Welcome, ann." in ann.text
    await ann.quit()
    assert "link CODE" in ann.text
    await win(door, "ann")
    await (ann := await door.join("ann", see="Friends")).quit()
    assert b"IdentitiesOnly" not in ann.output


@pytest.mark.exhaustive
async def test_a_player_renames_themselves_but_not_to_anothers_name(door):
    await win(door, "bob")
    ann = await door.join("ann")
    await ann.choose("Settings", "Theme")
    await ann.choose("Your name", "cancel")
    await ann.press("B0B\r", "is taken")
    await ann.press("\x15Anna\r", "Theme")
    await ann.see("Anna")
    await ann.quit()
    await door.join("ann", see="Friends")
    assert names(door) == ["Anna"]


@pytest.mark.exhaustive
async def test_only_playing_takes_a_place(tmp_path):
    async with serving(tmp_path, known_players=1) as door:
        assert (await (await door.connect("a")).run("help")).exit_status == 0
        await (await door.join("b", see="Friends")).quit()
        await (await door.join("c", "mines", "help")).quit()
        await until(lambda: not door.server.online and not [*tmp_path.glob("players/*")])
        await win(door, "ann")
        assert "takes no more" in await door.refusal("bob")


def test_a_code_grows_old_and_guesses_are_bounded():
    now = [0]
    codes = linking.Codes(lambda: now[0])
    code = codes.issue("ann")
    for _ in range(linking.GUESSES_FOR_A_KEY):
        with pytest.raises(BadInput, match="is wrong"):
            codes.owner("é", "eve")
    with pytest.raises(BadInput, match="Too many"):
        codes.owner(code, "eve")
    assert codes.owner(code, "laptop") == "ann"
    now[0] += linking.CODE_S + 1
    with pytest.raises(BadInput, match="too old"):
        codes.owner(code, "eve")


def stored(folder):
    return {p.name for p in folder.glob("players/*/*/*.rec")}


def test_an_old_folder_with_one_name_twice_opens_whole(tmp_path):
    shutil.copytree(RELEASED, folder := tmp_path / "server")
    for path in folder.glob("players/*/player.json"):
        path.write_text(json.dumps(json.loads(path.read_text()) | {"name": "ann"}))
    before = stored(folder)
    for _ in range(2):
        with VirtualServer(folder) as host:
            known = host.server.players.known.values()
            assert [profile.name for profile in known] == ["ann", "ann-2", "ann-3"]
            assert [profile.private for profile in known].count(True) == 1
            assert len(host.server.rooms.all) == 1
    assert stored(folder) == before


async def test_a_guest_has_no_key_to_link(door):
    assert "no key" in await door.refusal("ann", "link ABCD-EFGH", key=None)
    assert "Missing argument" in await door.refusal("ann", "link", key=new_key())


async def test_a_new_key_gets_advice_when_it_finds_no_game_and_not_for_a_typing_slip(door):
    assert "IdentitiesOnly" in await door.refusal("ann", "resume")
    assert "IdentitiesOnly" not in await door.refusal("ann", "mines --levle expert")


@pytest.mark.exhaustive
async def test_whoever_shows_a_code_is_told_when_it_has_been_used(door):
    ann = await door.join("ann")
    await ann.choose("Settings", "Theme")
    await ann.choose("Link another key", "ssh ... link")
    code = re.search(r"link (\w{4}-\w{4})", ann.text)[1]
    await (await door.connect("laptop")).run(f"link {code}")
    await ann.see("Another key now plays as you")
    assert code not in ann.text
