"""One tiny game for each kind of a server's list, and ways to play them and read the lists.

A key decides each result, so a test knows what every list must show.
"""

import asyncio
import re
from dataclasses import dataclass

from arcade_ecs import (
    Action,
    Control,
    Game,
    Kept,
    Number,
    Options,
    Outcome,
    Seats,
    SharedLists,
    Sharing,
    System,
    View,
    on,
)
from arcade_ecs.server.admin.channel import ask
from support import ENTER, UP

END = "\x1b[F"
WORST_ROUND = -5


class Score(Action, frozen=True):
    points: int


class Secure(Action, frozen=True):
    pass


class Tip(Action, frozen=True):
    pass


class Deal(Action, frozen=True):
    pass


@dataclass
class Table:
    purse: int = 0
    is_open: bool = False


class Tips(System):
    @on(Tip)
    def tip(self, _):
        self.world.assisted = True


class Tick(System):
    """Makes it a game against the clock, in which a pause matters."""

    def start(self):
        self.wake()

    def period(self):
        return 60_000 if self.world.now else 1

    def process(self):
        pass


class Finish(System):
    @on(Score)
    def score(self, action):
        self.world.finish([Outcome.WON] * self.world.seats, action.points, f"{action.points} pips")

    @on(Secure)
    def secure(self, _):
        self.world.secure([Outcome.WON] * self.world.seats, 9, "9 pips")


class WinRace(System):
    @on(Score)
    def score(self, _):
        self.world.finish(Outcome.LOST if self.world.seat else Outcome.WON)


class CoinOptions(Options):
    purse = Number(0, -(10**6), 10**6, ranked=True)


class TossCoins(System):
    def start(self):
        self.world.spawn(Table(self.options.purse))

    @on(Deal)
    def deal(self, _):
        if not self.world.one(Table).is_open:
            self.world.begin_round()
            self.world.one(Table).is_open = True

    @on(Score)
    def score(self, action):
        table = self.world.one(Table)
        if table.is_open:
            gain = action.points - 2
            table.is_open = False
            table.purse += gain
            self.world.finish_round(Outcome.WON if gain > 0 else Outcome.LOST, gain, f"{gain:+}")


class PlainView(View):
    controls = (
        *(Control(f"score-{points}", str(points), Score(points)) for points in (1, 2, 3)),
        Control("tip", "t", Tip()),
    )

    def state(self):
        return "decided" if self.world.result else "undecided"

    def draw(self, canvas):
        canvas.put(0, 0, f"[{self.state()}]")
        canvas.put(0, 1, "[helped]" if self.world.assisted else "")
        canvas.put(0, 2, "[ticking]" if self.world.now else "")


class DiceView(PlainView):
    controls = (*PlainView.controls, Control("secure", "9", Secure()))


class CoinView(PlainView):
    controls = (*PlainView.controls, Control("deal", "d", Deal()))

    def state(self):
        return "dealt" if self.at_stake() else "betting"

    def at_stake(self):
        return self.world.one(Table).is_open


SEATS = Seats(2, lambda names: {}, lambda world, seat, action: True)
GAMES = {
    "dice": Game(
        title="Dice",
        summary="By the best score, with a daily game.",
        systems=[Tips, Tick, Finish],
        view=DiceView,
        sharing=Sharing(),
    ),
    "coins": Game(
        title="Coins",
        summary="By the sum of the rounds: 1 loses one, and 3 wins one.",
        options=CoinOptions,
        systems=[Tips, TossCoins],
        view=CoinView,
        rounds=True,
        keeps=[
            Kept("purse", lambda world: world.one(Table).purse, lambda n: {"purse": n}, adds=True)
        ],
        shared_lists=SharedLists(
            ["standard"], total="{:+} in {}".format, least_rounds=2, worst_score=WORST_ROUND
        ),
    ),
    "tug": Game(
        title="Tug",
        summary="By the best score of a pair.",
        systems=[Tips, Finish],
        view=DiceView,
        timed=False,
        seats=SEATS,
        shared_lists=SharedLists(room_levels=["standard"], team=lambda details: ("one", "other")),
    ),
    "race": Game(
        title="Race",
        summary="By wins: whoever presses first.",
        systems=[Tips, WinRace],
        view=PlainView,
        timed=False,
        seats=SEATS,
    ),
}


async def admin(folder, command, *words):
    """Through the socket of the server that runs in that folder."""
    assert await asyncio.to_thread(ask, folder, command, list(words))


async def begin(door, name, words):
    """A game of dice. A first try at the daily game waits for a key."""
    friend = await door.join(name, words)
    await friend.see(lambda: "[ticking]" in friend.text or "enter start" in friend.text)
    if "[ticking]" not in friend.text:
        await friend.press(ENTER, "[ticking]")
    return friend


async def roll(door, name, points, way="plain", words="dice"):
    """One game of dice. The way is `plain`, `helped` or `paused`."""
    friend = await begin(door, name, words)
    if way == "helped":
        await friend.press("t", "[helped]")
    elif way == "paused":
        await friend.press("p", "PAUSED")
        await friend.press("p", lambda: "PAUSED" not in friend.text)
    await friend.press(str(points), "[decided]")
    await friend.quit()


async def toss(door, name, *rounds):
    """Each round is its keys after the deal, such as `t1`. One with no digit is left open."""
    friend = await door.join(name, "coins")
    await friend.see(lambda: "[betting]" in friend.text or "[dealt]" in friend.text)
    for keys in rounds:
        await friend.press("d", "[dealt]")
        if keys:
            await friend.press(keys, "[helped]" if keys == "t" else "[betting]")
    await friend.quit()


async def meet(door, game, first, second):
    host = await door.join(first, f"{game} --room attic", "Waiting")
    other = await door.join(second, f"{game} --room attic", "[undecided]")
    await host.see("[undecided]")
    return host, other


async def play_together(door, game, first, second, first_keys, second_keys=""):
    """The second player's keys come first. Only a tip makes sense there."""
    host, other = await meet(door, game, first, second)
    if second_keys:
        await other.press(second_keys, "[helped]")
    await host.press(first_keys, "[decided]")
    await host.quit()
    await other.quit()


async def from_menu(door, name, page, then):
    """By keys from the menu's end, since its first rows come and go."""
    friend = await door.join(name, see="Quit")
    rows_up = ["Quit", "Settings", "Scores", "Replays", "Top tens"].index(page)
    await friend.press(END + UP * rows_up + ENTER, then)
    return friend


async def settings_row(door, name, row, then):
    friend = await from_menu(door, name, "Settings", row)
    await friend.choose(row, then)
    return friend


async def rename(door, name, new_name):
    friend = await settings_row(door, name, "Your name", "cancel")
    await friend.press("\x7f" * 16 + new_name + ENTER, "Link another key")
    await friend.quit()


async def link(door, usual_key, other_key, is_asked):
    usual = await settings_row(door, usual_key, "Link another key", "ssh ... link")
    await usual.see("nobody.")
    code = re.search(r"ssh \.\.\. link (\S+)", usual.text)[1]
    other = await door.join(other_key, f"link {code}")
    if is_asked:
        await other.see("y or n")
        other.send("y")
    assert await other.exit_status() == 0, other.text
    await usual.quit()


async def top_tens(door, name="reader"):
    return await from_menu(door, name, "Top tens", "─ Top tens")


async def top_ten(door, game, name="reader"):
    friend = await top_tens(door, name)
    await friend.choose(f" {game}  ", f"{game} · ")
    return friend


async def day_lists(door, day, name="reader"):
    friend = await door.join(name, f"daily --date {day}", " lists")
    await friend.choose(" lists", lambda: "←→" not in friend.text)
    return friend


async def day_list(door, day, name="reader"):
    friend = await day_lists(door, day, name)
    await friend.choose(" dice  ", "dice · daily")
    return friend


async def month_list(door, day, name="reader"):
    friend = await door.join(name, f"daily --date {day}", " lists")
    row = "This month's list" if "This month's list" in friend.text else "The list of"
    await friend.choose(row, lambda: "←→" not in friend.text)
    return friend


def rows(door, friend):
    """The list that shows, with each row as `name, result` or `name, result, mark`."""
    keys = {key.get_fingerprint().rpartition(":")[2][:8] for key in door.keys.values()}
    found = []
    for line in re.findall(r" \d+\.  (.*?) *[│┃║]", friend.text):
        cells = [cell for cell in re.split(r"  +", line) if cell not in (*keys, "you")]
        found.append(", ".join(cell for cell in cells if not re.fullmatch(r"[\d-]{10}", cell)))
    return found


async def see_rows(door, friend, wanted):
    try:
        await friend.see(lambda: rows(door, friend) == wanted)
    except AssertionError as error:
        raise AssertionError(f"wanted {wanted}, and {error}") from None
