"""What ``draw`` returns for one board."""

from nqueens.boards.rendering.marks import Marks
from nqueens.boards.rendering.svg import board_document
from nqueens.boards.rendering.text import board_lines

#: In pixels: a square, and the longer side of the widest board.
_SQUARE = 48
_WIDEST = 720


class Drawing:
    """One board: ``str()`` gives text, ``.svg`` gives SVG, and Jupyter shows it."""

    def __init__(self, marks: Marks, title: str, coordinates: bool | None) -> None:
        self.n = marks.side
        self.title = title
        self._marks = marks
        self._coordinates = coordinates

    def __str__(self) -> str:
        lines = board_lines(self._marks, numbered=bool(self._coordinates))
        return "\n".join([self.title, *lines] if self.title else lines)

    __repr__ = __str__

    @property
    def svg(self) -> str:
        """A whole SVG document, which needs no other files, and a font only for coordinates."""
        marks = self._marks
        size = min(_SQUARE * max(self.n, 1), _WIDEST)
        width = size * marks.columns // self.n if marks.columns else size
        height = size * marks.rows // self.n if marks.rows else size
        attributes = f'width="{width}" height="{height}"'
        return board_document(marks, attributes, self.title, self._coordinates is not False)

    def svg_at(self, x: int, y: int, size: int) -> str:
        """The same, to stand inside a larger document."""
        attributes = f'x="{x}" y="{y}" width="{size}" height="{size}"'
        return board_document(self._marks, attributes, self.title, bool(self._coordinates))

    def _repr_svg_(self) -> str:
        return self.svg
