"""Read boards from a file: check the options, and choose the reader for its kind."""

import logging
import re

from nqueens.base.arguments import choice, integer
from nqueens.base.limits import MOST_ARRAY_SIDE
from nqueens.base.text import Source, chunks_of, decode
from nqueens.boards.puzzle import Puzzle, queens_of
from nqueens.boards.squares import are_peaceful
from nqueens.errors import InputError
from nqueens.reading.by_lines import read_layouts, read_text
from nqueens.reading.found_boards import Found
from nqueens.reading.hints import FORMS, Hints
from nqueens.reading.notations import csplib, json_objects, npy
from nqueens.reading.stated_size import require_stated_size
from nqueens.reading.text.layouts import tokenise
from nqueens.reading.text.line_kinds import classify
from nqueens.reading.text.quoting import fits_no_form, quotes_of
from nqueens.reading.text.spelling import plain
from nqueens.reading.unused_lines import skip_or_refuse

#: How JSON with no object starts one of its lines.
_JSON_START = re.compile(r'(?m)^[ \t]*+[\["]')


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
    """Read a board from a path or an open file, in any form that docs/reading.md lists.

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
    found.require_use_for_base(base)
    puzzle = found.only_board()

    log = logging.getLogger("nqueens")
    note = found.note()
    if note:
        log.log(logging.WARNING if found.choices else logging.INFO, "nqueens: %s", note)
    if found.other_readings and not are_peaceful(queens_of(puzzle), puzzle.n, found.torus):
        log.warning("nqueens: the queens attack each other; %s", "; ".join(found.other_readings))
    if found.torus:
        log.warning("nqueens: the file is of a torus, which a Puzzle does not say; pass torus=True")
    return puzzle


def read_all(source: Source, hints: Hints) -> Found:
    """Every board in a file, which holds at least one."""
    hints = _checked(hints)
    content = b"".join(chunks_of(source))
    if content.startswith(npy.MAGIC):
        return npy.read_array(content, hints, read_layouts)
    text = decode(content)
    del content  # A large file is not held twice.

    if hints.form == "csplib" or (not hints.form and csplib.is_parameter_file(text)):
        return require_stated_size(csplib.read_parameters(text, hints), hints)
    # An object with no list, such as {"0": 1, "1": 3}, may itself be a board of the given form.
    could_hold_board = hints.form in (None, "json") or "[" in text
    if could_hold_board and json_objects.has_object(text):
        return _read_json(text, hints)
    if hints.form == "json":
        _require_json(text)
        hints = hints._replace(form=None)  # JSON with no object is read as any list is.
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


def _require_json(text: str) -> None:
    content = text.lstrip()
    if content and not _JSON_START.search(content):
        number = text.count("\n", 0, len(text) - len(content)) + 1
        line, _, _ = content.partition("\n")
        raise fits_no_form(number, line, "json")


def _read_json(text: str, hints: Hints) -> Found:
    """Any form but "json" that the user gave is that of the boards inside the objects."""
    objects, outside = json_objects.parse(text)
    inner_hints = hints._replace(form=None) if hints.form == "json" else hints
    found = json_objects.read_objects(objects, inner_hints, read_text)
    around = tokenise([plain(outside)])
    skip_or_refuse(classify(around), found, last_used=0)
    found.quotes = quotes_of(found.skipped, around) | found.quotes
    return require_stated_size(found, hints)
