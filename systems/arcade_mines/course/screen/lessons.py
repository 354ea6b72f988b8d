"""What each lesson says about its idea. All that is said of a position comes from the solver."""

from typing import NamedTuple

from arcade_mines.solver.ideas import Idea


class Wording(NamedTuple):
    idea: str
    """The first page of the lesson's example."""
    advice: str
    """The example's last page. `{open}` and `{flag}` stand for the keys."""
    task: str


_WHOLE_PATTERN = "Flag its two mines, and open the other hidden cells that its numbers touch."

WORDINGS = {
    Idea.NUMBERS: Wording(
        "Mines lie under some of the raised, hidden cells. You win by opening all the others. "
        "An open cell shows how many mines it touches, at its sides and at its corners. A blank "
        "one touches none.",
        "Put a flag on each mine that you find: move to it with the arrow keys and press {flag}, "
        "or click it with the right button. Solve three boards in a row to pass, and never guess.",
        "Find a 1 that touches only one hidden cell, or a 2 that touches only two, and so on. "
        "Flag those hidden cells.",
    ),
    Idea.SAFE: Wording(
        "The flags (►) on this board stand on mines that are already found. Once all of a "
        "number's mines are found, the other cells that it touches are safe.",
        "To open a cell, move to it and press {open}, or click it. In a real game it then shows "
        "its own number. In these lessons it shows ✓.",
        "Find a number that already touches all its mines (►). Open its other hidden neighbours.",
    ),
    Idea.CHORD: Wording(
        "When all of a number's mines have flags, one move opens all its other neighbours. That "
        "move is called a chord, and it saves a lot of time.",
        "To chord, move onto the number itself and press {open}, or click the number. Take care "
        "in a game: a chord trusts your flags, so a wrong flag sets off a mine.",
        "Find a number whose mines all have flags (►). Chord it: press {open} on the number.",
    ),
    Idea.ONE_ONE: Wording(
        "Sometimes no number tells you anything by itself. Then look at two numbers together, "
        "and at the hidden cells that both of them touch. The next page marks those shared "
        "cells with a question mark.",
        "So look for two 1s side by side, where one touches only cells that they share. Any cell "
        "that the other has to itself is safe. This often happens at the edge of the board.",
        "Find two 1s side by side, where one touches only hidden cells that they share. Open "
        "the cells that the other has to itself.",
    ),
    Idea.ONE_TWO: Wording(
        "Here a 1 stands next to a 2. The hidden cells that they share can hold only one mine, "
        "because of the 1. So the 2 must have its second mine somewhere else.",
        "So look for a 1 next to a 2, where the 2 has just one cell to itself. That cell is a "
        "mine. Any cell that the 1 has to itself is safe.",
        "Find a 1 next to a 2. Flag the cell that only the 2 touches. Open any cell that only "
        "the 1 touches.",
    ),
    Idea.ONE_TWO_ONE: Wording(
        "The numbers 1, 2, 1 often stand in a line, along a wall of hidden cells. That is the "
        "1-2 pattern twice: once from each end.",
        "Learn this one by sight, and you need not work it out again: in 1-2-1, the mines are "
        "across from the 1s.",
        f"Find 1-2-1 along a wall. {_WHOLE_PATTERN}",
    ),
    Idea.ONE_TWO_TWO_ONE: Wording(
        "The numbers 1, 2, 2, 1 along a wall are also the 1-2 pattern twice. This time the "
        "mines end up side by side.",
        "Learn this one by sight too: in 1-2-2-1, the mines are across from the 2s.",
        f"Find 1-2-2-1 along a wall. {_WHOLE_PATTERN}",
    ),
    Idea.SUBTRACTION: Wording(
        "Patterns often hide behind larger numbers. A 3 that touches two known mines (►) needs "
        "only one more, so it works like a 1.",
        "So when you are stuck, subtract from each number the flags that it touches. Then look "
        "for the patterns that you know: 1-1, 1-2, 1-2-1 and 1-2-2-1.",
        "Subtract from each number the flags that it touches, and find a pattern. Open the "
        "pattern's safe cells, and flag its mines if it has any.",
    ),
    Idea.WHAT_IF: Wording(
        "When no pattern fits, try a cell out in your head. Suppose that it is a mine, and "
        "follow what the numbers would then say. If a number ends up with too many mines or too "
        "few, the cell is safe.",
        "The best cells to try are those that touch several numbers. A mine there changes all of "
        "them, so you soon see whether it fits.",
        "No pattern fits here. Find a cell where a mine would leave some number with too many "
        "mines or too few. Open it.",
    ),
    Idea.COUNT: Wording(
        "Near the end of a game you have one more clue: how many mines are left. It shows under "
        "the board. If the numbers need all of those mines, no other cell can have one.",
        "So when few cells remain, add up the mines that the numbers still need, and compare the "
        "sum with the mines left. Use only numbers that share no hidden cell, or you may count a "
        "mine twice.",
        "The numbers need every mine that is left. Open each hidden cell that cannot hold one.",
    ),
    Idea.GUESS: Wording(
        "Sometimes no cell is certainly safe, and you must guess. But the risks differ. One "
        "mine among two cells is a risk of 50% for each, and among five cells only 20%.",
        "So divide the mines that a number still needs by the cells that could hold them. If a "
        "cell touches several numbers, go by the worst. Cells that touch no number share the "
        "mines that are left over.",
        "No cell is certainly safe here. Open one with the least risk.",
    ),
}
