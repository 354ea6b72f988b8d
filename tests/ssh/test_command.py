"""`arcade-ecs serve` as a process, and OpenSSH's own client."""

import asyncio
import shutil
import subprocess
import sys

import pytest

from friends import LOOPBACK, new_key, served_by_the_command
from support import Terminal, click, sampled


@pytest.mark.exhaustive
async def test_the_host_key_is_made_once_and_is_the_owners_alone(tmp_path):
    fingerprints = set()
    for _ in range(2):
        async with served_by_the_command(tmp_path / "data") as door:
            key = (await door.connect("ann")).get_server_host_key()
            fingerprints |= {door.fingerprint, key.get_fingerprint()}
    assert len(fingerprints) == 1
    assert (tmp_path / "data/host_key").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("ending", sampled(["terminate", "kill"], every=2))
async def test_however_the_server_ends_every_player_can_resume(tmp_path, ending):
    async with served_by_the_command(tmp_path) as first:
        ann = await first.join("ann", "duel --deck 7", "turn")
        bob = await first.join("bob", "duel --deck 9 --room a", "Waiting")
        eve = await first.join("eve", "duel --room a", "bob's turn")
        await ann.press("h", "Total 7")
        await bob.press("h", "eve's turn")
        getattr(first.process, ending)()
        log = (await first.process.communicate())[1].decode()
        if ending == "terminate":
            assert first.process.returncode == 0
            assert "Traceback" not in log
            for friend in (ann, bob, eve):
                await friend.see("Your game is saved")
                assert friend.restored
    async with served_by_the_command(tmp_path) as door:
        door.keys = first.keys
        await door.join("ann", "resume", "Total 7")
        await door.join("eve", "duel --room a", "Total 9")


def test_without_the_extra_the_command_says_how_to_get_it():
    code = "import sys; sys.modules['asyncssh'] = None; from arcade_ecs.cli import main; main()"
    words = [sys.executable, "-c", code, "serve", "--open", "--port", "0"]
    done = subprocess.run(words, capture_output=True, text=True, timeout=60)
    assert (done.returncode, "arcade-ecs[ssh]" in done.stderr) == (2, True)


@pytest.mark.exhaustive
@pytest.mark.skipif(not shutil.which("ssh"), reason="OpenSSH's client is not installed")
async def test_two_openssh_clients_play_a_duel_one_of_them_as_a_guest(tmp_path):
    new_key().write_private_key(key := tmp_path / "key")
    key.chmod(0o600)

    def client(port, name, *more):
        settings = [
            "UserKnownHostsFile=/dev/null",
            "StrictHostKeyChecking=no",
            "IdentityAgent=none",
        ]
        words = ["-F", "/dev/null", *(f"-o{one}" for one in settings), *more, "-t", "-p", port]
        room = ["duel", "--room", "a", "--deck", "13,2,12"]
        return Terminal(*words, f"{name}@{LOOPBACK}", *room, program="ssh")

    def play(port):
        with client(port, "ann", "-i", key, "-oIdentitiesOnly=yes") as ann:
            ann.wait("Waiting")
            with client(port, "bob", "-oPubkeyAuthentication=no") as bob:
                ann.wait("h hit")
                ann.send(click(*ann.find("h hit")[0]), then="Total 13")
                bob.wait("bob's turn")
                bob.send("h", then="ann's turn")
                ann.send("h", then="BOB WINS")
                bob.wait("BOB WINS")
                bob.send("q")
                assert bob.exit_status() == 0
                assert bob.restored
            ann.wait("bob has left")

    async with served_by_the_command(tmp_path / "data") as door:
        await asyncio.to_thread(play, door.port)
