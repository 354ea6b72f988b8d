"""Whatever happens to a player's folder, its scores are what the player's screens have shown."""

import shutil
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import mkdtemp
from types import SimpleNamespace
from typing import NamedTuple

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from arcade_cards.blackjack.components import Coach, Table, worth
from arcade_cards.blackjack.events import AskForTip, Choose
from arcade_cards.duel.events import Hit, NextRound, Stand
from arcade_ecs import BadInput
from arcade_ecs.engine import streams
from arcade_ecs.engine.events import Finished
from arcade_ecs.session import opening
from arcade_mines.events import Open
from sessions import (
    accuracy,
    arcade_in,
    begin,
    finish_mines,
    kill,
    lose_mines,
    open_a_hand,
    play,
    play_for_gain,
    restart,
    standings_of,
    win_mines,
    zero_page,
)
from support import quick_and_exhaustive

WINDOWS, PICKS = st.integers(0, 1), st.integers(0, 30)
UNSEEN = st.integers(0, 4)
GAMES = st.sampled_from(["blackjack", "mines", "duel"])


class Shown(NamedTuple):
    game: str
    level: str
    outcome: str
    score: int | None
    ranked: bool


class Model:
    """It hears each result as a screen does, and reads no file."""

    def __init__(self):
        self.results, self.cents, self.right, self.graded = {}, 100_000, 0, 0
        self.not_own, self.seen, self.tipped = set(), set(), set()

    def hear(self, session, result):
        header, world = session.header, session.world
        key = header.id, world.result_count - 1
        assert key not in self.results, "a round that has been counted is played again"
        own, unaided = header.id not in self.not_own, key not in self.tipped
        coached = header.game == "blackjack" and world.options.coach
        ranked = own and unaided and not coached and header.id not in self.seen
        self.results[key] = Shown(header.game, header.level, result.outcome, result.score, ranked)
        if own and header.game == "blackjack":
            self.cents += world.one(Table).gain
            for lesson in world.one(Coach).lessons if unaided else ():
                self.right, self.graded = self.right + lesson.right, self.graded + 1

    def standings(self):
        levels, found = defaultdict(list), {}
        for one in self.results.values():
            levels[one.game, one.level].append(one)
        for level, results in levels.items():
            ranked = [one for one in results if one.ranked]
            letters = "".join(one.outcome[0] for one in ranked)
            runs = [run.count("w") for run in letters.split("l")]
            scored = [one for one in ranked if one.score is not None]
            feats = (one.score for one in scored if one.outcome == "won" or one.score > 0)
            best = max(feats, default=None)
            totals = len(ranked), sum(runs), runs[-1], max(runs), len(results) - len(ranked)
            found[level] = (*totals, best)
        return found


class Folder(RuleBasedStateMachine):
    def __init__(self, place, strangers):
        super().__init__()
        streams.os = SimpleNamespace(urandom=Random(1).randbytes)  # `same_luck` puts it back.
        self.place, self.strangers = Path(mkdtemp(dir=place)), strangers
        self.folder, self.model = self.place / "home", Model()
        self.arcades, self.sessions = [arcade_in(self.folder) for _ in range(2)], [None, None]
        self.news, self.repairs, self.was_lost = [], 0, False
        self.steps_unseen, self.is_unchecked = 0, False

    def teardown(self):
        for session in filter(None, self.sessions):
            kill(session)
        shutil.rmtree(self.place)

    def leave(self, window, how=lambda session: session.close()):
        if session := self.sessions[window]:
            self.sessions[window] = None
            how(session)

    def show(self, window, session):
        self.sessions[window], world, header = session, session.world, session.header
        world.listen(Finished, lambda event: self.model.hear(session, event.result))
        counted = [number for id, number in self.model.results if id == header.id]
        assert world.result_count > max(counted, default=-1), "the screen is behind the scores"
        if header.game == "blackjack" and header.id not in self.model.not_own:
            assert worth(world) == self.model.cents or session.needs_replacing
        return session

    def enter(self, window, name, **chosen):
        """The game that the window shows, if it is of that name and can go on."""
        session, arcade = self.sessions[window], self.arcades[window]
        if not session or session.header.game != name or session.world.over:
            self.leave(window)
            session = self.show(window, begin(arcade, name, **chosen))
        if session.needs_replacing and not session.at_stake():
            session = self.show(window, restart(arcade, session, {}))
        return session

    def pick(self, entries, number):
        entries = sorted(entries, key=lambda entry: entry.path.name, reverse=True)
        return entries[number % len(entries)] if entries else None

    def look_away(self, steps):
        """So that a game may meet a harm first. Two at once could take every copy of a result."""
        if self.is_unchecked:
            self.check()
        self.steps_unseen, self.is_unchecked = steps, True

    @initialize(luck=PICKS)
    def shuffle(self, luck):
        streams.os = SimpleNamespace(urandom=Random(luck).randbytes)

    @rule(window=WINDOWS, coach=st.booleans(), end=st.sampled_from(["stand", "tip", "left open"]))
    def play_blackjack(self, window, coach, end):
        session = open_a_hand(self.enter(window, "blackjack", coach=coach, decks=1))
        if end == "tip":
            self.model.tipped.add((session.header.id, session.world.result_count))
            play(session, AskForTip(), 100)
        if end != "left open":
            play(session, Choose("stand"), 5000)

    @rule(window=WINDOWS, end=st.sampled_from([finish_mines, lose_mines, play]))
    def play_mines(self, window, end):
        end(play(self.enter(window, "mines"), Open(), 700))

    @rule(window=WINDOWS, moves=st.lists(st.sampled_from([Hit(), Stand()]), min_size=1, max_size=4))
    def play_duel(self, window, moves):
        session = self.enter(window, "duel")
        for move in moves:
            play(session, NextRound(), 1000, move, 1000)

    @rule(window=WINDOWS, amount=st.sampled_from([2000, 5000]))
    def give_a_bankroll(self, window, amount):
        self.leave(window)
        arcade = self.arcades[window]
        session = begin(arcade, "blackjack", bankroll=amount, decks=1)
        if session.resumed:  # An open round comes first.
            self.show(window, session)
            play(session, 2000, Choose("decline"), 2000, Choose("stand"), 5000)
            assert not session.at_stake()
            session = restart(arcade, session, {})
        self.model.cents = amount * 100
        self.show(window, session)

    @rule(window=WINDOWS, name=GAMES)
    def watch_a_bot(self, window, name):
        self.leave(window)
        session = begin(self.arcades[window], name, autopilot=True, coach=True, decks=1)
        self.model.not_own.add(session.header.id)
        play(self.show(window, session), *[500] * 16)
        self.leave(window)

    @rule(window=WINDOWS, number=PICKS)
    def go_on(self, window, number):
        self.leave(window)
        arcade = self.arcades[window]
        if entry := self.pick([e for e in arcade.unfinished() if not e.header.autopilot], number):
            try:
                self.show(window, opening.resume(arcade, entry))
            except BadInput as error:
                assert "recording is lost" in str(error)

    @rule(window=WINDOWS, number=PICKS, share=st.sampled_from([0, 0.5, 0.9]))
    def fork(self, window, number, share):
        self.leave(window)
        arcade = self.arcades[window]
        if entry := self.pick(arcade.library.entries(), number):
            (playback := arcade.playback(entry.path)).seek(int(entry.length_ms * share))
            if playback.world.over:
                return playback.close()
            try:
                session = opening.fork(arcade, playback)
            except BadInput as error:
                assert " first" in str(error)
                return playback.close()
            self.model.seen.add(entry.header.id)
            self.model.not_own.add(session.header.id)
            self.show(window, session)
        return None

    @rule(window=WINDOWS, killed=st.booleans())
    def end_the_program(self, window, killed):
        self.leave(window, kill) if killed else self.leave(window)
        self.news += self.arcades[window].notices.unread
        self.arcades[window] = arcade_in(self.folder)

    @rule(number=st.integers(0, 2), size=st.integers(1, 600), unseen=UNSEEN)
    def cut_the_power(self, number, size, unseen):
        self.look_away(unseen)
        for window in range(2):
            self.end_the_program(window, killed=True)
        if entry := self.pick([e for e in self.arcades[0].library.entries() if e.own], number):
            data = entry.path.read_bytes()
            entry.path.write_bytes(data[: max(len(data) - size, data.index(b"\n") + 1)])

    @rule(number=PICKS)
    def copy_in_a_strangers_file(self, number):
        (folder := self.folder / "recordings").mkdir(parents=True, exist_ok=True)
        shutil.copy(self.strangers[number % len(self.strangers)], folder)

    @rule(how=st.sampled_from(["delete", "zero", "truncate", "junk"]), at=PICKS, unseen=UNSEEN)
    def harm_the_database(self, how, at, unseen):
        self.look_away(unseen)
        if not (path := self.arcades[0].folders.database).exists():
            return
        data = path.read_bytes()
        if how == "delete":
            path.unlink()
        elif how == "zero":
            zero_page(path, at % (len(data) // 4096))
        else:
            path.write_bytes(b"junk" * 999 if how == "junk" else data[: len(data) * at // 31])
        self.was_lost = how in ("delete", "junk")

    @rule(window=WINDOWS, most=st.integers(0, 2))
    def prune(self, window, most):
        self.arcades[window].prune(most)

    @rule(keeps_times=st.booleans())
    def move_the_folder(self, keeps_times):
        for window in range(2):
            self.end_the_program(window, killed=False)
        if (old := self.folder).exists():
            self.folder = old.with_name(old.name + "+")
            copy = shutil.copy2 if keeps_times else shutil.copy
            shutil.copytree(old, self.folder, copy_function=copy)
            shutil.rmtree(old)
            self.arcades = [arcade_in(self.folder) for _ in range(2)]

    @invariant()
    def the_scores_are_what_the_screens_showed(self):
        if self.steps_unseen:
            self.steps_unseen -= 1
        else:
            self.check()

    def check(self):
        self.is_unchecked = False
        model, reader = self.model, arcade_in(self.folder)
        rows, standings = reader.scores.rows(), standings_of(reader)
        assert {row[:2]: Shown(*row[2:6], row.ranked) for row in rows} == model.results
        assert len(rows) == len(model.results)
        found = {(s.game, s.level): (*s[2:7], s.best and s.best.score) for s in standings}
        assert found == model.standings()
        assert reader.scores.kept().get("blackjack", {}).get("bankroll", 100_000) == model.cents
        assert accuracy(reader) == (model.right, model.graded)
        self.check_the_news(reader)

    def check_the_news(self, reader):
        """Each repair is told."""
        for arcade in (*self.arcades, reader):
            self.news += arcade.notices.unread
            arcade.notices.unread.clear()
        repairs = len([*self.folder.glob("scores.damaged*")])
        is_told = any("rebuilt" in told for told in self.news)
        assert is_told or not (self.was_lost or repairs > self.repairs), self.news
        assert not any("not saved" in told for told in self.news), self.news
        self.news, self.repairs, self.was_lost = [], repairs, False


def strangers_files(folder):
    friend = arcade_in(folder)
    win_mines(friend)
    with closing(begin(friend, "blackjack", bankroll=50, coach=True, decks=1)) as table:
        play_for_gain(table)
        open_a_hand(table)
    play(begin(friend, "duel"), Stand(), 400, Stand(), 400).close()
    return sorted(friend.library.folder.glob("*.rec"))


@quick_and_exhaustive("examples", 2, 20)
def test_the_scores_and_the_bankroll_follow_the_model_whatever_happens_to_the_folder(
    tmp_path, examples
):
    strangers = strangers_files(tmp_path / "friend")
    run_state_machine_as_test(
        lambda: Folder(tmp_path, strangers),
        settings=settings(max_examples=examples, stateful_step_count=30),
    )
