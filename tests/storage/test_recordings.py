import contextlib
import json
from collections import deque
from dataclasses import make_dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arcade_ecs import BadInput, Options, System, World, load_game
from arcade_ecs.session import opening
from arcade_ecs.session.playback import Disagreement, Playback
from arcade_ecs.session.request import Request
from arcade_ecs.storage import recording
from arcade_ecs.storage.recording import checksum
from arcade_missiles.components import Score
from arcade_missiles.rules.score import KeepScore
from sessions import begin, play, resume
from support import command, picture, refusal

STORED = Path(__file__).parents[1] / "recordings"
GAMES = {"missiles": "won", "mines": "won", "duel": "lost", "blackjack": "won"}


def stored(name):
    return (STORED / f"{name}.rec").read_bytes()


@contextlib.contextmanager
def saved(data):
    with TemporaryDirectory() as folder:
        (path := Path(folder, "test.rec")).write_bytes(data)
        yield recording.Recording(path)


@contextlib.contextmanager
def played(data, **changes):
    with contextlib.ExitStack() as stack:
        found = stack.enter_context(saved(data))
        game = replace(load_game(found.header.game), **changes)
        playback = stack.enter_context(contextlib.closing(Playback(found, game)))
        assert playback.end
        yield playback


@pytest.mark.parametrize(("name", "outcome"), GAMES.items())
def test_stored_recordings_verify(name, outcome):
    report = json.loads(command("replay", "--verify", "--json", STORED / f"{name}.rec").stdout)
    assert (report["verified"], report["game"], report["outcome"]) == (True, name, outcome)


@pytest.mark.parametrize(
    ("name", "outcome"), {**GAMES, "duel": "unfinished", "siege": "lost"}.items()
)
def test_stored_recordings_of_version_2_verify(name, outcome):
    path = STORED / "version-2" / f"{name}.rec"
    report = json.loads(command("replay", "--verify", "--json", path).stdout)
    assert (report["verified"], report["game"], report["outcome"]) == (True, name, outcome)


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("name", GAMES)
def test_seeking_back_and_forth_gives_the_same_screens(name):
    with played(stored(name)) as playback:
        times = [playback.end.time_ms * n // 5 for n in range(6)]
        screens = {}
        for time_ms in [*times, *reversed(times)]:
            playback.seek(time_ms)
            screen = picture(name, playback.world)
            assert screens.setdefault(time_ms, screen) == screen
        assert len(set(screens.values())) > 3


@pytest.fixture
def fresh(arcade):
    """A missile game as it is recorded today."""
    play(session := begin(arcade, "missiles", autopilot=True, seed=1), *[100] * 400).close()
    return arcade.library.path_for(session.header).read_bytes()


def test_a_refactoring_breaks_no_recording(fresh):
    class Extra(System):
        def start(self):
            self.world.spawn(make_dataclass("Note", ["text"])("new"))

    for data in (fresh, stored("missiles")):
        with played(data, systems=[Extra, *load_game("missiles").systems]) as playback:
            assert playback.finish().now == playback.end.time_ms


def test_a_game_may_take_up_facts_after_it_has_been_recorded(arcade):
    before = replace(load_game("missiles"), facts=None)
    play(
        session := opening.new(arcade, Request("missiles", before, {"autopilot": True})), 3000
    ).close()
    play(resume(arcade), 3000).close()
    with arcade.playback(arcade.library.path_for(session.header)).finish() as world:
        assert (world.now, arcade.notices.unread) == (6000, [])


def test_a_change_of_rules_is_caught_unless_old_games_keep_their_revision(fresh):
    class Careless(KeepScore):
        def start(self):
            self.world.spawn(Score(points=100))

    class Careful(KeepScore):
        def start(self):
            self.world.spawn(Score(points=100 if self.world.revision >= 2 else 0))

    def with_rule(rule):
        systems = [rule if old is KeepScore else old for old in load_game("missiles").systems]
        return played(fresh, systems=systems, revision=2)

    with with_rule(Careless) as playback, pytest.raises(Disagreement, match="revision 1 of"):
        playback.finish()
    with with_rule(Careful) as playback:
        assert playback.finish().revision == 1
    newer = fresh.replace(b'"revision":1', b'"revision":2')
    with pytest.raises(BadInput, match="needs revision 2"), played(newer):
        pass


def test_verify_names_the_first_moment_that_disagrees(tmp_path, fresh):
    lines = fresh.decode().splitlines()
    shot = [n for n, line in enumerate(lines) if '["Fire"]' in line][5]
    del lines[shot]
    check = next(n for n in range(shot, len(lines)) if " check " in lines[n])
    (path := tmp_path / "cut.rec").write_text("\n".join(lines))
    done = command("replay", "--verify", path)
    assert done.returncode == 1
    assert f"at {int(lines[check].split()[0]) / 1000:.3f} s (line {check + 1})" in done.stderr


def test_a_forged_result_disagrees():
    with played(stored("duel").replace(b'"lost"', b'"won"')) as playback:  # noqa: SIM117
        with pytest.raises(Disagreement, match="the result is not"):
            playback.finish()


def test_a_result_may_be_reworded():
    assert b'"1.50 s"' in stored("mines")
    with played(stored("mines").replace(b'"1.50 s"', b'"1.5 seconds"')) as playback:
        assert playback.finish().result.label == "1.50 s"


@pytest.mark.parametrize(
    ("state", "same", "other"),
    [
        ({(0, 1): "a"}, {(0, 1): "a"}, {(1, 0): "a"}),
        ({1: {0, 8}}, {1: {8, 0}}, {1: {0, 9}}),
        ({1, None}, {None, 1}, {2, None}),
        (deque([1]), deque([1]), deque([2])),
    ],
)
def test_any_container_in_a_component_has_a_checksum(state, same, other):
    sums = []
    for cells in (state, same, other):
        with World([], Options(), 0) as world:
            world.spawn(make_dataclass("Grid", ["cells"], slots=True)(cells))
            sums.append(checksum(world.components()))
    assert sums[0] == sums[1] != sums[2]


def test_a_torn_last_line_costs_only_that_line():
    data = stored("mines")
    for cut in range(data.index(b"\n"), len(data), 3):
        with saved(data[:cut]) as torn:
            assert (
                len([*torn.lines()]) == data[: cut + (data[cut - 1] != ord("]"))].count(b"\n") - 1
            )


def test_a_recording_as_an_editor_saves_it_reads_the_same():
    data = b"\xef\xbb\xbf\r\n" + stored("duel").replace(b"\n", b" \r\n\r\n")
    with played(data) as playback:
        assert playback.finish().result.outcome == "lost"


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data.decode().encode("utf-16"), "saved as UTF-16"),
        (lambda data: data.decode().encode("utf-16-le"), "saved as UTF-16"),
        (lambda data: b"", "not an arcade-ecs recording"),
        (lambda data: data.replace(b'"version":1', b'"version":4'), "format version 4"),
        (lambda data: data.replace(b'"game":"mines"', b'"game":"os:system"'), "unknown game"),
        (lambda data: data.replace(b'"width":9', b'"width":9999'), "from 1 to 255"),
        (lambda data: data.replace(b'"board":[]', b'"board":"/etc/passwd"'), "line 1 has '/'"),
        (lambda data: data.replace(b'["Open"]', b'["Finished"]'), "is damaged"),
        (lambda data: data + b"999999999999999 time\n", "limit of 7 days"),
        (lambda data: data + b"1 time\n", "back in time"),
        (lambda data: data + b"\n" * recording.LARGEST_BYTES, "limit of 64 MB"),
    ],
)
def test_bad_recordings_are_refused_by_cause(tmp_path, change, cause):
    (path := tmp_path / "bad.rec").write_bytes(change(stored("mines")))
    assert cause in refusal("replay", "--verify", path)


json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=4),
    max_leaves=6,
)


@st.composite
def mangled(draw):
    name = draw(st.sampled_from(sorted(GAMES)))
    lines = stored(name).splitlines()[:60]
    if draw(st.booleans()):  # With no checks to stop at, forged actions reach the view.
        lines = [line for line in lines if b" check " not in line and b" result " not in line]
    header, kind = (
        json.loads(lines[0]),
        draw(st.sampled_from(["option", "header", "action", "bytes"])),
    )
    if kind in ("option", "header"):
        part = header["options"] if kind == "option" else header
        part[draw(st.sampled_from([*part, "self"]))] = draw(json_values)
        lines[0] = json.dumps(header).encode()
    elif kind == "action":
        at = draw(st.sampled_from([n for n, line in enumerate(lines) if b" act " in line]))
        time, _, text = lines[at].split(b" ", 2)
        action = json.loads(text)
        action[draw(st.integers(1, len(action))) :] = draw(st.lists(json_values, max_size=3))
        lines[at] = time + b" act " + json.dumps(action).encode()
    else:
        at = draw(st.integers(0, len(lines) - 1))
        cut = draw(st.integers(0, len(lines[at])))
        lines[at] = lines[at][:cut] + draw(st.binary(max_size=6)) + lines[at][cut + 1 :]
    return b"\n".join(lines) + b"\n"


@settings(max_examples=8 * settings.default.max_examples)
@given(mangled() | st.binary(max_size=80))
def test_a_mangled_recording_is_refused_or_plays_and_draws_safely(data):
    with contextlib.suppress(BadInput, Disagreement), played(data) as playback:
        screen = picture(playback.recording.header.game, playback.finish())
        assert screen.replace("\n", "").isprintable()
