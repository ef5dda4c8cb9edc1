"""What ``draw`` returns for several boards: their drawings, in rows."""

import math
from collections.abc import Sequence
from itertools import zip_longest

from nqueens.boards.rendering.drawing import Drawing
from nqueens.boards.rendering.svg import INK, document, escaped

#: The widest that a row of boards grows by default, in characters and in pixels.
_TEXT_WIDTH = 80
_PIXEL_WIDTH = 960
_TEXT_GAP = "   "
#: These are in pixels. Two of the widest boards fit side by side.
_SQUARE = 24
_GAP = 20
_CAPTION_HEIGHT = 22
_NARROWEST_BOARD = 96
_WIDEST_BOARD = _PIXEL_WIDTH // 2 - _GAP


class Gallery:
    """Several boards: ``str()`` gives text, ``.svg`` gives SVG, and Jupyter shows it."""

    def __init__(self, drawings: Sequence[Drawing], title: str, per_row: int | None) -> None:
        self._drawings = drawings
        self._title = title
        self._per_row = per_row

    def __str__(self) -> str:
        blocks = [str(drawing).splitlines() for drawing in self._drawings]
        width = max((len(line) for block in blocks for line in block), default=0)
        across = self._across(_TEXT_WIDTH, width, len(_TEXT_GAP))
        rows = [
            _side_by_side(blocks[start : start + across], width)
            for start in range(0, len(blocks), across)
        ]
        return "\n\n".join([self._title, *rows] if self._title else rows)

    __repr__ = __str__

    @property
    def svg(self) -> str:
        """A whole SVG document."""
        drawings = self._drawings
        side = max((drawing.n for drawing in drawings), default=0)
        board_size = min(max(_SQUARE * side, _NARROWEST_BOARD), _WIDEST_BOARD)
        across = self._across(_PIXEL_WIDTH, board_size, _GAP)
        down = math.ceil(len(drawings) / across)
        title_height = _CAPTION_HEIGHT + _GAP // 2 if self._title else 0
        label_height = _CAPTION_HEIGHT if any(drawing.title for drawing in drawings) else 0
        # A cell holds a label, a board, and the gap that follows them.
        cell_width = board_size + _GAP
        cell_height = label_height + board_size + _GAP
        width = _GAP + across * cell_width
        height = _GAP + title_height + down * cell_height

        parts = [
            f'<rect width="{width}" height="{height}" fill="#fff"/>',
            _caption(self._title, _GAP, _GAP // 2, width - 2 * _GAP),
        ]
        for index, drawing in enumerate(drawings):
            row, column = divmod(index, across)
            x = _GAP + column * cell_width
            y = _GAP + title_height + row * cell_height
            parts.append(_caption(drawing.title, x, y, board_size))
            parts.append(drawing.svg_at(x, y + label_height, board_size))
        attributes = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        return document(attributes, self._title or f"{len(drawings):,} boards", parts)

    def _across(self, room: int, width: int, gap: int) -> int:
        """How many boards stand in a row."""
        wanted = self._per_row or (room + gap) // (width + gap)
        return max(min(wanted, len(self._drawings)), 1)

    def _repr_svg_(self) -> str:
        return self.svg


def _side_by_side(blocks: list[list[str]], width: int) -> str:
    return "\n".join(
        _TEXT_GAP.join(line.ljust(width) for line in lines).rstrip()
        for lines in zip_longest(*blocks, fillvalue="")
    )


def _caption(text: str, x: int, y: int, width: int) -> str:
    """Its own box cuts off what is too long."""
    if not text:
        return ""
    return (
        f'<svg x="{x}" y="{y}" width="{width}" height="{_CAPTION_HEIGHT}">'
        f'<text y="15" font-size="15" font-family="sans-serif" fill="{INK}">{escaped(text)}</text>'
        "</svg>"
    )
