import pytest

from arcade_ecs import BadInput, Choice, Number, Options, Speed, Switch, load_game
from arcade_ecs.contract.game import StartOptions
from arcade_ecs.session.request import Request


class Sample(Options):
    size = Choice("small", ("small", "large"), "How big.", replaces=("lives",))
    lives = Number(3, 1, 9, "How many.")
    pace = Speed(100, "How fast.")
    mirror = Switch("Flip it.", ranked=True)
    bonus = Number(5, 0, 10)

    def preset(self):
        return {"lives": 5} if self.size == "large" else {}


@pytest.mark.parametrize(
    ("typed", "time_ms"),
    {
        "100": 100,
        "100ms": 100,
        "1s": 1000,
        "0.5s": 500,
        "0,5s": 500,
        "1 S": 1000,
        ".25s": 250,
    }.items(),
)
def test_times_are_read_as_people_type_them(typed, time_ms):
    assert Sample(pace=typed).pace == time_ms


@pytest.mark.parametrize(
    "typed", ["0", "0.5", "61s", "-5", "fast", "", "nan", "1e3", "1,000", "1m"]
)
def test_bad_times_are_refused_by_name(typed):
    with pytest.raises(BadInput, match=r"^pace: "):
        Sample(pace=typed)


def test_mistakes_get_the_nearest_valid_word():
    with pytest.raises(BadInput, match="did you mean 'large'"):
        Sample(size="lrage")
    with pytest.raises(BadInput, match="did you mean 'lives'"):
        Sample(lifes=2)


def test_a_preset_gives_way_to_a_chosen_value():
    assert Sample(size="LARGE").lives == 5
    assert Sample(size="large", lives=2).lives == 2


def test_only_the_usual_values_are_ranked():
    def unranked(**given):
        request = Request("sample", load_game("duel"))
        return request.header(Sample(**given), StartOptions()).unranked

    assert unranked(size="large", mirror=True, pace="100ms") == ()
    assert unranked(size="large", lives=3) == ("lives",)
    assert Sample(size="large").category() == "large"


def test_values_survive_a_round_trip_and_tuning_numbers_have_no_flag():
    options = Sample(size="large", pace="2s", mirror="on")
    assert Sample(**options.values()).values() == options.values()
    assert "bonus" in options.values()
    assert [option.flag for option in Sample.settable()] == ["size", "lives", "pace", "mirror"]


def test_choosing_a_level_drops_the_values_that_it_replaces():
    assert Sample.overlay({"lives": 1, "pace": 5}, {"size": "large"}) == {
        "pace": 5,
        "size": "large",
    }


def test_an_option_cannot_take_the_name_of_a_method():
    with pytest.raises(TypeError, match="cannot be named 'values'"):
        type("Bad", (Options,), {"values": Speed(1)})
