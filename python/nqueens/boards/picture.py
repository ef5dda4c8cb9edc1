"""A picture of queens and forbidden squares, as text or as SVG."""

import html
import math
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from nqueens.boards.squares import Integers, all_squares, index_of, line_count, lines_of, unattacked

#: One step down the board along each family of lines; along a row, one to the right.
_STEPS = ((0, 1), (1, 0), (1, -1), (1, 1))
#: A crown that fills a unit square.
CROWN = "M.24 .72L.15 .3L.34 .52L.37 .2L.5 .48L.63 .2L.66 .52L.85 .3L.76 .72ZM.24 .76H.76V.84H.24Z"
LIGHT, DARK, INK, ALERT = "#f0e4cc", "#c3a57f", "#22252b", "#c62828"


class Drawing:
    """A board's picture: ``str()`` gives text, ``.svg`` gives SVG, and Jupyter shows it."""

    def __init__(
        self,
        queens: Integers,
        forbidden: NDArray[np.bool_],
        torus: bool,
        title: str,
        coordinates: bool | None,
    ) -> None:
        self._shape = rows, columns = forbidden.shape  # It has an entry for each square.
        self.n = n = max(rows, columns)
        self.title, self._coordinates = title, coordinates
        self._queens = queens
        self._forbidden = np.argwhere(forbidden)
        lines = lines_of(queens, n, torus)
        crowded = np.bincount(lines.ravel(), minlength=line_count(n))[lines] > 1
        self._at_fault = crowded.any(axis=1) | forbidden[queens[:, 0], queens[:, 1]]
        self._attacks = [
            (*_stretches(queens, lines[:, family], step, n, torus), step)
            for family, step in enumerate(_STEPS)
            if crowded[:, family].any()
        ]
        # With no clash to show, an unfinished board shows where the next queen cannot go.
        is_open = len(queens) < min(rows, columns) and not self._attacks
        squares = all_squares(rows if is_open else 0, columns)
        self._attacked = squares[~unattacked(squares, queens, n, torus)]

    def __str__(self) -> str:
        n = self.n
        cells = np.full(self._shape, ". ")
        layers = [(self._attacked, "* ")]
        for starts, lengths, step in self._attacks:
            steps = np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths)
            layers.append(((starts.repeat(lengths, axis=0) + np.outer(steps, step)) % n, "* "))
        layers += [(self._forbidden, "# "), (self._queens, "Q ")]
        for squares, symbol in [*layers, (self._queens[self._at_fault], "Q!")]:
            cells[squares[:, 0], squares[:, 1]] = symbol
        rows = ["".join(row).rstrip() for row in cells.tolist()]
        if self._coordinates and n:
            # A column's number is written downwards, since a cell has room for one digit.
            numbers = [str(place).rjust(len(str(n - 1))) for place in range(n)]
            heads = [
                f"{'':{len(numbers[0])}} {' '.join(each)}".rstrip()
                for each in zip(*numbers[: self._shape[1]], strict=True)
            ]
            rows = heads + [f"{number} {row}" for number, row in zip(numbers, rows, strict=False)]
        return "\n".join([self.title, *rows] if self.title else rows)

    __repr__ = __str__

    @property
    def svg(self) -> str:
        """A whole SVG document, which needs no other files, and a font only for coordinates."""
        size = min(max(48 * self.n, 48), 720)
        height, width = (size * side // self.n if side else size for side in self._shape)
        return self._element(f'width="{width}" height="{height}"', self._coordinates is not False)

    def svg_at(self, x: int, y: int, size: int) -> str:
        """The same, to stand inside a larger picture."""
        return self._element(
            f'x="{x}" y="{y}" width="{size}" height="{size}"', bool(self._coordinates)
        )

    def _element(self, place: str, numbered: bool) -> str:
        n, (rows, columns) = self.n, self._shape
        title = self.title or f"{rows} x {columns} board"
        if not numbered:
            return svg_document(f'{place} viewBox="0 0 {columns} {rows}"', title, self._shapes())
        margin = max(0.75, n / 14)
        view = f"{-margin:.3g} {-margin:.3g} {columns + margin:.4g} {rows + margin:.4g}"
        parts = [
            f'<rect x="{-margin:.3g}" y="{-margin:.3g}" width="100%" height="100%" fill="#fff"/>',
            *_numbers(rows, columns, margin),
            # The board has a box of its own, which cuts off the lines that wrap.
            f'<svg width="{columns}" height="{rows}">',
            *self._shapes(),
            "</svg>",
        ]
        return svg_document(f'{place} viewBox="{view}"', title, parts)

    def _shapes(self) -> list[str]:
        rows, columns = self._shape
        dark = "".join(f"M{(row + 1) % 2} {row + 0.5}H{columns}" for row in range(rows))
        colours = map((INK, ALERT).__getitem__, self._at_fault.tolist())
        return [
            f'<rect width="{columns}" height="{rows}" fill="{LIGHT}"/>',
            f'<path d="{dark}" stroke="{DARK}" stroke-dasharray="1 1"/>',
            _marks(self._attacked, "m.5 .43a.07 .07 0 1 0 .001 0z", "#7a5c3a"),
            _marks(self._forbidden, "h1v1h-1z", "#5b6068"),
            f'<path d="{"".join(self._strokes())}" fill="none" stroke="{ALERT}" '
            'stroke-width=".07" opacity=".8"/>',
            *(
                f'<path class="queen" d="{CROWN}" transform="translate({column} {row})" '
                f'fill="{colour}"/>'
                for row, column, colour in zip(*self._queens.T.tolist(), colours, strict=True)
            ),
        ]

    def _strokes(self) -> Iterator[str]:
        """A line that leaves the board is drawn again from the other side."""
        n = self.n
        for starts, lengths, step in self._attacks:
            for (row, column), length in zip(starts.tolist(), lengths.tolist(), strict=True):
                down, across = length * step[0], length * step[1]
                for up in sorted({0, (row + down) // n}):
                    for left in sorted({0, (column + across) // n}):
                        yield f"M{column - n * left + 0.5} {row - n * up + 0.5}l{across} {down}"

    def _repr_svg_(self) -> str:
        return self.svg


def as_svg_text(text: str) -> str:
    return html.escape("".join(filter(str.isprintable, text)))


def svg_document(attributes: str, title: str, parts: Iterable[str]) -> str:
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {attributes} role="img">'
    return "\n".join([f"{opening}<title>{as_svg_text(title)}</title>", *parts, "</svg>\n"])


def _stretches(
    queens: Integers, lines: Integers, step: tuple[int, int], n: int, torus: bool
) -> tuple[Integers, Integers]:
    """Where each stretch between queens on one family of lines starts, and its length in steps."""
    order = np.argsort(lines.astype(np.uint16), kind="stable")
    pairs = np.flatnonzero(np.diff(lines[order]) == 0)
    starts, ends = queens.take(order[pairs], axis=0), queens.take(order[pairs + 1], axis=0)
    lengths = (ends - starts)[:, 0 if step[0] else 1]
    if torus and all(step):
        # A pair that is joined only across an edge is joined the shorter way round.
        turn = (2 * lengths > n) & (starts[:, 1] + lengths * step[1] != ends[:, 1])
        starts[turn], ends[turn], lengths[turn] = ends[turn], starts[turn], n - lengths[turn]
    # One that starts where the last one ended is the same stretch.
    is_new = np.r_[True, index_of(starts[1:], n) != index_of(ends[:-1], n)]
    return starts[is_new], np.add.reduceat(lengths, np.flatnonzero(is_new))


def _numbers(rows: int, columns: int, margin: float) -> Iterator[str]:
    """Along the top and the left. Browsers draw tiny fonts badly, so a large one is scaled down."""
    n, scale = max(rows, columns), margin / 28
    yield (
        f'<g transform="scale({scale:.4g})" font-size="16" font-family="sans-serif" '
        f'text-anchor="middle" fill="{INK}">'
    )
    step = math.ceil(n / 16) or 1
    for place in range(0, n - step // 2, step):
        middle = (place + 0.5) / scale
        if place < columns:
            yield f'<text x="{middle:.1f}" y="-8">{place}</text>'
        if place < rows:
            yield f'<text x="-14" y="{middle + 6:.1f}">{place}</text>'
    yield "</g>"


def _marks(squares: Integers, shape: str, colour: str) -> str:
    path = "".join(f"M{column} {row}{shape}" for row, column in squares.tolist())
    return f'<path d="{path}" fill="{colour}"/>'
