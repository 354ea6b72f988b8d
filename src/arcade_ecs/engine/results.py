"""How a world's game and rounds have ended, for each seat, and who took help in them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from operator import index

from msgspec import structs

from arcade_ecs.engine.events import OPPOSITE, Event, Finished, Outcome, Result, is_better

Outcomes = Outcome | Sequence[Outcome]
Scores = int | Sequence[int | None] | None
Labels = str | Sequence[str]


class Results(ABC):
    """The part of `World` that keeps its results.

    It is a base class, so that `world.result` and `world.over` stay plain attributes for the
    rules, which read them at every step.
    """

    now: int

    def __init__(self, seats: int, *, lower_is_better: bool) -> None:
        self.seats = seats
        self._lower_is_better = lower_is_better
        self.seat: int | None = None
        """Whose action is being handled. None for an action with no seat, and in a timer's step."""
        self.over = False
        self.forfeited = False
        """Whether the arcade, and not the rules, ended the game as a loss."""
        self.result: Result | None = None
        """How the game ended, or the last round if no other has begun."""
        self.result_count = 0
        self._secured = False
        self._helped_seats: set[int | None] = set()
        self._results_in_memory: list[Result] = []
        """The latest results. A long game keeps its earlier ones on disk."""
        self._load_results: Callable[[], list[Result]] = lambda: []

    @abstractmethod
    def emit(self, event: Event) -> None: ...

    @abstractmethod
    def _park_all_timers(self) -> None: ...

    # Help

    @property
    def assisted(self) -> bool:
        """Set it when a player takes help. It counts for the acting seat, or with none for all."""
        return bool(self._helped_seats)

    @assisted.setter
    def assisted(self, taken: bool) -> None:
        if taken:
            self._helped_seats.add(self.seat)
        else:
            self._helped_seats.clear()

    def took_help(self, seat: int | None) -> bool:
        """Whether a seat had help in this game or round. With no seat, any help counts."""
        if seat is None or self.seats == 1:
            return bool(self._helped_seats)
        return seat in self._helped_seats or None in self._helped_seats

    # Giving results

    def finish(self, outcome: Outcomes, score: Scores = None, label: Labels = "") -> None:
        """End the game and park every timer. Only the first call counts."""
        if not self.over:
            self._end_game()
            self._give_result(outcome, score, label)

    def finish_round(self, outcome: Outcomes, score: Scores = None, label: Labels = "") -> None:
        """Give the result of one round of a game that goes on.

        With an outcome for each seat, a single score or label goes to all. A single outcome is
        the first seat's. A call after `finish` does nothing.
        """
        if not self.over:
            self._give_result(outcome, score, label)

    def _give_result(self, outcome: Outcomes, score: Scores, label: Labels) -> None:
        if isinstance(outcome, str) and self.seats == 1:
            result = self._result_of_seat(0, outcome, score, label)
        else:
            result = self._result_of_all_seats(outcome, score, label)
        secured = self.result if self._secured else None
        if secured:
            result = _better_of(secured, result)
            self._results_in_memory[-1:] = [result]
        else:
            self._results_in_memory.append(result)
            self.result_count += 1
        self.result = result
        self.emit(Finished(result, is_new=not secured))

    def begin_round(self) -> None:
        self.result = None
        self._helped_seats.clear()

    def secure(self, outcome: Outcomes, score: Scores = None, label: Labels = "") -> None:
        """Give the game's result now, and let play go on. It stands however the game is left.

        Another call, or `finish`, may better the score of that one result, with the same outcome.
        A call after `finish` does nothing.
        """
        if not self.over:
            self._give_result(outcome, score, label)
            self._secured = True

    @property
    def plays_on(self) -> bool:
        """Whether the game has gone on after `secure`."""
        return self._secured and not self.over

    def _end_game(self) -> None:
        self.over = True
        self._park_all_timers()

    def _forfeit(self, _: Event) -> None:
        if self._secured:
            self._end_game()
        else:
            self.forfeited = True
            self.finish([Outcome.LOST] * self.seats)

    def _result_of_all_seats(self, outcome: Outcomes, score: Scores, label: Labels) -> Result:
        if isinstance(outcome, str):
            other_seats = range(1, self.seats)
            outcome = [outcome, *(self._outcome_of_the_others(outcome) for _ in other_seats)]
            if not isinstance(score, Sequence):
                score = [score, *(None for _ in other_seats)]
            if isinstance(label, str):
                label = [label, *("" for _ in other_seats)]
        elif not isinstance(outcome, Sequence):
            raise TypeError(f"a result begins with an Outcome, such as Outcome.WON: {outcome!r}")
        first, *others = (
            self._result_of_seat(seat, own_outcome, score, label)
            for seat, own_outcome in enumerate(outcome)
        )
        return structs.replace(first, others=tuple(others))

    def _outcome_of_the_others(self, first_seats: Outcome) -> Outcome:
        """The first seat's loss names no winner among several others, so those draw."""
        if first_seats == Outcome.LOST and self.seats > 2:
            return Outcome.DRAW
        return OPPOSITE[first_seats]

    def _result_of_seat(self, seat: int, outcome: str, score: Scores, label: Labels) -> Result:
        if type(outcome) is not Outcome:
            outcome = Outcome(outcome)
        if type(score) is not int and isinstance(score, Sequence):  # The first test is quicker.
            score = score[seat]
        if not isinstance(label, str):
            label = str(label[seat] or "")  # Anything but text would make the recording unreadable.
        if self._lower_is_better and outcome is not Outcome.WON and score is not None:
            score = None  # Giving up at once would be the best of all.
            label = ""  # On a list, or in a text for friends, it would read as a win's.
        if score is not None:
            score = index(score)  # A fraction would make the recording unreadable.
            if not label:
                label = "1 point" if score == 1 else f"{score} points"
        took_help = self.took_help(seat)
        return Result(outcome, score, label, self.now, took_help, (), self._lower_is_better)

    # Earlier results

    @property
    def results(self) -> list[Result]:
        """Every result so far. Any that are only on disk are loaded now."""
        missing = self.result_count - len(self._results_in_memory)
        if missing:
            self._results_in_memory[:0] = self._load_results()[:missing]
        return self._results_in_memory

    def results_from(self, number: int) -> list[Result]:
        """The same as `results[number:]`, and as quick in a long game as in a short one."""
        first_in_memory = self.result_count - len(self._results_in_memory)
        if number >= first_in_memory:
            return self._results_in_memory[number - first_in_memory :]
        return self.results[number:]

    def forget_results(self, number: int, load: Callable[[], list[Result]]) -> None:
        """Free the results before that number. `load` gives them back if they are asked for."""
        self._results_in_memory = self.results_from(number)
        self._load_results = load


def _better_of(secured: Result, later: Result) -> Result:
    """A secured result gives way only to one with the same outcome and no worse score."""
    if is_better(secured.merit, than=later.merit) or later.outcome is not secured.outcome:
        return secured
    return later
