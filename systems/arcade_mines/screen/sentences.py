"""Puts one step of a deduction into a sentence."""

from arcade_mines.solver.position import Position
from arcade_mines.solver.reasoning import Rule, Step

FullAndBrief = tuple[str, str]


def pattern(step: Step) -> str:
    """A step's pattern, such as `1-2`, by what each number still lacks. Empty if it has none."""
    name = "-".join(map(str, step.needs))
    is_named_pair = step.rule is Rule.PAIR and name in ("1-1", "1-2")
    return name if is_named_pair or step.rule is Rule.ROW else ""


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}" if count == 1 else f"{count} {thing}s"


def mines_needed(need: int, digit: int) -> str:
    """Such as `2 mines`, or `1 more mine` for a number that has some already."""
    return counted(need, "mine" if need == digit else "more mine")


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


class Wording:
    """The words for one step. There is a method for each rule."""

    def __init__(
        self, position: Position, step: Step, known_mark: str, *, supposed: bool, shows_answer: bool
    ) -> None:
        """`known_mark` is the mark that known mines have on the board.

        A `supposed` step follows from a supposed mine, so it says "would". Unless `shows_answer`,
        the board shows no ✓ that the words could name.
        """
        self._position = position
        self._step = step
        self._known_mark = known_mark
        self._supposed = supposed
        self._shows_answer = shows_answer
        self._digits = tuple(position.number(number) for number in step.numbers[:4])
        """What the step's numbers show. No sentence names more than four."""
        self._is = "would be" if supposed else "is"
        self._are = "would be" if supposed else "are"

    def reason(self) -> FullAndBrief:
        match self._step.rule:
            case Rule.MET:
                return self._met()
            case Rule.FULL:
                return self._full()
            case Rule.PAIR:
                return self._pair()
            case Rule.ROW:
                return self._row()
            case Rule.COUNT:
                return f"by the mine count, {self._count()}", "by the mine count."
            case Rule.SUPPOSE:
                sentence = "Suppose that ● is a mine."
                return sentence, sentence
            case Rule.BROKEN:
                return self._broken()
            case Rule.CASES:
                return self._cases()
            case Rule.CASES_AND_COUNT:
                return f"by the mine count, {self._cases_and_count()}", "by the mine count."

    def _met(self) -> FullAndBrief:
        digit = self._digits[0]
        if digit == 0:
            sentence = "the marked 0 touches no mine."
            return sentence, sentence
        its_mines = "its mine" if digit == 1 else f"its {digit} mines"
        if self._supposed:
            has = f"would have {its_mines}"
        else:
            has = f"already touches {its_mines} ({self._known_mark})"
        return f"the marked {digit} {has}, {self._so_safe()}", f"the {digit} has {its_mines}."

    def _full(self) -> FullAndBrief:
        digit = self._digits[0]
        touches = "would touch" if self._supposed else "touches"
        cells = counted(digit, "hidden cell")
        if self._step.known_safe:
            cells += " besides ✓"
        which = "that cell" if digit == 1 else "each"
        full = f"the marked {digit} {touches} only {cells}, so {which} {self._is} a mine (●)."
        return full, f"the {digit} has no cell to spare."

    def _pair(self) -> FullAndBrief:
        step = self._step
        low, high = self._names_of_pair()
        low_needs, high_needs = map(mines_needed, step.needs, self._digits)
        if step.mines:
            count = len(step.mines)
            rest = f"mine {self._is}" if count == 1 else f"{count} mines {self._are}"
            full = f"{low} allows only {low_needs} in the ? cells, "
            full += f"so {high}'s last {rest} elsewhere (●)."
            if step.safe:
                mines = "mine" if step.needs[0] == 1 else "mines"
                full += f" The ? cells hold {low}'s {mines}, {self._so_safe()}"
        else:
            full = f"{high} needs {high_needs}, which must be in the ? cells. "
            full += f"That gives {low} all it needs too, {self._so_safe()}"
        brief = f"a {pattern(step)} pattern." if pattern(step) else "the two share the ? cells."
        return self._with_opening(full), brief

    def _names_of_pair(self) -> tuple[str, str]:
        """Two numbers that show the same digit are told apart by where they lie."""
        low, high = self._digits
        if low != high:
            return f"the {low}", f"the {high}"
        gap = self._step.numbers[1] - self._step.numbers[0]
        earlier, later = ("left-hand", "right-hand") if abs(gap) <= 2 else ("upper", "lower")
        if gap > 0:
            return f"the {earlier} {low}", f"the {later} {high}"
        return f"the {later} {low}", f"the {earlier} {high}"

    def _row(self) -> FullAndBrief:
        is_1_2_1 = len(self._digits) == 3
        if self._needs_subtraction():
            numbers = "outer two" if is_1_2_1 else "middle two"
        else:
            numbers = "1s" if is_1_2_1 else "2s"
        full = f"the mines (●) lie straight across from the {numbers}. "
        full += "The other cells that these numbers touch are safe."
        return self._with_opening(full), f"a {pattern(self._step)} pattern."

    def _count(self) -> str:
        step = self._step
        if not step.numbers:
            return f"every mine is found ({self._known_mark}), so all other cells are safe."
        left = self._position.mines - len(step.known_mines)
        numbers_need = "number needs" if len(step.numbers) == 1 else "numbers need"
        are = "is" if left == 1 else "are"
        them = "it" if left == 1 else "them"
        return (
            f"only {counted(left, 'mine')} {are} left to find. "
            f"The marked {numbers_need} {them} in the ? cells, so all other cells are safe."
        )

    def _broken(self) -> FullAndBrief:
        if len(self._digits) != 1:
            fault = "these two could not both be right"
        elif self._step.needs[0] < 0:
            fault = f"the marked {self._digits[0]} would touch too many mines"
        else:
            fault = f"the marked {self._digits[0]} could not get enough mines"
        return f"{fault}. So the cell that we tried is not a mine.", "this breaks. So it is safe."

    def _cases(self) -> FullAndBrief:
        numbers = f"the {len(self._step.numbers)} marked numbers"
        if self._shows_answer:
            full = f"if ✓ were a mine, {numbers} could not all be right."
            return full, "a mine here would not fit."
        full = f"suppose a mine next to {numbers}, and see if one of them goes wrong."
        return full, "suppose a mine, and see if it fits."

    def _cases_and_count(self) -> str:
        total = counted(self._position.mines, "mine")
        verb = "leaves out" if self._step.mines else "has a mine in"
        cell = "this cell" if self._shows_answer else "one particular cell"
        return f"no layout of {total} that fits the marked numbers {verb} {cell}."

    # Pieces that several rules use

    def _so_safe(self) -> str:
        if not self._shows_answer:
            return f"so its other neighbours {self._are} safe."
        cells = "each ✓" if len(self._step.safe) > 1 else "✓"
        return f"so {cells} {self._is} safe."

    def _needs_subtraction(self) -> bool:
        return self._digits != self._step.needs

    def _with_opening(self, sentence: str) -> str:
        """Put the subtraction and the pattern's name before the sentence, if the step has them."""
        name = pattern(self._step)
        if self._needs_subtraction():
            pairs = zip(self._digits, self._step.needs, strict=True)
            sums = ", ".join(f"{digit}−{digit - need}={need}" for digit, need in pairs)
            mark = "" if self._supposed else f" ({self._known_mark})"
            opening = f"subtract the known mines{mark}: {sums}."
            if name:
                opening += f" That leaves a {name} pattern."
        elif name:
            opening = f"this is a {name} pattern."
        else:
            return sentence
        return f"{opening} {capitalised(sentence)}"
