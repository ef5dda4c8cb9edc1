"""Write one board as SVG, in which a square is one unit wide."""

import html
import math
from collections.abc import Iterable, Iterator

from nqueens.boards.rendering.marks import Marks
from nqueens.boards.squares import Integers

#: A crown that fills a unit square.
CROWN = "M.24 .72L.15 .3L.34 .52L.37 .2L.5 .48L.63 .2L.66 .52L.85 .3L.76 .72ZM.24 .76H.76V.84H.24Z"
LIGHT = "#f0e4cc"
DARK = "#c3a57f"
INK = "#22252b"
ALERT = "#c62828"
#: An attacked square has a dot, and a forbidden one is filled. Both paths start at its corner.
_DOT = "m.5 .43a.07 .07 0 1 0 .001 0z"
_DOT_COLOUR = "#7a5c3a"
_FILL = "h1v1h-1z"
_FILL_COLOUR = "#5b6068"

#: The margin for coordinates is at least so many squares, and the board at most so many margins.
_LEAST_MARGIN = 0.75
_MOST_MARGINS = 14
#: The margin's width in the units of its font.
_MARGIN_IN_FONT = 28
#: On a side longer than this, only some rows and columns get their number.
_MOST_NUMBERS = 16


def escaped(text: str) -> str:
    """Any text, made safe to stand in an element."""
    return html.escape("".join(filter(str.isprintable, text)))


def document(attributes: str, title: str, parts: Iterable[str]) -> str:
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {attributes} role="img">'
    return "\n".join([f"{opening}<title>{escaped(title)}</title>", *parts, "</svg>\n"])


def board_document(marks: Marks, attributes: str, title: str, numbered: bool) -> str:
    """``attributes`` give its size, and its position if it stands in another document."""
    rows = marks.rows
    columns = marks.columns
    title = title or f"{rows} x {columns} board"
    if not numbered:
        return document(f'{attributes} viewBox="0 0 {columns} {rows}"', title, _shapes(marks))
    margin = max(_LEAST_MARGIN, marks.side / _MOST_MARGINS)
    view = f"{-margin:.3g} {-margin:.3g} {columns + margin:.4g} {rows + margin:.4g}"
    parts = [
        f'<rect x="{-margin:.3g}" y="{-margin:.3g}" width="100%" height="100%" fill="#fff"/>',
        *_numbers(marks, margin),
        # The board has a box of its own, which cuts off the lines that wrap.
        f'<svg width="{columns}" height="{rows}">',
        *_shapes(marks),
        "</svg>",
    ]
    return document(f'{attributes} viewBox="{view}"', title, parts)


def _shapes(marks: Marks) -> Iterator[str]:
    """From the bottom layer up. The dark squares of a row are one thick dashed line."""
    dark = "".join(f"M{(row + 1) % 2} {row + 0.5}H{marks.columns}" for row in range(marks.rows))
    yield f'<rect width="{marks.columns}" height="{marks.rows}" fill="{LIGHT}"/>'
    yield f'<path d="{dark}" stroke="{DARK}" stroke-dasharray="1 1"/>'
    yield _on_each(marks.attacked, _DOT, _DOT_COLOUR)
    yield _on_each(marks.forbidden, _FILL, _FILL_COLOUR)
    strokes = "".join(_strokes(marks))
    yield f'<path d="{strokes}" fill="none" stroke="{ALERT}" stroke-width=".07" opacity=".8"/>'
    for row, column, at_fault in zip(
        *marks.queens.T.tolist(), marks.at_fault.tolist(), strict=True
    ):
        yield (
            f'<path class="queen" d="{CROWN}" transform="translate({column} {row})" '
            f'fill="{ALERT if at_fault else INK}"/>'
        )


def _on_each(squares: Integers, shape: str, colour: str) -> str:
    path = "".join(f"M{column} {row}{shape}" for row, column in squares.tolist())
    return f'<path d="{path}" fill="{colour}"/>'


def _strokes(marks: Marks) -> Iterator[str]:
    """The attacks' segments. One that leaves the board is drawn again from the other side."""
    n = marks.side
    for starts, lengths, step in marks.attacks:
        for (row, column), length in zip(starts.tolist(), lengths.tolist(), strict=True):
            down = length * step.down
            across = length * step.across
            for boards_up in sorted({0, (row + down) // n}):
                for boards_left in sorted({0, (column + across) // n}):
                    x = column - n * boards_left + 0.5
                    y = row - n * boards_up + 0.5
                    yield f"M{x} {y}l{across} {down}"


def _numbers(marks: Marks, margin: float) -> Iterator[str]:
    """Along the top and the left. Browsers draw tiny fonts badly, so a large one is scaled down."""
    scale = margin / _MARGIN_IN_FONT
    yield (
        f'<g transform="scale({scale:.4g})" font-size="16" font-family="sans-serif" '
        f'text-anchor="middle" fill="{INK}">'
    )
    step = math.ceil(marks.side / _MOST_NUMBERS) or 1
    for place in range(0, marks.side - step // 2, step):
        middle = (place + 0.5) / scale
        if place < marks.columns:
            yield f'<text x="{middle:.1f}" y="-8">{place}</text>'
        if place < marks.rows:
            yield f'<text x="-14" y="{middle + 6:.1f}">{place}</text>'
    yield "</g>"
