"""Linking a key sets its own player aside, and the operator can give them back."""

import asyncio
import json
import re
import shutil
from datetime import timedelta
from pathlib import Path

import pytest

from friends import served_by_the_command, serving
from support import ENTER, command, until

RELEASED = Path(__file__).parents[1] / "released/version-2/server"
SMALL_WIN = "mines --width 6 --height 6 --mines 0"


async def admin(folder, *words):
    done = await asyncio.to_thread(command, "admin", *words, "--data", folder, "--json")
    return json.loads(done.stdout) if done.returncode == 0 else done.stderr


async def players(folder):
    """The number of keys, by name."""
    return {row["name"]: row["keys"] for row in (await admin(folder, "players"))["players"]}


async def win(door, name):
    friend = await door.join(name, SMALL_WIN)
    await friend.press(" ", "YOU WIN")
    await friend.quit()


async def code_of(door, name):
    friend = await door.join(name)
    await friend.choose("Settings", "Theme")
    await friend.choose("Link another key", "ssh ... link")
    code = re.search(r"link (\w{4}-\w{4})", friend.text)[1]
    await friend.quit()
    return code


async def give_code(door, name, code, answer="y\n"):
    """With no terminal. The input ends after the answer."""
    process = await (await door.connect(name)).create_process(f"link {code}")
    process.stdin.write(answer)
    process.stdin.write_eof()
    return await process.wait()


async def link(door, name, to):
    done = await give_code(door, name, await code_of(door, to))
    assert done.exit_status == 0, done.stderr


async def plays_as(door, name):
    friend = await door.join(name)
    await friend.choose("Friends", "You are ")
    shown = re.search(r"You are (\S+)\.", friend.text)[1]
    await friend.quit()
    return shown


async def see_top_tens(door, wanted):
    visitor = await door.join("visitor")
    await visitor.choose("Top tens", "esc back")
    assert wanted in visitor.text
    await visitor.quit()


async def finish_missiles(door, name):
    friend = await door.join(name, "missiles")
    await friend.see("█")
    (member,) = [one for one in door.server.online if one.name == name]
    member.session.world.run(results=1)
    member.session.catch_up()
    await friend.see("GAME OVER")
    await friend.quit()
    await asyncio.wrap_future(member.arcade.worker.submit(lambda: None))


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "server"


@pytest.mark.exhaustive
@pytest.mark.parametrize("answer", ["n\n", "\n", "", "yikes\n"])
async def test_any_answer_but_yes_changes_nothing_and_spares_the_code(door, folder, answer):
    await win(door, "laptop")
    code = await code_of(door, "ann")
    refused = await give_code(door, "laptop", code, answer)
    assert "Set laptop aside, and play as ann?" in refused.stdout
    assert (refused.exit_status, await players(folder)) == (2, {"ann": 1, "laptop": 1})
    assert "plays as ann" in (await give_code(door, "laptop", code.lower())).stdout
    assert await players(folder) == {"ann": 2}
    assert "wrong, used or too old" in await door.refusal("eve", f"link {code}")


async def test_a_key_that_has_not_played_is_not_asked(door):
    done = await give_code(door, "laptop", await code_of(door, "ann"), answer="")
    assert done.stdout == "This key is linked, and plays as ann from your next visit.\n"
    assert await plays_as(door, "laptop") == "ann"


@pytest.mark.exhaustive
async def test_a_terminal_answers_with_one_key_and_hanging_up_is_no(door):
    await win(door, "laptop")
    code = await code_of(door, "ann")
    (await door.join("laptop", f"link {code}", "y or n")).drop()
    await (await door.join("laptop", f"link {code}", "y or n")).press("n", "nothing has changed")
    await (await door.join("laptop", f"link {code}", "y or n")).press("y", "plays as ann")
    assert await plays_as(door, "laptop") == "ann"


@pytest.mark.exhaustive
@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
async def test_settings_asks_too_and_enter_is_no_answer(door, folder, size):
    await win(door, "laptop")
    code = await code_of(door, "ann")
    laptop = await door.join("laptop")
    await laptop.choose("Settings", "Theme")
    await laptop.choose("Type a link code", "cancel")
    laptop.channel.change_terminal_size(*size)
    await laptop.press(code + ENTER + ENTER, "Set laptop aside, and play as ann?")
    await laptop.press("n", lambda: "Set laptop aside" not in laptop.text)
    assert await players(folder) == {"ann": 1, "laptop": 1}
    await laptop.press(ENTER + "y", "plays as ann")
    assert await plays_as(door, "laptop") == "ann"


@pytest.mark.exhaustive
async def test_a_yes_comes_too_late_once_the_code_is_used_or_the_key_is_banned(door, folder):
    for name in ("laptop", "troll"):
        await win(door, name)
    code = await code_of(door, "ann")
    laptop = await door.join("laptop", f"link {code}", "y or n")
    troll = await door.join("troll", f"link {code}", "y or n")
    await admin(folder, "ban", "troll")
    await troll.press("y", "banned you")
    await give_code(door, "phone", code)
    await laptop.press("y", "wrong, used or too old")
    assert await players(folder) == {"ann": 2, "laptop": 1, "troll": 1}


@pytest.mark.exhaustive
@pytest.mark.parametrize("is_running", [True, False])
async def test_a_player_is_set_aside_whole_and_comes_back_whole(folder, is_running):
    async with serving(folder) as first:
        await finish_missiles(first, "laptop")
        await (await first.join("laptop", "blackjack --bankroll 777", "777.00")).quit()
        table = await first.join("laptop", "duel --deck 7 --players Ann Bob", "Ann's turn")
        await table.press("h", "Total 7")
        await see_top_tens(first, "laptop")
        await link(first, "laptop", to="ann")
        await table.see("plays as ann")
        await see_top_tens(first, "Nobody has a ranked result")
    async with serving(folder) as door:
        door.keys = first.keys
        await see_top_tens(door, "Nobody has a ranked result")
        assert "no unfinished game" in await door.refusal("laptop", "resume")
        as_ann = await door.join("laptop", "blackjack", "Bankroll 1000.00")
        if is_running:
            ann = await door.join("ann", see="Friends")
            answer = await admin(folder, "unlink", "ann")
            await as_ann.see("unlinked this key from ann")
            await ann.choose("Top tens", "laptop")
    if not is_running:
        answer = await admin(folder, "unlink", "ann")
    assert (answer["unlinked"], answer["returned"]) == (1, ["laptop"])
    async with serving(folder) as door:
        door.keys = first.keys
        await see_top_tens(door, "laptop")
        await door.join("laptop", "blackjack", "777.00")
        await door.join("laptop", "resume duel", "Total 7")


async def test_a_chain_of_links_is_undone_link_by_link(door, folder):
    await win(door, "phone")
    await link(door, "phone", to="laptop")
    done = await give_code(door, "phone", await code_of(door, "ann"))
    assert "All 2 keys of laptop will play as ann" in done.stdout
    assert await players(folder) == {"ann": 3}
    assert "their key plays as ann" in await admin(folder, "unlink", "laptop")
    await admin(folder, "unlink", "ann")
    assert await players(folder) == {"ann": 1, "laptop": 2}
    await admin(folder, "unlink", "laptop")
    assert [await plays_as(door, name) for name in ("laptop", "phone")] == ["laptop", "phone"]
    assert "no key is linked to laptop" in await admin(folder, "unlink", "laptop")


@pytest.mark.exhaustive
async def test_a_name_that_is_set_aside_is_free_only_for_the_player_that_it_joined(door, folder):
    await win(door, "laptop")
    await link(door, "laptop", to="ann")
    assert await plays_as(door, "LAPTOP") == "LAPTOP-2"
    await until(lambda: not door.server.online)
    ann = await door.join("ann")
    await ann.choose("Settings", "Theme")
    await ann.choose("Your name", "cancel")
    await ann.press("\x15laptop\r", "Theme")
    assert (await admin(folder, "unlink", "laptop"))["returned"] == ["laptop-2"]


async def test_a_ban_and_a_strike_stay_with_the_player_that_got_them(door, folder):
    await finish_missiles(door, "laptop")
    await link(door, "laptop", to="troll")
    assert (await admin(folder, "strike", "troll"))["struck"] == 0
    await admin(folder, "ban", "troll")
    assert "banned you" in await door.refusal("laptop")
    await admin(folder, "unlink", "troll")
    assert await plays_as(door, "laptop") == "laptop"
    await see_top_tens(door, "laptop")
    assert "banned you" in await door.refusal("troll")


@pytest.mark.exhaustive
async def test_a_seat_is_set_aside_with_its_player(door, folder):
    bob = await door.join("bob", "duel --room attic --deck 13 --deal-speed 1", "Waiting")
    await door.join("laptop", "duel --room attic", "bob's turn")
    await bob.press("h", "laptop's turn")
    await link(door, "laptop", to="ann")
    await bob.see("laptop has left")
    await door.join("laptop", "duel --room attic", "Watching")
    await admin(folder, "unlink", "ann")
    await door.join("laptop", "duel --room attic", "h hit")
    await bob.see("laptop is back")


async def open_daily(door, name):
    friend = await door.join(name, "daily mines")
    await friend.see(lambda: "Ready" in friend.text or "flag" in friend.text)
    if "Ready" in friend.text:
        await friend.press(ENTER, "flag")
    return friend


@pytest.mark.sampled(every=2)
@pytest.mark.usefixtures("calendar")
@pytest.mark.parametrize("ann_has_begun", [False, True])
async def test_a_key_that_has_seen_a_daily_game_gets_no_ranked_try_by_linking(door, ann_has_begun):
    for name in ["laptop", "ann"] if ann_has_begun else ["laptop"]:
        friend = await open_daily(door, name)
        assert "unranked" not in friend.text
        await friend.quit()
    await link(door, "laptop", to="ann")
    await (await open_daily(door, "laptop")).see("unranked")


@pytest.mark.exhaustive
async def test_nor_at_an_old_daily_game_whose_try_is_still_open(door, calendar):
    for name in ("laptop", "ann"):
        await (await open_daily(door, name)).quit()
    day = calendar.today
    calendar.today += timedelta(3)
    await link(door, "laptop", to="ann")
    await (await door.join("laptop", f"daily mines --date {day}")).see("unranked")


@pytest.mark.exhaustive
@pytest.mark.usefixtures("calendar")
@pytest.mark.parametrize("has_played", [False, True])
async def test_nor_by_being_unlinked(door, folder, has_played):
    await win(door, "laptop" if has_played else "ann")
    await link(door, "laptop", to="ann")
    await (await open_daily(door, "laptop")).quit()
    await admin(folder, "unlink", "ann")
    assert await plays_as(door, "laptop") == "laptop"
    await (await open_daily(door, "laptop")).see("unranked")
    assert "unranked" not in (await open_daily(door, "ann")).text


@pytest.mark.exhaustive
@pytest.mark.usefixtures("calendar")
async def test_an_open_try_comes_back_ranked_if_nothing_more_of_it_was_seen(door, folder):
    await (await open_daily(door, "laptop")).quit()
    await link(door, "laptop", to="ann")
    await admin(folder, "unlink", "ann")
    assert "unranked" not in (await open_daily(door, "laptop")).text


@pytest.mark.exhaustive
async def test_a_link_outlasts_a_kill_and_can_be_undone_in_a_backup(folder, tmp_path):
    async with served_by_the_command(folder) as door:
        await win(door, "laptop")
        await link(door, "laptop", to="ann")
        door.process.kill()
    assert "done" in await admin(folder, "backup", str(tmp_path / "backup.tar.gz"))
    shutil.unpack_archive(tmp_path / "backup.tar.gz", restored := tmp_path / "new", filter="data")
    assert await players(restored) == {"ann": 2}
    await admin(restored, "unlink", "ann")
    assert await players(restored) == {"ann": 1, "laptop": 1}


@pytest.mark.exhaustive
async def test_a_link_that_cannot_be_saved_is_not_made(door, folder):
    await win(door, "laptop")
    code = await code_of(door, "ann")
    rows = (await admin(folder, "players"))["players"]
    profile = folder / "players" / rows[0]["id"] / "player.json"
    await until(profile.exists)
    profile.unlink()
    profile.mkdir()
    assert "cannot save" in (await give_code(door, "laptop", code)).stderr
    assert await plays_as(door, "laptop") == "laptop"


@pytest.mark.exhaustive
async def test_a_folder_that_a_release_left_half_merged_stays_as_it_is(folder):
    shutil.copytree(RELEASED, folder)
    ids = {row["name"]: row["id"] for row in (await admin(folder, "players"))["players"]}
    profile = folder / "players" / ids["ann"] / "player.json"
    profile.write_text(json.dumps(json.loads(profile.read_text()) | {"linked": [ids["bob"]]}))
    recordings = sorted(folder.rglob("*.rec"))
    assert await players(folder) == {"ann": 2, "cleo": 1}
    assert (await admin(folder, "unlink", "ann"))["returned"] == ["bob"]
    assert sorted(folder.rglob("*.rec")) == recordings


@pytest.mark.exhaustive
async def test_what_a_release_merged_stays_with_the_player_when_the_key_is_unlinked(folder):
    shutil.copytree(RELEASED.parents[1] / "version-3/server", folder)
    (name,) = [name for name, keys in (await players(folder)).items() if keys == 2]
    recordings = sorted(folder.rglob("*.rec"))
    answer = await admin(folder, "unlink", name)
    assert (answer["unlinked"], answer["returned"]) == (1, [])
    assert (await players(folder))[name] == 1
    assert sorted(folder.rglob("*.rec")) == recordings
