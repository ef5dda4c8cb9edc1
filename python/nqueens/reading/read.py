"""Read boards from a file: check the options, and choose the reader for its kind."""

import logging

from nqueens.base.arguments import choice, clash, integer
from nqueens.base.limits import MOST_ARRAY_SIDE
from nqueens.base.text import Source, chunks_of, decode
from nqueens.boards.puzzle import Puzzle
from nqueens.errors import InputError
from nqueens.reading.by_lines import read_text
from nqueens.reading.found_boards import Found
from nqueens.reading.hints import FORMS, Hints
from nqueens.reading.notations import csplib, json_objects, npy
from nqueens.reading.stated_size import require_stated_size
from nqueens.reading.text.layouts import tokenise
from nqueens.reading.text.line_kinds import classify
from nqueens.reading.text.spelling import plain
from nqueens.reading.unused_lines import skip_or_refuse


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
    if base is not None and found.puzzles and found.form != "pairs":
        raise clash("base", "a board that is not a list of columns")
    puzzle = found.only_board()

    log = logging.getLogger("nqueens")
    note = found.note()
    if note:
        log.log(logging.WARNING if found.choices else logging.INFO, "nqueens: %s", note)
    if found.torus:
        log.warning("nqueens: the file is of a torus, which a Puzzle does not say; pass torus=True")
    return puzzle


def read_all(source: Source, hints: Hints) -> Found:
    """Every board in a file, which holds at least one."""
    hints = _checked(hints)
    content = b"".join(chunks_of(source))
    if content.startswith(npy.MAGIC):
        return require_stated_size(npy.read_array(content, hints), hints)
    text = decode(content)
    del content  # A large file is not held twice.

    if hints.form == "csplib" or (not hints.form and csplib.is_parameter_file(text)):
        return require_stated_size(csplib.read_parameters(text), hints)
    if hints.form == "json":
        # JSON with no object is read as any list is, and an object's board may have any form.
        hints = hints._replace(form=None)
    if not hints.form and json_objects.has_object(text):
        return _read_json(text, hints)
    return read_text(text, hints)


def _checked(hints: Hints) -> Hints:
    if hints.n is not None:
        hints = hints._replace(n=integer("n", hints.n, 0, MOST_ARRAY_SIDE))
    choice("base", hints.base and integer("base", hints.base), (None, 0, 1))
    choice("form", hints.form, (None, *FORMS))
    both = set(hints.queen_symbols) & set(hints.blocked_symbols)
    if both:
        raise InputError(f"{min(both)!r} cannot be both a queen and a blocked square")
    return hints


def _read_json(text: str, hints: Hints) -> Found:
    objects, outside = json_objects.parse(text)
    found = json_objects.read_objects(objects, hints, read_text)
    unused = classify(tokenise([plain(outside)]))
    skip_or_refuse(unused, found, last_used=0)
    return require_stated_size(found, hints)
