"""Who gets in, and what they cannot reach."""

import asyncio
import logging

import asyncssh
import pytest

from arcade_ecs import BadInput
from arcade_ecs.server.players.names import label
from arcade_ecs.server.ssh.keys import AuthorizedKeys
from friends import LOOPBACK, connect, new_key, serving
from support import refusal, sampled


def public(key):
    return key.export_public_key().decode().strip()


async def test_only_authorized_keys_get_in_and_a_change_holds_at_once(tmp_path):
    ann, bob, path = new_key(), new_key(), tmp_path / "keys"
    path.write_bytes(f"\ufeff{public(ann)} Ann Ünal\r\n\r\n# a comment\r\n".encode())
    async with serving(tmp_path / "data", AuthorizedKeys(path)) as door:
        await door.join("ann", see="Friends", key=ann)
        for key in (bob, None):
            with pytest.raises(asyncssh.PermissionDenied):
                await door.connect("ann", key)
        path.write_text(public(bob))
        await door.join("bob", see="Friends", key=bob)
        with pytest.raises(asyncssh.PermissionDenied):
            await door.connect("ann", ann)


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize(
    ("text", "cause"),
    sampled(
        [
            ("# nobody\n", "holds no public key"),
            ("\nssh-ed25519 AAAA\n", "line 2 of"),
            ("#" * 2**21, "1 MB"),
            (f"{public(new_key())} ann{public(new_key())} bob", "holds two keys"),
        ],
        every=2,
    ),
    ids=["empty", "damaged", "large", "joined"],
)
def test_a_bad_file_of_keys_is_refused(tmp_path, text, cause):
    (path := tmp_path / "keys").write_text(text)
    assert cause in refusal("serve", "--port", 0, "--authorized-keys", path)


def test_it_starts_only_when_told_who_may_play(tmp_path):
    assert "--authorized-keys FILE or --open" in refusal("serve", "--port", 0)
    assert "--data is empty" in refusal("serve", "--port", 0, "--open", "--data", "")
    assert "either" in refusal("serve", "--port", 0, "--open", "--authorized-keys", tmp_path / "k")


@pytest.mark.exhaustive
async def test_a_second_server_cannot_share_the_folder_or_the_port(door, tmp_path):
    with pytest.raises(BadInput, match="another server"):
        async with serving(tmp_path / "server"):
            pass
    assert "cannot listen" in await asyncio.to_thread(
        refusal, "serve", "--open", "--port", door.port
    )


async def test_offering_anothers_key_without_its_secret_makes_a_guest(door):
    forged = asyncssh.load_keypairs([door.key("ann")])[0]
    forged.sign = asyncssh.load_keypairs([new_key()])[0].sign
    async with connect(door.port, "ann", forged, password="") as connection:
        process = await connection.create_process("mines", term_type="xterm")
        await process.stdout.readuntil("kept")
        assert [member.identity for member in door.server.online] == [""]


async def test_there_is_no_file_transfer_and_no_forwarding(door, tmp_path):
    connection = await door.connect("ann")
    for ask in (
        connection.start_sftp_client,
        lambda: connection.open_connection(LOOPBACK, door.port),
        lambda: connection.forward_remote_port(LOOPBACK, 0, LOOPBACK, door.port),
        lambda: connection.open_unix_connection(str(tmp_path / "socket")),
    ):
        with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
            await ask()


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("mines --board {path}", "No such option"),
        ("mines --record {path}", "No such option"),
        ("mines --config {path}", "No such option"),
        ("mines analyze {path}", "unexpected extra argument"),
        ("missiles simulate", "unexpected extra argument"),
        ("replay {path}", "unknown command"),
        ("serve --open", "unknown command"),
        ("touch {path}", "unknown command"),
        ("scp -t {path}", "unknown command"),
        ("mines --level 'expert", "no closing quotation"),
        ("mines learn 1-3", "is not one of numbers"),
        ("mines --room a", "No such option"),
        ("duel --room ''", "1 to 24"),
        ("duel --room a --autopilot", "for people"),
        ("mines --width 255 --height 255", "at most 4096 cells"),
        ("mines " * 1000, "limit of 2000"),
        ("resume", "no unfinished game"),
    ],
    ids=lambda text: text[:30],
)
async def test_words_after_the_host_name_only_a_game_and_its_options(door, tmp_path, words, cause):
    path = tmp_path / "wanted"
    assert cause in await door.refusal("ann", words.format(path=path))
    assert not path.exists()


async def test_no_row_and_no_key_reaches_a_file(door, tmp_path):
    ann = await door.join("ann", "mines --width 5 --height 5 --mines 0")
    await ann.press(" ", "YOU WIN")
    await ann.press("x", "saves no files")
    await ann.press("\x1b", "Options")
    await ann.press("o", "More…")
    await ann.choose("More…", "First click")
    assert "Board" not in ann.text
    assert not list(tmp_path.rglob("exports"))


async def test_with_no_terminal_there_is_only_help(door):
    connection = await door.connect("ann")
    done = await connection.run("mines")
    assert (done.exit_status, "add -t" in done.stderr) == (2, True)
    done = await connection.run("duel --help")
    assert (done.exit_status, "--room WORD" in done.stdout) == (0, True)


@pytest.mark.parametrize(
    ("name", "shown"),
    [("a\x1b[2Jb\n", "a?[2Jb?"), ("名" * 50, "名" * 8), (" ", "guest"), ("\u202eann", "?ann")],
)
def test_a_name_is_short_text(name, shown):
    assert label(name) == shown


async def test_words_stay_text_on_the_screen_and_in_the_log(door, caplog):
    caplog.set_level(logging.INFO, "arcade_ecs")
    for words in ("\x1b]0;x\a", "mines --\x1b]0;x\a", "duel --room \x1b]0;x\a"):
        ann = await door.join("ann", words)
        assert await ann.exit_status() == 2
        assert b"\x1b" not in ann.output
    assert "was refused" in caplog.text
    assert "\x1b]" not in caplog.text


async def test_a_server_does_not_offer_run(tmp_path):
    (path := tmp_path / "game.py").write_text("open(__file__ + '.ran', 'w').close()")
    async with serving(tmp_path / "data") as door:
        assert "unknown command 'run'" in await door.refusal("ann", f"run {path}")
    assert not (tmp_path / "game.py.ran").exists()
