"""Read boards from a file, whether it holds text or an array."""

import io
import logging
from tokenize import TokenError

import numpy as np

from nqueens.base.arguments import choice, clash, integer
from nqueens.base.limits import MOST_ARRAY_SIDE
from nqueens.base.text import Source, content_of, decode
from nqueens.boards.puzzle import Puzzle, from_matrix
from nqueens.errors import InputError
from nqueens.formats.hints import FORMS, Hints
from nqueens.formats.reading import forms, lists
from nqueens.formats.reading.found import Found, NoBoard, Pictures, note_on, of_side, only_board


def read(
    source: Source,
    *,
    n: int | None = None,
    base: int | None = None,
    form: str | None = None,
    queen_symbols: str = "",
    blocked_symbols: str = "",
    field: str | None = None,
) -> Puzzle:
    """Read a board from a path or an open file, in any form that docs/boards.md lists.

    A choice between readings is logged as a warning, and skipped lines as information.

    Args:
        source: The file.
        n: The side of the board. Algebraic squares need it unless it is 8.
        base: What a list counts from, 0 or 1, where its entries do not show that.
        form: What the file is, if not to tell from its lines.
        queen_symbols, blocked_symbols: What these characters stand for in a grid.
        field: The column, key, variable or predicate that holds the board.

    Raises:
        ValueError: The file is malformed or ambiguous. The message gives the line and the cause.

    >>> import io
    >>> read(io.StringIO("2 4 1 3")).placed
    ((0, 1), (1, 3), (2, 0), (3, 2))
    """
    found = read_all(source, Hints(n, base, form, queen_symbols, blocked_symbols, field))
    if base is not None and isinstance(found, Pictures) and found.form != "pairs":
        raise clash("base", "a board that is not a list of columns")
    puzzle, log = only_board(found), logging.getLogger("nqueens")
    if note := note_on(found):
        log.log(logging.WARNING if found.choices else logging.INFO, "nqueens: %s", note)
    if found.torus:
        log.warning("nqueens: the file is of a torus, which a Puzzle does not say; pass torus=True")
    return puzzle


def read_all(source: Source, hints: Hints) -> Found:
    """Every board in a file, which holds at least one."""
    hints = hints._replace(n=None if hints.n is None else integer("n", hints.n, 0, MOST_ARRAY_SIDE))
    choice("base", hints.base and integer("base", hints.base), (None, 0, 1))
    choice("form", hints.form, (None, *FORMS))
    if both := set(hints.queen_symbols) & set(hints.blocked_symbols):
        raise InputError(f"{min(both)!r} cannot be both a queen and a blocked square")
    if (content := content_of(source)).startswith(b"\x93NUMPY"):
        return of_side(_from_array(content, hints), hints.n)
    return of_side(forms.read_text(decode(content), hints), hints.n)


def _from_array(data: bytes, hints: Hints) -> Found:
    try:
        array = np.load(io.BytesIO(data), allow_pickle=False)
    except (ValueError, EOFError, MemoryError, SyntaxError, TokenError) as error:
        raise InputError(f"the .npy file is damaged, or holds objects: {error}") from None
    if array.dtype.kind not in "iub" or array.ndim not in (1, 2):
        raise InputError("a .npy file must hold integers, in one or two dimensions")
    boards = np.atleast_2d(array).astype(np.int64)
    if not len(boards) or (not boards.size and len(boards) > 1):
        raise NoBoard
    count, side = boards.shape
    if count == side > 1 and hints.form != "list" and boards.min() >= 0 and boards.max() <= 1:
        return Pictures([from_matrix(boards)], [1], form="grid")
    numbers = np.arange(1, count + 1)
    return lists.from_values(boards.ravel(), numbers * side, numbers, hints)
