"""xterm.js sends the repeats of a key with text as presses."""

import pytest

from arcade_ecs import Action, Control, Game, System, View, on
from arcade_ecs.testing import Pilot
from arcade_ecs.testing.pilot import hosted

RELEASES = "\x1b[?31u"
PRESS = "\x1b[104;;104u"
RELEASE = "\x1b[104;1:3u"
REPEAT = "\x1b[104;1:2;104u"
OTHER_KEY = "\x1b[120;;120u"
PAUSE = None


class Hit(Action, frozen=True):
    pass


class Hits(System):
    count = 0

    @on(Hit)
    def hit(self, _):
        Hits.count += 1


class Screen(View):
    controls = [Control("hit", "h", Hit(), repeats=False)]

    def draw(self, canvas):
        canvas.put(0, 0, "table")


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize(
    ("sent", "hits"),
    [
        pytest.param([RELEASES, PRESS * 16, RELEASE], 1, id="held"),
        pytest.param([RELEASES, (PRESS + RELEASE) * 3], 3, id="tapped"),
        pytest.param([PRESS * 3], 3, id="no releases are reported"),
        pytest.param([RELEASES, "hhh"], 3, id="plain text"),
        pytest.param([RELEASES, "\x1b[0;;104u" * 3], 3, id="an input method"),
        pytest.param([RELEASES, PRESS, PAUSE, PRESS], 2, id="lost release, then a pause"),
        pytest.param([RELEASES, PRESS, OTHER_KEY, PRESS], 2, id="lost release, then a key"),
        pytest.param([RELEASES, PRESS, "\x1b[I", PRESS], 2, id="lost release, then the focus"),
        pytest.param([RELEASES, PRESS, REPEAT, PRESS], 2, id="a terminal that marks repeats"),
    ],
)
async def test_a_second_press_with_no_release_between_is_a_repeat(monkeypatch, sent, hits):
    monkeypatch.setattr(Hits, "count", 0)
    game = Game(title="Hits", summary="Hit.", systems=[Hits], view=Screen)
    async with hosted(game, (80, 24), None, {}) as host:
        for text in sent:
            if text is PAUSE:
                await Pilot(host).wait(2500)
            else:
                host.app.receive(text)
        assert Hits.count == hits
