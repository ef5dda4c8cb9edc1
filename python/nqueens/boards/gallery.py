"""Several boards' pictures in rows, as text or as SVG."""

from collections.abc import Sequence
from itertools import zip_longest

from nqueens.boards.picture import INK, Drawing, as_svg_text, svg_document

#: The widest that a row of boards grows by default, in characters and in pixels.
_TEXT_WIDTH, _PIXEL_WIDTH = 80, 960
#: In pixels: a square, the narrowest board, the gap between boards, and a line of text.
_SQUARE, _NARROWEST, _GAP, _LINE = 24, 96, 20, 22
_TEXT_GAP = "   "


class Gallery:
    """Pictures of boards: ``str()`` gives text, ``.svg`` gives SVG, and Jupyter shows it."""

    def __init__(self, drawings: Sequence[Drawing], title: str, per_row: int | None) -> None:
        self._drawings, self._title, self._per_row = drawings, title, per_row

    def __str__(self) -> str:
        blocks = [str(drawing).splitlines() for drawing in self._drawings]
        width = max((len(line) for block in blocks for line in block), default=0)
        across = self._across(_TEXT_WIDTH, width, len(_TEXT_GAP))
        rows = [
            "\n".join(
                _TEXT_GAP.join(line.ljust(width) for line in lines).rstrip()
                for lines in zip_longest(*blocks[start : start + across], fillvalue="")
            )
            for start in range(0, len(blocks), across)
        ]
        return "\n\n".join([self._title, *rows] if self._title else rows)

    __repr__ = __str__

    @property
    def svg(self) -> str:
        """A whole SVG document."""
        side = max((drawing.n for drawing in self._drawings), default=0)
        size = min(max(_SQUARE * side, _NARROWEST), _PIXEL_WIDTH // 2 - _GAP)
        across = self._across(_PIXEL_WIDTH, size, _GAP)
        label = _LINE if any(drawing.title for drawing in self._drawings) else 0
        top = _LINE + _GAP // 2 if self._title else 0
        wide, tall = size + _GAP, label + size + _GAP
        width, height = across * wide + _GAP, top + -(-len(self._drawings) // across) * tall + _GAP
        parts = [f'<rect width="{width}" height="{height}" fill="#fff"/>']
        parts += [_caption(self._title, _GAP, _GAP // 2, width - 2 * _GAP)]
        for place, drawing in enumerate(self._drawings):
            x, y = _GAP + place % across * wide, _GAP + top + place // across * tall
            parts += [_caption(drawing.title, x, y, size), drawing.svg_at(x, y + label, size)]
        title = self._title or f"{len(self._drawings):,} boards"
        return svg_document(
            f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"', title, parts
        )

    def _across(self, room: int, width: int, gap: int) -> int:
        wanted = self._per_row or (room + gap) // (width + gap)
        return max(min(wanted, len(self._drawings)), 1)

    def _repr_svg_(self) -> str:
        return self.svg


def _caption(text: str, x: int, y: int, width: int) -> str:
    """Its own box cuts off what is too long."""
    return text and (
        f'<svg x="{x}" y="{y}" width="{width}" height="{_LINE}"><text y="15" font-size="15" '
        f'font-family="sans-serif" fill="{INK}">{as_svg_text(text)}</text></svg>'
    )
