"""A seeded random user. It finds its way by what each screen offers, and knows no list of pages."""

import re
from collections import Counter, deque
from datetime import UTC, datetime, timedelta
from functools import partial
from random import Random

from arcade_ecs.engine.guard import Guard
from support import DOWN, ENTER, ESC, LEFT, RIGHT, UP, click
from walk_stored import Stored, Told, check_change, differ

LONGEST_STEP_S = 20
"""Of processor time. On virtual time a solver works within the step."""
URGENT_TRIES = 25
"""A page may be gone, so the user does not look for it for ever."""
STEPS_BETWEEN_CODES = 70
"""What a link code leads to depends on who types it, so the user fetches one again and again."""
USUAL_SIZE = (80, 24)
WIDE_SIZE = (160, 24)
"""All of a page's hints fit here."""
ODD_SIZES = [(1, 1), (4, 24), (80, 1), (2, 3), (7, 7), (24, 12)]
"""Each page is drawn at these when it is first found."""
KEYS = [ENTER, ENTER, ENTER, ESC, UP, DOWN, DOWN, LEFT, RIGHT, "\t", "\x7f", "\x1b[H", "\x1b[F"]
KEYS += ["\x1b[3~", "\x1b[6~", "\x1b[1;2C", "\x15", "\x0c", "é", "я", "中"]
KEYS += [*" abcdefghijklmnoprstuvwxyz0123456789+-,.?"]
WORDS = ["0", "3", "12", "500", "-1", "1e9", "50ms", "ann", "hard", "9x9", " ", "é中", "../x"]
PASTES = [*WORDS, "TSSA-W0QJ-6ZK0-Z7W1-6Z58", "\x1b[2J\x07", "a\r\nb", "x" * 3000, "😀" * 30]
SETTINGS = [
    'theme = "dark"',
    "# a note by hand",
    '[not-installed]\nlevel = "own" # by hand',
    '[missiles]\ndifficulty = "hard"',
    '[Mines]\nlevel = "beginner"',
    "[blackjack]\ndecks = 6",
    '[keys]\nmute = "ctrl-n"',
    'theme = "no such theme"',
    "[mines\nbroken",
]


class Calendar:
    """The wall clock, which goes with virtual time and can be put forward."""

    def __init__(self, time):
        self._time = time
        self._at_zero = datetime(2027, 3, 30, 12, tzinfo=UTC)

    def now(self):
        return self._at_zero + timedelta(seconds=self._time.now)

    def go_to_the_last_second_of_the_day(self):
        now = self.now()
        self._at_zero += now.replace(hour=23, minute=59, second=59) - now


class Map:
    """What the user has learnt: what each page offers, and where that has led.

    A page is a tuple that begins with its kind, such as `("GameForm", "Siege")`.
    """

    def __init__(self):
        self.pages = {}
        """The offers that each page had when it was last seen."""
        self._tried = set()
        self._urgent = {}
        """Offers to take up at once, with the tries that are left to get to each."""
        self._leads_to = {}
        self._boredom = Counter()
        """For each kind of page, the tries since one led to a new kind."""

    def try_again(self, offer):
        """Something has changed, so the pages with this offer are worth a visit at once."""
        ways = [(page, offer) for page, offers in self.pages.items() if offer in offers]
        self._urgent |= dict.fromkeys(ways, URGENT_TRIES)

    def offers_leading_to(self, page):
        return [offer for (start, offer), end in self._leads_to.items() if start != end == page]

    def note_way(self, page, offer, reached):
        if reached and reached[0] not in self._boredom:
            self._boredom[page[0]] = 0
            self._boredom[reached[0]] = 0
        elif (page, offer) not in self._tried:
            self._boredom[page[0]] += 1
        self._tried |= {(page, offer), (page[0], offer), offer}
        self._urgent.pop((page, offer), None)
        self._urgent = {way: tries - 1 for way, tries in self._urgent.items() if tries}
        self._leads_to[page, offer] = reached

    def best_offer(self, start, luck):
        """The first step towards the least boring page that has something untried."""
        goals = []
        seen = {start}
        queue = deque([(start, None, 0)])
        while queue:
            page, first, distance = queue.popleft()
            offers = list(self.pages.get(page, ()))
            luck.shuffle(offers)
            for offer in offers:
                reached = self._leads_to.get((page, offer), page)
                if (page, offer) in self._urgent:
                    goals.append((distance - 10, luck.random(), first or offer))
                elif (page, offer) not in self._tried:
                    is_familiar = (page[0], offer) in self._tried
                    is_new_anywhere = offer not in self._tried
                    cost = self._boredom[page[0]] + 4 * distance
                    cost += 30 * is_familiar - 15 * is_new_anywhere
                    goals.append((cost, luck.random(), first or offer))
                elif reached not in seen:
                    seen.add(reached)
                    queue.append((reached, first or offer, distance + 1))
        if not goals:  # All has been tried, and things have changed since.
            self._tried.clear()
            return luck.choice(list(self.pages[start]))
        return min(goals)[2]


class RandomUser:
    """Takes turns at several windows, which share one time."""

    WEIGHTS = {
        "explore": 80,
        "press_a_key": 12,
        "type_a_word": 2,
        "paste": 1,
        "click_anywhere": 3,
        "turn_the_wheel": 1,
        "resize": 1,
        "look_away": 1,
        "wait": 4,
        "cross_midnight": 1,
        "edit_the_settings": 1,
    }

    def __init__(self, windows, calendar, seed, odd_sizes=ODD_SIZES):
        self.kinds_taken = Counter()
        self._windows = windows
        self._window = windows[0]
        self._calendar = calendar
        self._luck = Random(seed)
        self._odd_sizes = odd_sizes
        self._map = Map()
        self._trail = deque(maxlen=25)
        self._stored = {}
        self._hinted_keys = {}
        self._codes = {}
        self._page_with_a_code = None

    @property
    def scenes_seen(self):
        return set().union(*(window.scenes_seen for window in self._windows))

    async def step(self):
        luck = self._luck
        if luck.random() < (0.1 if self._window.shows_a_game else 0.005):  # Others can watch it.
            self._go_to(luck.choice(self._windows))
        if self._page_with_a_code and self.kinds_taken.total() % STEPS_BETWEEN_CODES == 0:
            for offer in self._map.offers_leading_to(self._page_with_a_code):
                self._map.try_again(offer)
        [kind] = luck.choices(list(self.WEIGHTS), list(self.WEIGHTS.values()))
        try:
            with Guard(LONGEST_STEP_S):
                await (getattr(self, kind)() if self._window.is_open else self._open())
        except Exception as error:
            error.add_note("The last steps:\n" + "\n".join(map(str, self._trail)))
            error.add_note(self._window.text)
            raise
        self.kinds_taken[kind] += 1

    def _go_to(self, window):
        if window is not self._window:
            self._map.try_again("see what friends do")
            if self._window in self._codes:
                self._map.try_again("a friend's code")
        self._window = window

    async def leave(self):
        for window in self._windows:
            self._window = window
            await self._send("\x03")

    # Each act is checked against what is stored

    async def _act(self, description, act):
        window = self._window
        self._trail.append((window.page if window.is_open else None, description))
        before = window.snapshot()
        was_asked = window.is_asking
        was_playing = any(one.shows_a_game for one in self._windows)
        await act
        for other in self._windows:
            if other is not window:
                await other.settle()
        was_playing |= any(one.shows_a_game for one in self._windows)
        for folder in {one.folder for one in self._windows if one.folder}:
            old = self._stored.get(folder)
            new = self._stored[folder] = Stored(folder, old)
            if old and differ(old, new):
                if old.settings != new.settings and window.is_open:
                    await window.resize(*USUAL_SIZE)  # A tiny window has no room to say it.
                check_change(old, new, Told(before, window.snapshot(), was_asked, was_playing))

    async def _send(self, text):
        if self._window.is_open:
            await self._act(text[:40], self._window.send(text))

    async def _resize(self, size):
        if self._window.is_open:
            await self._act(size, self._window.resize(*size))

    async def _open(self):
        await self._act("open", self._window.open(self._luck))
        if not self._window.is_open:  # The settings may be at fault, as a message has said.
            self._write_settings("")

    # The kinds of step

    async def explore(self):
        """Take up something that the screen offers, and that may lead to a new page."""
        window = self._window
        if window.size != USUAL_SIZE:
            await self._resize(USUAL_SIZE)
        page = window.page
        if page[0] == "Help":  # Every page has one, and it leads nowhere.
            page = page[:1]
        if self._sees_a_new_link_code():
            self._go_to(self._luck.choice([one for one in self._windows if one is not window]))
            return
        if page not in self._hinted_keys:
            await self._look_at_a_new_page(page)
            return
        offers = self._map.pages[page] = self._offers(page)
        offer = self._map.best_offer(page, self._luck)
        await offers[offer]()
        if not window.is_open:
            await self._open()
        self._map.note_way(page, offer, window.page if window.is_open else None)

    async def _look_at_a_new_page(self, page):
        await self._resize(WIDE_SIZE)
        keys = {key for _, key, *_ in self._window.buttons() if len(key) == 1}
        self._hinted_keys[page] = sorted(keys)
        for size in [*self._odd_sizes, USUAL_SIZE]:
            await self._resize(size)

    def _offers(self, page):
        texts = {"escape": ESC, "last row": "\x1b[F", "enter": ENTER}
        for words, key, column, line in self._window.buttons():
            label = key if len(key) == 1 else re.sub(r"[^a-zA-Z◂]+", " ", words).strip()[:14]
            texts.setdefault(label, click(line, column))
        texts = {key: key for key in self._hinted_keys[page]} | texts
        if self._window.takes_text:
            codes = [code for window, code in self._codes.items() if window is not self._window]
            texts["a friend's code"] = f"\x1b[200~{''.join(codes[-1:])}\x1b[201~{ENTER}"
        friends = [window.name for window in self._windows if window is not self._window]
        about_friends = [label for label in texts if set(friends) & set(label.split())]
        if about_friends:
            texts["see what friends do"] = texts[self._luck.choice(about_friends)]
        offers = {label: partial(self._send, text) for label, text in texts.items()}
        if self._window.shows_a_game:
            offers["play on"] = self._play_on
        return offers

    def _sees_a_new_link_code(self):
        if "Code" not in self._window.page[0]:
            return False
        found = re.search(r"link ([A-Z0-9]{4}-[A-Z0-9]{4})", self._window.text)
        if not found or found[1] == self._codes.get(self._window):
            return False
        self._codes[self._window] = found[1]
        self._page_with_a_code = self._window.page
        return True

    async def _play_on(self):
        """Most games are soon lost to clicks at random."""
        window = self._window
        page = window.page
        for _ in range(25):
            if window.is_open and window.page == page:
                await self._send(click(self._luck.randint(4, 18), self._luck.randint(24, 56)))
                await self._wait(3)

    async def press_a_key(self):
        await self._send(self._luck.choice(KEYS))

    async def type_a_word(self):
        for key in [ENTER, *self._luck.choice(WORDS), ENTER]:
            await self._send(key)

    async def paste(self):
        await self._send(f"\x1b[200~{self._luck.choice(PASTES)}\x1b[201~")

    async def click_anywhere(self):
        columns, lines = self._window.size
        luck = self._luck
        await self._send(click(luck.randrange(lines), luck.randrange(columns), luck.randrange(3)))

    async def turn_the_wheel(self):
        await self._send(f"\x1b[<{self._luck.choice([64, 65])};1;1M")

    async def resize(self):
        """And go on for a few keys at that size."""
        luck = self._luck
        most = luck.choice([6, 30, 130])
        await self._resize((luck.randint(1, most), luck.randint(1, min(most, 45))))
        for _ in range(3):
            await self.press_a_key()

    async def look_away(self):
        await self._send("\x1b[O\x1b[I")

    async def wait(self):
        await self._wait(self._luck.choice([0.1, 0.3, 1, 3, 20]))

    async def _wait(self, seconds):
        async def waiting():
            self._window.time.advance(seconds)
            await self._window.redraw()

        await self._act(f"wait {seconds} s", waiting())

    async def cross_midnight(self):
        self._calendar.go_to_the_last_second_of_the_day()
        await self._wait(2)

    async def edit_the_settings(self):
        """As in an editor, while the arcade is open. Some edits break the file."""
        old = self._stored[self._window.folder].settings
        addition = self._luck.choice(SETTINGS)
        if self._luck.random() < 0.3:
            old = ""
        is_a_table = addition.startswith("[")
        self._write_settings(f"{old}\n{addition}\n" if is_a_table else f"{addition}\n{old}")

    def _write_settings(self, text):
        folder = self._window.folder
        self._trail.append(("config.toml", text))
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "config.toml").write_text(text)
        self._stored[folder] = Stored(folder, self._stored.get(folder))
