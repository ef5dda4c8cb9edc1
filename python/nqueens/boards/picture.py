"""A picture of queens and forbidden squares, as text or as SVG."""

import html
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from nqueens.boards.squares import Integers, all_squares, line_count, lines_of, unattacked

#: One step down the board along each family of lines; along a row, one to the right.
_STEPS = ((0, 1), (1, 0), (1, -1), (1, 1))
#: A crown that fills a unit square.
CROWN = "M.24 .72L.15 .3L.34 .52L.37 .2L.5 .48L.63 .2L.66 .52L.85 .3L.76 .72ZM.24 .76H.76V.84H.24Z"
LIGHT, DARK, INK, ALERT = "#f0e4cc", "#c3a57f", "#22252b", "#c62828"


class Drawing:
    """A board's picture: ``str()`` gives text, ``.svg`` gives SVG, and Jupyter shows it."""

    def __init__(
        self, queens: Integers, forbidden: NDArray[np.bool_], torus: bool, title: str
    ) -> None:
        self._n = n = len(forbidden)  # It has an entry for each square.
        self._torus, self._title = torus, title
        self._queens = queens
        squares = all_squares(n)
        self._forbidden = np.argwhere(forbidden)
        lines = lines_of(queens, n, torus)
        crowded = np.bincount(lines.ravel(), minlength=line_count(n))[lines] > 1
        self._at_fault = crowded.any(axis=1) | forbidden[queens[:, 0], queens[:, 1]]
        self._attacks = list(self._attack_lines(lines))
        # With no clash to show, an unfinished board shows where the next queen cannot go.
        unfinished = len(queens) < n and not self._attacks
        self._attacked = squares[~unattacked(squares, queens, n, torus) & unfinished]

    def _attack_lines(self, lines: Integers) -> Iterator[tuple[Integers, Integers, int]]:
        """From each queen to the next on a shared line: the square, the step and how many."""
        n = self._n
        for family, step in enumerate(_STEPS):
            order = np.argsort(lines[:, family], kind="stable")
            for i in np.flatnonzero(np.diff(lines[order, family]) == 0):
                first, second = self._queens[order[i : i + 2]]
                length = int((second - first)[0 if family else 1])
                if (
                    self._torus
                    and family > 1
                    and 2 * length > n
                    and (first + length * np.array(step) != second).any()
                ):
                    first, length = second, n - length  # the shorter way round
                yield first, np.array(step), length

    def __str__(self) -> str:
        cells = np.full((self._n, self._n), ". ")
        paths = [
            (start + np.arange(length)[:, None] * step) % self._n
            for start, step, length in self._attacks
        ]
        layers = [(squares, "* ") for squares in (self._attacked, *paths)]
        layers += [(self._forbidden, "# "), (self._queens, "Q ")]
        for squares, symbol in [*layers, (self._queens[self._at_fault], "Q!")]:
            cells[squares[:, 0], squares[:, 1]] = symbol
        rows = ["".join(row).rstrip() for row in cells.tolist()]
        return "\n".join([self._title, *rows] if self._title else rows)

    __repr__ = __str__

    @property
    def svg(self) -> str:
        """A whole SVG document, which needs no fonts or other files."""
        n, size = self._n, min(max(48 * self._n, 48), 720)
        title = "".join(filter(str.isprintable, self._title)) or f"{n} x {n} board"
        dark = "".join(f"M{(row + 1) % 2} {row + 0.5}H{n}" for row in range(n))
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}" '
            f'viewBox="0 0 {n} {n}" role="img"><title>{html.escape(title)}</title>',
            f'<rect width="{n}" height="{n}" fill="{LIGHT}"/>',
            f'<path d="{dark}" stroke="{DARK}" stroke-dasharray="1 1"/>',
            _marks(self._attacked, "m.5 .43a.07 .07 0 1 0 .001 0z", "#7a5c3a"),
            _marks(self._forbidden, "h1v1h-1z", "#5b6068"),
            f'<path d="{"".join(self._strokes())}" fill="none" stroke="{ALERT}" '
            'stroke-width=".07" opacity=".8"/>',
        ]
        for (row, column), at_fault in zip(self._queens.tolist(), self._at_fault, strict=True):
            parts.append(
                f'<path class="queen" d="{CROWN}" transform="translate({column} {row})" '
                f'fill="{ALERT if at_fault else INK}"/>'
            )
        return "\n".join([*parts, "</svg>\n"])

    def _strokes(self) -> Iterator[str]:
        """A line that leaves the board is drawn again from the other side."""
        n = self._n
        for start, step, length in self._attacks:
            down, across = (length * step).tolist()
            wraps = [sorted({0, end // n}) for end in (start + length * step).tolist()]
            for row in start[0] - n * np.array(wraps[0]):
                for column in start[1] - n * np.array(wraps[1]):
                    yield f"M{column + 0.5} {row + 0.5}l{across} {down}"

    def _repr_svg_(self) -> str:
        return self.svg


def _marks(squares: Integers, shape: str, colour: str) -> str:
    path = "".join(f"M{column} {row}{shape}" for row, column in squares.tolist())
    return f'<path d="{path}" fill="{colour}"/>'
