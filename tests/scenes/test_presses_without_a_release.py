"""Even a terminal that reports releases sends none after a click or an input method's text."""

import pytest

from arcade_ecs import Action, Control, Game, System, View, on
from arcade_ecs.testing import play

REPORTS_RELEASES = "\x1b[?31u"


class Lamp(Action, frozen=True):
    is_on: bool


class Tap(Action, frozen=True):
    pass


class Switch(System):
    def start(self):
        self.world.spawn(Lamp(is_on=False))

    @on(Lamp)
    def switch(self, lamp):
        [(entity, _)] = self.world.query(Lamp)
        self.world.despawn(entity)
        self.world.spawn(lamp)

    @on(Tap)
    def tap(self, _):
        pass


class Screen(View):
    controls = (
        Control("shine", "s", Lamp(is_on=True), release=Lamp(is_on=False)),
        Control("charge", "c", Tap(), held=(Lamp(is_on=True), Lamp(is_on=False))),
    )
    frames = 0

    def draw(self, canvas):
        Screen.frames += 1
        canvas.put(0, 0, "lit" if self.world.one(Lamp).is_on else "dark")


GAME = Game(title="Torch", summary="Shines.", systems=[Switch], view=Screen)


async def lamp_after(pilot, text):
    pilot._host.app.receive(REPORTS_RELEASES + text)
    await pilot.wait(2000)
    return pilot.world.one(Lamp).is_on


@pytest.mark.parametrize("key", "sc")
async def test_a_key_whose_release_will_come_stays_down(key):
    async with play(GAME) as pilot:
        assert await lamp_after(pilot, f"\x1b[{ord(key)}u")
        assert not await lamp_after(pilot, f"\x1b[{ord(key)};1:3u")


@pytest.mark.parametrize("text", ["s", "c", "\x1b[0;;115u", "\x1b[0;;99u"])
async def test_text_that_came_with_no_key_does_not_stay_down(text):
    async with play(GAME) as pilot:
        assert not await lamp_after(pilot, text)
        assert pilot.world.steps


@pytest.mark.parametrize("hint", ["shine", "charge"])
async def test_a_click_on_a_hint_does_not_stay_down(hint):
    async with play(GAME) as pilot:
        await lamp_after(pilot, "")
        await pilot.click(*pilot.find(hint))
        assert not await lamp_after(pilot, "")
        assert pilot.world.steps


async def test_a_key_that_goes_down_draws_one_frame():
    async with play(GAME) as pilot:
        await pilot.wait(1000)
        before = Screen.frames
        pilot._host.app.receive("s")
        assert Screen.frames == before + 1
