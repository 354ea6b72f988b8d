"""A champion may play on. The win stands, and it is one result."""

import pytest

from arcade_ecs import Outcome
from arcade_ecs.engine.events import Forfeit
from arcade_ecs.session.playback import Playback
from arcade_ecs.storage.recording import Recording
from arcade_siege import GAME, autopilot
from arcade_siege.components import Score, Wave
from arcade_siege.events import Choose, Retire
from sessions import begin, kill, new_arcade, play, resume
from sieges import clear_wave, end_wave


class Unretiring(autopilot.Autopilot):
    """It leaves the champion's offer to the test, and then does nothing more."""

    def process(self):
        self.park() if self.world.one(Score).champion else super().process()


@pytest.fixture
def champion(arcade):
    """A ranked game, at the offer to play on."""
    session = begin(arcade, "siege", difficulty="easy")
    session.world.add(Unretiring)
    session.world.run()
    return play(session, 1000)


def play_on(session, waves):
    for _ in range(waves):
        play(session, Choose(0), 100_000)
    return session.world.one(Score).points


def stored(arcade):
    arcade.time.advance(0)
    return [(row.outcome, row.score, row.ranked) for row in arcade.scores.rows()]


def test_whoever_outlasts_wave_20_is_champion_and_may_stop_there(calm):
    clear_wave(world := calm(wave=19))
    world.act(Retire())
    end_wave(world)
    assert (world.one(Wave).number, world.result) == (20, None)
    clear_wave(world)
    assert (world.result.outcome, world.over) == (Outcome.WON, False)
    world.act(Retire())
    assert (world.over, world.result_count, world.result.label) == (True, 1, "9,000, champion")


def test_a_champion_who_stops_has_one_result_with_its_code(arcade, champion):
    code = play(champion, Retire()).result_note(0, champion.world.result).code
    champion.close()
    assert len(stored(arcade)) == 1
    assert arcade.scores.rows()[0].code == code
    assert code


@pytest.mark.exhaustive
def test_a_champion_who_falls_later_has_one_win_with_the_higher_score(arcade, champion):
    won_with = champion.world.one(Score).points
    assert stored(arcade) == [("won", won_with, True)]
    points = play_on(champion, 10)
    assert (champion.world.over, points > won_with) == (True, True)
    wave = champion.world.one(Wave).number
    champion.close()
    assert stored(arcade) == [("won", points, True)]
    assert arcade.scores.rows()[0].label == f"{points:,}, champion, wave {wave}"
    playback = Playback(Recording(arcade.library.path_for(champion.header)), GAME)
    with playback.finish() as world:
        assert [result.score for result in world.results] == [points]


@pytest.mark.exhaustive
@pytest.mark.parametrize("leave", [kill, lambda s: s.close(), lambda s: s.close(abandoned=True)])
def test_the_win_stands_however_the_game_is_left(champion, leave):
    points = play_on(champion, 1)
    leave(play(champion, Choose(0), 3000))
    assert stored(new_arcade()) == [("won", points, True)]


@pytest.mark.exhaustive
def test_a_champion_who_quit_can_resume_and_still_has_one_result(arcade, champion):
    play(champion, Choose(0), 3000).close()
    points = play_on(session := resume(arcade), 10)
    session.close()
    assert stored(arcade) == [("won", points, True)]


@pytest.mark.exhaustive
def test_a_score_that_counts_for_less_does_not_replace_the_win(arcade, champion):
    won_with = champion.world.one(Score).points
    champion.mark("paused")
    points = play_on(champion, 1)
    champion.close()
    assert stored(arcade) == [("won", won_with, True), ("won", points, False)]
    assert arcade.scores.rows()[0].listed


def test_a_forfeit_leaves_the_win_alone(calm):
    end_wave(world := calm(wave=20))
    world.act(Forfeit())
    assert (world.over, [result.outcome for result in world.results]) == (True, [Outcome.WON])
