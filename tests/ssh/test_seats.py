"""In a room, each seat has its own result, help, steering and held keys."""

from dataclasses import dataclass, replace

import pytest

from arcade_cards.duel.events import AskForTip, Hit, NextRound, Stand
from arcade_ecs import (
    STEERING,
    Action,
    Control,
    Game,
    Hold,
    Nudge,
    Outcome,
    Release,
    Seats,
    Slider,
    Steer,
    System,
    View,
    on,
)
from friends import serving
from sessions import begin, play
from virtual_server import VirtualServer

WON, LOST = Outcome.WON, Outcome.LOST
NAMES = ["ann", "bob", "cy", "di"]


@dataclass
class Runner(Slider):
    pass


class Win(Action, frozen=True):
    """For the seat that acts, and for every so many after and before it."""

    every: int = 99


class Ask(Action, frozen=True):
    pass


class FinishForFirst(Action, frozen=True):
    """With one outcome, as a game that knows only the first seat gives it."""

    outcome: Outcome


class Run(Steer):
    kind, signs = Runner, {"left": -1, "right": 1}

    def start(self):
        for _ in range(self.world.seats):
            self.world.spawn(Runner(50, 50, 100))

    def period(self):
        return 100


class Judge(System):
    @on(Win)
    def win(self, win):
        seats = range(self.world.seats)
        outcomes = [LOST if (seat - self.world.seat) % win.every else WON for seat in seats]
        self.world.finish(outcomes, [70 + seat for seat in seats])

    @on(Ask)
    def ask(self, _):
        self.world.assisted = True

    @on(FinishForFirst)
    def finish(self, action):
        self.world.finish(action.outcome, 7)


class Track(View):
    controls = (*STEERING, Control("win", "w", Win()), Control("ask", "a", Ask()))

    def draw(self, canvas):
        canvas.put(0, 0, f"seat {self.seat}")


def cells(world):
    return [runner.cell for _, runner in world.query(Runner)]


def race(count, may_act=lambda world, seat, action: True):
    game = Game(title="Race", summary="Run.", systems=(Run, Judge), view=Track, facts=cells)
    return {"race": replace(game, seats=Seats(count, lambda names: {}, may_act))}


def stored(host, members):
    return [(r.outcome, r.score, r.ranked) for member in members for r in host.rows(member)]


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize(
    ("action", "seat", "expected"),
    [
        (Win(), 1, [("lost", 70), ("won", 71)]),
        (Win(), 2, [("lost", 70), ("lost", 71), ("won", 72)]),
        (Win(2), 3, [("lost", 70), ("won", 71), ("lost", 72), ("won", 73)]),
        (FinishForFirst(LOST), 1, [("lost", 7), ("won", None)]),
        (FinishForFirst(WON), 0, [("won", 7), ("lost", None), ("lost", None)]),
        (FinishForFirst(LOST), 2, [("lost", 7), ("draw", None), ("draw", None)]),
    ],
)
def test_each_seat_stores_its_own_result_and_its_recording_agrees(tmp_path, action, seat, expected):
    with VirtualServer(tmp_path, race(len(expected))) as host:
        room, members = host.meet("race", NAMES[: len(expected)])
        room.act(members[seat], action)
        assert stored(host, members) == [(*result, True) for result in expected]
        room.end()
        host.wait_for_recordings(room)
        for member in members:
            for path in list(member.arcade.folders.data.glob("scores.*")):
                path.unlink()
            (entry,) = member.arcade.library.entries()
            member.arcade.playback(entry.path).finish().close()
        assert stored(host, members) == [(*result, True) for result in expected]


def test_a_seat_that_was_away_gets_its_result_when_the_room_ends(tmp_path):
    with VirtualServer(tmp_path, race(3)) as host:
        room, members = host.meet("race", NAMES[:3])
        room.act(members[1], Ask())
        room.stand(members[2])
        room.session.unpause()
        room.act(members[0], Win(2))
        room.end()
        host.wait_for_recordings(room)
        assert stored(host, members) == [("won", 70, True), ("lost", 71, False), ("won", 72, True)]


@pytest.mark.parametrize("count", [2, 3])
def test_help_unranks_only_the_seat_that_took_it(tmp_path, count):
    with VirtualServer(tmp_path, race(count)) as host:
        room, members = host.meet("race", NAMES[:count])
        room.act(members[1], Ask())
        room.act(members[0], Win())
        assert [ranked for *_, ranked in stored(host, members)] == [True, False, True][:count]


def test_the_losers_tip_leaves_the_winners_round_ranked(tmp_path):
    with VirtualServer(tmp_path) as host:
        room, (ann, bob) = host.meet("duel", NAMES[:2])
        for member, action in ((ann, Hit()), (bob, AskForTip()), (bob, Stand()), (ann, Stand())):
            room.act(member, action)
            host.time.advance(1)
        assert stored(host, [ann, bob]) == [("won", None, True), ("lost", None, False)]


@pytest.mark.parametrize("count", [2, 3])
def test_each_seat_steers_its_own_and_lets_go_of_its_own_keys(tmp_path, count):
    with VirtualServer(tmp_path, race(count)) as host:
        room, members = host.meet("race", NAMES[:count])
        room.act(members[1], Nudge("left"))
        host.time.advance(1)
        assert cells(world := room.session.world) == [50, 49, 50][:count]
        for member in members:
            room.act(member, Hold("right"))
        host.time.advance(0.5)
        room.act(members[0], Release("right"))
        before = cells(world)
        host.time.advance(1)
        assert [a - b for a, b in zip(cells(world), before, strict=True)] == [0, 10, 10][:count]


@pytest.mark.parametrize("is_timed", [True, False])
def test_the_keys_of_a_seat_that_leaves_are_let_go(tmp_path, is_timed):
    with VirtualServer(tmp_path, {"race": replace(race(2)["race"], timed=is_timed)}) as host:
        room, (_, bob) = host.meet("race", NAMES[:2])
        room.act(bob, Hold("right"))
        host.time.advance(0.5)
        room.stand(bob)
        before = cells(room.session.world)
        room.sit(bob)
        host.time.advance(1)
        assert cells(room.session.world) == before != [50, 50]


def test_the_keys_of_a_visit_that_hangs_are_let_go_when_another_takes_its_seat(tmp_path):
    with VirtualServer(tmp_path, race(2)) as host:
        room, (_, hanging) = host.meet("race", NAMES[:2])
        room.act(hanging, Hold("right"))
        host.time.advance(0.5)
        room.sit(host.admit("bob"))
        room.act(hanging, Release("right"))
        before = cells(room.session.world)
        host.time.advance(1)
        assert cells(room.session.world) == before != [50, 50]


def test_a_key_is_let_go_though_its_seat_may_no_longer_act(tmp_path):
    with VirtualServer(tmp_path, race(2, lambda world, seat, action: world.now < 200)) as host:
        room, (_, bob) = host.meet("race", NAMES[:2])
        room.act(bob, Hold("right"))
        host.time.advance(0.5)
        room.act(bob, Release("right"))
        before = cells(room.session.world)
        host.time.advance(1)
        assert cells(room.session.world) == before != [50, 50]


@pytest.mark.exhaustive
async def test_each_screen_shows_its_own_result_and_its_own_mark(tmp_path):
    async with serving(tmp_path, games=race(3)) as door:
        ann, bob = [await door.join(name, "race --room a", "Waiting") for name in NAMES[:2]]
        cy = await door.join("cy", "race --room a", "seat 2")
        await cy.press("a", "unranked")
        await bob.see("seat 1")
        await bob.press("w", "YOU WIN")
        await bob.see("71 points")
        for friend, score in ((ann, "70 points"), (cy, "72 points")):
            await friend.see(score)
            assert "GAME OVER" in friend.text
        assert ["unranked" in friend.text for friend in (ann, bob, cy)] == [False, False, True]


def test_a_room_whose_recording_is_full_is_lost_for_all(tmp_path):
    with VirtualServer(tmp_path, race(2), recording_bytes=4000) as host:
        room, members = host.meet("race", NAMES[:2])
        first = room.session
        for _ in range(400):
            if not first.world.over:
                room.act(members[1], Nudge("up"))
        assert stored(host, members) == [("lost", None, True)] * 2
        for member in members:
            assert any("ended as a loss" in told for told in member.arcade.notices.unread)


def test_a_spent_room_gives_way_to_a_new_game_between_rounds(tmp_path):
    with VirtualServer(tmp_path, recording_bytes=4000) as host:
        room, members = host.meet("duel", NAMES[:2])
        first = room.session
        for step in range(400):
            if room.session is first:
                room.act(members[step % 2], (NextRound(), Stand(), Stand())[step % 3])
                host.time.advance(0.5)
        assert room.session is not first
        for member in members:
            assert [row.outcome for row in host.rows(member)] == ["draw"] * first.world.result_count
            assert any("here is a new one" in told for told in member.arcade.notices.unread)


def test_changed_speeds_enter_no_top_ten(tmp_path):
    with VirtualServer(tmp_path) as host:
        ann = host.admit("ann")
        for speeds in ({"missile_speed": 5}, {}):
            (game := begin(ann.arcade, "missiles", **speeds)).world.run(results=1)
            play(game, 0).close()
        ann.on_result()
        own, usual = host.rows(ann)
        assert (own.ranked, [*host.server.top_tens.levels()]) == (True, [("missiles", usual.level)])
    with VirtualServer(tmp_path) as host:
        assert [*host.server.top_tens.levels()] == [("missiles", usual.level)]
