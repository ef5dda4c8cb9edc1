"""Find where a comment starts, though # may also be a blocked square or number a board."""

import re

from nqueens.reading.text.layouts import Lines

_COMMENT = re.compile(
    r"""(?x) (?<!\S)(?://|%|\$)
    | (?<!\S)\#(?!09*+[.:)]\s|N/A|[A-Z/0]++[!?])    # but not a numbering, or a sheet's error
    | ^(?:;+|--)[ ].*[a-z]{3}                       # these two signs only before a word
    """
)
#: Every comment has one of these, and they are far quicker to look for than the pattern.
_OPENERS = "#/%$;-"
_SQUARE_SIGNS = frozenset(".-_·□*♛♕")
_SQUARE_LETTERS = "QqXxOo"
#: So many characters after a # decide what it is.
_LOOK_AHEAD = 200


def comment_start(lines: Lines) -> int | None:
    """Where in the layout a comment starts, if one does."""
    if not any(sign in lines.layout for sign in _OPENERS):
        return None
    could_be_grid = _could_be_grid(lines)
    for opener in _COMMENT.finditer(lines.layout):
        if opener[0] != "#" or _is_remark(lines.layout, opener.end(), could_be_grid):
            return opener.start()
    return None


def _could_be_grid(lines: Lines) -> bool:
    """Whether a line has the signs of squares, or no digit but 0 and 1."""
    return not _SQUARE_SIGNS.isdisjoint(lines.shape) or set(lines.sample).isdisjoint("23456789")


def _is_remark(layout: str, start: int, could_be_grid: bool) -> bool:
    """A # is a blocked square, unless words follow it, or numbers that fit no grid."""
    after, _, _ = layout[start : start + _LOOK_AHEAD].lstrip("#").partition("#")
    has_words = any(sign.isalpha() and sign not in _SQUARE_LETTERS for sign in after)
    has_numbers = "0" in after and not could_be_grid
    return has_words or has_numbers or layout.strip() == "# 0"
