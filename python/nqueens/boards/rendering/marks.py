"""What the drawing of a board shows, in whichever form it is written."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nqueens.boards.squares import Integers, all_squares, index_of, line_count, lines_of, unattacked


class Step(NamedTuple):
    """One step along a line."""

    down: int
    across: int


#: For each family of lines, in the order of `lines_of`.
_STEPS = (Step(0, 1), Step(1, 0), Step(1, -1), Step(1, 1))


class Attacks(NamedTuple):
    """The segments that join queens on one family of lines.

    Each has a first square and a length in steps. On the torus it may run over an edge.
    """

    starts: Integers
    lengths: Integers
    step: Step


class Marks:
    """A board's queens and marked squares. ``forbidden`` has an entry for each square."""

    def __init__(
        self, queens: Integers, forbidden: NDArray[np.bool_], torus: bool, dots: bool
    ) -> None:
        self.rows, self.columns = forbidden.shape
        n = max(forbidden.shape)
        self.side = n
        self.queens = queens
        self.forbidden = np.argwhere(forbidden)

        lines = lines_of(queens, n, torus)
        is_shared = np.bincount(lines.ravel(), minlength=line_count(n))[lines] > 1
        #: For each queen, whether she is attacked or stands where none may.
        self.at_fault = is_shared.any(axis=1) | forbidden[queens[:, 0], queens[:, 1]]
        self.attacks = [
            _attacks(queens, lines[:, family], step, n, torus)
            for family, step in enumerate(_STEPS)
            if is_shared[:, family].any()
        ]

        #: With no clash to show, an unfinished board shows where the next queen cannot go.
        self.attacked: Integers = np.empty((0, 2), np.int64)
        is_unfinished = len(queens) < min(forbidden.shape)
        if dots and is_unfinished and not self.attacks:
            squares = all_squares(self.rows, self.columns)
            self.attacked = squares[~unattacked(squares, queens, n, torus)]


def _attacks(queens: Integers, lines: Integers, step: Step, n: int, torus: bool) -> Attacks:
    """Join each queen to the next on her line. ``lines`` has each queen's, of one family."""
    order = np.argsort(lines.astype(np.uint16), kind="stable")
    pairs = np.flatnonzero(np.diff(lines[order]) == 0)
    starts = queens.take(order[pairs], axis=0)
    ends = queens.take(order[pairs + 1], axis=0)
    lengths = (ends - starts)[:, 0 if step.down else 1]
    if torus and step.down and step.across:
        # A pair that is joined only across an edge is joined the shorter way round.
        crosses_edge = starts[:, 1] + lengths * step.across != ends[:, 1]
        is_turned = crosses_edge & (2 * lengths > n)
        old_starts = starts[is_turned]
        starts[is_turned] = ends[is_turned]
        ends[is_turned] = old_starts
        lengths[is_turned] = n - lengths[is_turned]
    # One that starts where the last one ended is the same segment.
    is_new = np.r_[True, index_of(starts[1:], n) != index_of(ends[:-1], n)]
    return Attacks(starts[is_new], np.add.reduceat(lengths, np.flatnonzero(is_new)), step)
