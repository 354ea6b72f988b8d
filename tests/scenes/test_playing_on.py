"""A daily game that has its win and still goes on, as a champion's does in Siege."""

from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import timedelta

import pytest

from arcade_ecs import (
    Action,
    BadInput,
    Control,
    Game,
    Kept,
    Medal,
    Outcome,
    Sharing,
    System,
    View,
    on,
)
from arcade_ecs.assembly import ArcadeRoutes, new_policy
from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.session import opening, spoilers
from arcade_ecs.session.request import Request
from arcade_ecs.sharing import days
from arcade_ecs.sharing.policy import mark_daily_seen
from arcade_ecs.sharing.ready import start
from arcade_ecs.sharing.shared_games import SharedGames
from arcade_ecs.storage.folders import Folders
from arcade_ecs.terminal.hosts.headless import HeadlessHost
from arcade_ecs.testing import Pilot
from sessions import arcade_in, cut_before, daily, kill, play, rows
from virtual_server import VirtualServer

pytestmark = pytest.mark.usefixtures("calendar")


class Climb(Action, frozen=True):
    stops: bool = False


class Rest(Action, frozen=True):
    pass


class ClimbOn(System):
    @on(Rest)
    def rest(self, _):
        pass

    @on(Climb)
    def climb(self, action):
        end = self.world.finish if action.stops else self.world.secure
        end(Outcome.WON, score=10 + (self.world.result.score if self.world.result else 0))


class ClimbView(View):
    controls = (Control("climb", "space", Climb()), Control("stop", "s", Climb(stops=True)))

    def draw(self, canvas):
        canvas.put(0, 0, "Climbing")


MEDALS = (
    Medal("Low", "climb 10", lambda played: played.score >= 10),
    Medal("High", "climb 20", lambda played: played.score >= 20),
)
GAME = Game(
    title="Climb",
    summary="Up.",
    systems=[ClimbOn],
    view=ClimbView,
    sharing=Sharing(),
    medals=MEDALS,
)
CATALOGUE = Catalogue({"climb": GAME})


@pytest.fixture
def arcade(tmp_path):
    return arcade_in(tmp_path, catalogue=CATALOGUE)


@asynccontextmanager
async def todays_game(folder, day, catalogue=CATALOGUE):
    host = HeadlessHost(
        Folders.within(folder), (80, 24), catalogue, policy=new_policy(), routes=ArcadeRoutes
    )
    async with host.running(None) as app:
        start(app, SharedGames(app.arcade).daily("climb", day))
        await (pilot := Pilot(host)).wait(200)
        if "Ready" in pilot.text:
            await pilot.press("enter")
            await pilot.wait(200)
        yield pilot, app


@pytest.mark.parametrize("leave", [kill, lambda session: session.close()])
def test_a_winner_who_leaves_goes_on_with_the_same_try(arcade, leave):
    leave(first := play(daily(arcade, "climb"), Climb(), *[Rest(), 100] * 200))
    today = SharedGames(arcade).day()
    assert (today.streak, "Climb" in today.to_play) == (1, False)
    again = daily(arcade, "climb")
    assert again.header.id == first.header.id
    play(again, Climb(stops=True)).close()
    assert [(row.score, row.ranked) for row in rows(arcade)] == [(20, True)]
    assert daily(arcade, "climb").counts().why == "practice"


def test_a_winner_cannot_practise_the_rest_in_a_second_window(arcade):
    play(daily(arcade, "climb"), Climb())
    arcade.time.advance(0)
    with pytest.raises(BadInput, match="open in another window"):
        daily(arcade, "climb")


def test_a_try_with_a_stored_result_does_not_go_on_from_before_it(arcade):
    (first := play(daily(arcade, "climb"), Climb(stops=True))).close()
    assert len(rows(arcade)) == 1
    cut_before(arcade.library.path_for(first.header), b" act ")
    assert daily(arcade, "climb").counts().why == "practice"


async def test_a_winner_is_not_told_that_a_new_game_is_a_loss(tmp_path, calendar):
    async with todays_game(tmp_path, calendar.today) as (pilot, _):
        await pilot.press("space", "r")
        assert "End today's try? Your result stands" in pilot.text


@pytest.mark.parametrize("keys", [("space", "space"), ("space", "s")])
async def test_a_winner_who_quits_is_given_the_latest_result(tmp_path, calendar, keys):
    async with todays_game(tmp_path, calendar.today) as (pilot, app):
        for key in keys:
            await pilot.press(key)
            await pilot.wait(200)
    assert any("Climb · daily 2027-03-10\n20 points" in text for text in app.arcade.notices.unread)


async def test_each_medal_of_a_winner_who_plays_on_is_announced_once(tmp_path, calendar):
    notices = []
    async with todays_game(tmp_path, calendar.today) as (pilot, app):
        for _ in range(3):
            await pilot.press("space")
            await pilot.wait(200)
            notices.append(app.notice)
            await pilot.wait(10_000)
    assert notices == ["★ New medal: Low (climb 10)", "★ New medal: High (climb 20)", ""]


def test_a_winner_who_leaves_has_a_code(arcade):
    play(daily(arcade, "climb"), Climb()).close()
    assert rows(arcade)[0].code


def test_a_server_lists_each_raised_score_and_hides_others_games_until_the_try_ends(tmp_path):
    with VirtualServer(tmp_path, {"climb": GAME}) as host:
        ann, lists, found = host.admit("ann"), host.server.top_tens.dailies, []
        ann.show(session := daily(ann.arcade, "climb"))
        for action in (Climb(), Climb(), Climb(stops=True)):
            play(session, action).catch_up()
            host.settled(ann)
            found.append(
                (lists.today()["climb"][0].feat, not lists.why_hidden(ann.identity, session.header))
            )
        assert found == [("10 points", False), ("20 points", False), ("30 points", True)]
        assert "ssh -t HOST challenge " in SharedGames(ann.arcade).day().share("climb")


@pytest.mark.parametrize("ending", [(Outcome.LOST, 50), (Outcome.WON, 5)])
def test_a_secured_result_stands_whatever_follows(ending):
    with GAME.start() as world:
        world.act(Climb())
        assert GAME.view(world).at_stake()
        world.finish(*ending)
        assert [(result.outcome, result.score) for result in world.results] == [(Outcome.WON, 10)]
        assert world.result == world.results[0]


def test_a_kept_value_follows_a_winner_who_plays_on(tmp_path):
    height = Kept("height", lambda w: w.result.score if w.result else 0, lambda *_: {}, adds=True)
    arcade = arcade_in(tmp_path, catalogue=Catalogue({"climb": replace(GAME, keeps=[height])}))
    session = opening.new(arcade, Request("climb", arcade.catalogue.load("climb")))
    play(session, Climb(), Climb(), Climb(stops=True)).close()
    assert arcade.scores.kept()["climb"]["height"] == 30


def test_a_winner_is_warned_of_losing_only_the_rest_of_their_try(arcade, tmp_path):
    friends = play(daily(arcade_in(tmp_path / "friend", catalogue=CATALOGUE), "climb"), Climb())
    assert spoilers.by_watching(arcade, friends.header).words == "today's try"
    own = play(daily(arcade, "climb"), Climb())
    own.close()
    assert spoilers.by_watching(arcade, friends.header).words == "the rest of today's try"
    assert spoilers.by_forking(arcade, own.header).words == "the rest of today's try"


class Retire(Action, frozen=True):
    pass


class ClimbOrRetire(ClimbOn):
    @on(Retire)
    def retire(self, _):
        self.world.finish(Outcome.WON, score=self.world.result.score)


class RetiringView(ClimbView):
    controls = (*ClimbView.controls, Control("retire", "x", Retire()))


RETIRING = replace(
    GAME, systems=[ClimbOrRetire], view=RetiringView, details=lambda world: {"over": world.over}
)


async def test_a_win_is_shown_and_copied_as_ranked_if_the_unranked_rest_adds_nothing(
    tmp_path, calendar
):
    catalogue = Catalogue({"climb": RETIRING})
    arcade = arcade_in(tmp_path, catalogue=catalogue)
    (won := play(daily(arcade, "climb"), Climb())).close()
    (win,) = rows(arcade)
    mark_daily_seen(arcade.library, "climb", won.header.seed)
    async with todays_game(tmp_path, calendar.today, catalogue) as (pilot, app):
        assert "unranked" in pilot.text
        await pilot.press("p", "x")
        await pilot.wait(2000)
        printed = app.routes.features.copier().to_print
        texts = [pilot.text, *printed.values()]
        await pilot.press("c")
        texts += printed.values()
    assert [text for text in texts if "unranked" in text] == []
    assert all(win.code in text for text in texts[1:])
    assert len(texts) == 3
    assert [(row.ranked, row.code, row.details) for row in rows(arcade)] == [
        (True, win.code, {"over": True})
    ]


@pytest.mark.parametrize("was_seen", [False, True])
def test_a_try_that_was_seen_beforehand_earns_no_medal(tmp_path, calendar, was_seen):
    game = replace(GAME, medals=[replace(MEDALS[0], practice=True)])
    arcade = arcade_in(tmp_path, catalogue=Catalogue({"climb": game}))
    if was_seen:
        mark_daily_seen(arcade.library, "climb", days.seed_of("climb", calendar.today, b""))
    (session := play(daily(arcade, "climb"), Climb(stops=True))).close()
    assert len(rows(arcade)) == 1
    placing = arcade.scores.placing(session.header, 0, game, is_over=True)
    assert bool(placing.new_medals) != was_seen


async def test_practice_of_another_day_is_not_set_against_todays_score(tmp_path, calendar):
    arcade = arcade_in(tmp_path, catalogue=CATALOGUE)
    play(daily(arcade, "climb"), Climb(), Climb(), Climb(stops=True)).close()
    assert [row.score for row in rows(arcade)] == [30]
    async with todays_game(tmp_path, calendar.today - timedelta(1)) as (pilot, _):
        await pilot.press("s")
        await pilot.wait(2000)
        await pilot.press("i")
        assert "unranked: practice" in pilot.text
        assert "30 points" not in pilot.text


async def test_a_winners_better_score_after_a_servers_pause_is_copied_as_unranked(
    arcade, tmp_path, calendar
):
    paused = play(daily(arcade, "climb"), Climb())
    paused.mark("paused")
    paused.close()
    async with todays_game(tmp_path, calendar.today) as (pilot, app):
        await pilot.press("p", "s")
        await pilot.wait(2000)
        assert "Your ranked score stays 10 points" in pilot.text
        printed = app.routes.features.copier().to_print
        texts = list(printed.values())
        await pilot.press("c")
        texts += printed.values()
    assert ["unranked\n20 points" in text for text in texts] == [True, True]
    assert [(row.score, row.ranked) for row in rows(arcade)] == [(10, True), (20, False)]
