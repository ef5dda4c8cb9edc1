"""What a batch of answers was asked: each one's side, and the puzzle that it must keep to."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nqueens.base.arguments import clash, integer
from nqueens.base.limits import MOST_ARRAY_SIDE
from nqueens.boards.batches import Batch, is_sequence, labels_of
from nqueens.boards.puzzle import Puzzle, arrays_of
from nqueens.boards.squares import Integers
from nqueens.errors import InputError, InputTypeError


class Questions(NamedTuple):
    #: One for each answer.
    sides: Integers
    #: None at all, one for all the answers, or one for each.
    puzzles: list[Puzzle]

    def by_side(self) -> Iterator[tuple[int, Integers]]:
        """Each side, with the places of the answers that should have it."""
        for side in np.unique(self.sides).tolist():
            yield side, np.flatnonzero(self.sides == side)

    def are_kept(self, places: Integers, boards: Integers) -> NDArray[np.bool_]:
        """Which of the answers at some places keep to their puzzles. No column is off the board."""
        if len(self.puzzles) == 1:
            return _keep_to(boards, self.puzzles, np.zeros(len(boards), np.int64))
        puzzles = [self.puzzles[place] for place in places.tolist()]
        return _keep_to(boards, puzzles, np.arange(len(boards)))


def questions_of(answers: Batch, n: Any, puzzle: Any, columns: int | None) -> Questions:
    """Check the options ``n`` and ``puzzle``, of which one at least is given."""
    puzzles = [] if puzzle is None else _for_answers("puzzle", puzzle, answers).each(_as_puzzle)
    sides = [each.n for each in puzzles]
    if columns is not None and set(sides) - {columns}:
        raise clash("columns", "a puzzle", "a puzzle is square")
    count = len(answers.boards)
    if n is None:
        return Questions(_spread(sides, count), puzzles)

    stated = _spread(_for_answers("n", n, answers).each(_as_side), count)
    if puzzles:
        own = _spread(sides, count)
        if (stated != own).any():
            place = int((stated != own).argmax())
            message = f"n is {stated[place]:,}, but the puzzle's side is {own[place]:,}"
            raise answers.blame(place, InputError(message))
    return Questions(stated, puzzles)


def _for_answers(name: str, option: Any, answers: Batch) -> Batch:
    """An option's one value for all the answers, or its value for each."""
    if not is_sequence(option):
        return Batch([option], is_single=True)
    values = list(option)
    if answers.is_single:
        raise InputError(f"{name} is a sequence, so the answers must be a batch")
    if len(values) != len(answers.boards):
        raise InputError(
            f"{name} must have one entry for each of the {len(answers.boards):,} answers, "
            f"not {len(values):,}"
        )
    labels = labels_of(option)
    are_both_labelled = labels is not None and answers.labels is not None
    if are_both_labelled and not labels.equals(answers.labels):
        raise InputError(
            f"{name} and the answers have different indexes; align them, or make one a list to "
            "pair them in order"
        )
    return Batch(values, is_single=False, labels=answers.labels if labels is None else labels)


def _as_side(n: Any) -> int:
    return integer("n", n, most=MOST_ARRAY_SIDE)


def _as_puzzle(puzzle: Any) -> Puzzle:
    if isinstance(puzzle, Puzzle):
        return puzzle
    advice = "; Puzzle(**fields) makes one of a dictionary" if isinstance(puzzle, dict) else ""
    raise InputTypeError(f"puzzle must be a Puzzle, not {type(puzzle).__name__}{advice}")


def _spread(sides: list[int], count: int) -> Integers:
    return np.broadcast_to(np.array(sides, np.int64), count)


def _keep_to(boards: Integers, puzzles: list[Puzzle], owners: Integers) -> NDArray[np.bool_]:
    """Which boards have their puzzle's queens, and none where it forbids one.

    ``owners`` has each board's place in ``puzzles``. A square or a diagonal is paired with that
    place in one number, so that one search serves all the puzzles.
    """
    n = boards.shape[1]
    rows = np.arange(n)
    constraints = [arrays_of(puzzle) for puzzle in puzzles]

    def are_listed(name: str, of_queens: Integers) -> NDArray[np.bool_]:
        """For each row of each board, whether its puzzle has its queen's number under a name."""
        lists = [each[name] for each in constraints]
        listed = np.concatenate(lists)
        if listed.ndim == 2:
            listed = listed[:, 0] * n + listed[:, 1]
        listers = np.repeat(np.arange(len(puzzles)), list(map(len, lists)))
        wanted = of_queens * len(puzzles) + owners[:, None]
        return np.asarray(np.isin(wanted, listed * len(puzzles) + listers) & (boards >= 0))

    squares = rows * n + boards
    is_forbidden = (
        are_listed("blocked", squares)
        | are_listed("excluded_diagonals", rows - boards)
        | are_listed("excluded_antidiagonals", rows + boards)
    )
    placed = np.array([len(each["placed"]) for each in constraints])
    has_placed = are_listed("placed", squares).sum(axis=1) == placed[owners]
    return np.asarray(has_placed & ~is_forbidden.any(axis=1))
