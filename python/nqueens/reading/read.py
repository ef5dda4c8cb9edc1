"""Read boards from a file: choose its form, and hand its lines to that form's reader."""

import io
import logging
from collections import Counter
from tokenize import TokenError

import numpy as np

from nqueens.base.arguments import choice, clash, integer
from nqueens.base.limits import MOST_ARRAY_SIDE
from nqueens.base.text import Source, chunks_of, decode
from nqueens.boards.puzzle import Puzzle, from_matrix
from nqueens.errors import InputError
from nqueens.reading import grids, leftovers, lists, notation, objects, readings
from nqueens.reading.fields import only_field, unpadded
from nqueens.reading.found import Found, NoBoard, pictures
from nqueens.reading.hints import FORMS, Hints
from nqueens.reading.lines import Entry, classify
from nqueens.reading.tokens import Lines, plain, tokenise

#: The largest text in a form other than a list, which Python reads square by square.
MOST_PICTURE_BYTES = 32 * 2**20
#: The kinds of line that each form takes, if not lists.
_KINDS = {"grid": ["grid", "list"], "fen": ["fen"], "algebraic": ["algebraic"]}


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
    puzzle, log = found.only_board(), logging.getLogger("nqueens")
    if note := found.note():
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
    if (content := b"".join(chunks_of(source))).startswith(b"\x93NUMPY"):
        return _of_shape(_from_array(content, hints), hints)
    text, content = decode(content), b""
    if hints.form == "csplib" or (not hints.form and notation.is_parameter_file(text)):
        return _of_shape(notation.read_parameters(text), hints)
    hints = hints._replace(form=None) if (is_json := hints.form == "json") else hints
    if (is_json or not hints.form) and objects.start_of(text):
        found, outside = objects.read_objects(text, hints, _from_text)
        leftovers.account_for(classify(tokenise([plain(outside)])), found, 0)
        return _of_shape(found, hints)
    return _from_text(text, hints)


def _from_text(text: str, hints: Hints) -> Found:
    written = tokenise([text := plain(unpadded(text))])
    models = [each.keep((1, None)) for each in written if each.layout.startswith(("v 0", "v  0"))]
    if models and hints.form in (None, "sat"):
        return _from_lines(text, models, [], hints._replace(form="sat"))
    lines, fields = only_field(written, hints.field)
    rivals = f"; choose among {', '.join(fields[:8])} with field= or --field" * (len(fields) > 1)
    try:
        found = _from_lines(text, lines, written, hints)
    except InputError as error:
        advice = "; if it is not UTF-8, save it as UTF-8" * ("\ufffd" in text)
        raise type(error)(f"{error}{rivals}{advice}") from None
    found.rivals = rivals
    found.choices += [f"only the column {name!r}" for name in fields if not rivals]
    if hints.n is None and (side := found.sizes.max()) < 2 and not found.choices:
        found.choices.append(f"this is a board of side {side} and not 'no solution', unless --size")
    return found


def _from_lines(text: str, lines: list[Lines], written: list[Lines], hints: Hints) -> Found:
    entries = classify(lines)
    sides = {side for each in entries if each.kind == "side" for side in each.data.values[:, 0]}
    hints = hints._replace(n=int(sides.pop())) if hints.n is None and len(sides) == 1 else hints
    form = hints.form or _form_of(entries, hints)
    kinds = _KINDS.get(form, ["list"])
    used = [entry for entry in entries if entry.kind in kinds]
    unused = [entry for entry in entries if entry.kind not in kinds]
    leftovers.refuse_missing_values(entries)
    empty = [i for each in unused if each.data.shape in ("[]", "[[]]") for i in each.data.numbers]
    if not used and empty and not hints.n:
        sizes = np.zeros(len(empty), np.int64)
        return Found("list", np.sort(empty), sizes, sizes[:0], width=hints.columns)
    if not used and form != "grid":
        raise leftovers.no_board(unused)
    if form not in _KINDS:
        found = lists.read_lists(used, unused, hints)
    elif len(text) > MOST_PICTURE_BYTES:
        raise InputError(f"only lists may be larger than {MOST_PICTURE_BYTES // 2**20} MiB")
    elif form == "grid":
        found = grids.read_grids(entries, text.split("\n"), set(written), hints)
    else:
        reader = notation.read_fen if form == "fen" else notation.read_algebraic
        found = reader(sorted(line for entry in used for line in entry.data.texts()), hints.n)
    found.skipped += empty
    leftovers.account_for(unused, found, max((entry.data.numbers[-1] for entry in used), default=0))
    return _of_shape(found, hints)


def _form_of(entries: list[Entry], hints: Hints) -> str:
    lines, numbers = Counter[str](), Counter[str]()
    for kind, _, data, _ in entries:
        lines["row" if kind == "grid" and grids.is_row(data) else kind] += len(data.numbers)
        numbers[kind] += data.values.size
    is_algebraic = lines["algebraic"] > lines["row"] and numbers["algebraic"] > numbers["list"]
    if lines["fen"] or is_algebraic:
        return "fen" if lines["fen"] else "algebraic"
    drawn = lines["grid"] + lines["row"]
    is_grid = lines["row"] > 1 or (drawn and numbers["list"] <= (3 if drawn > 2 else 0))
    return "grid" if is_grid or grids.is_matrix(entries, hints) else "list"


def _of_shape(found: Found, hints: Hints) -> Found:
    """The same boards, if some of them have the rows and the columns that the options give."""
    for wanted in hints.n, hints.columns if found.width is None else None:
        if wanted is not None and wanted not in found.sizes:
            side = found.sizes[0]
            raise InputError(f"line {found.lines[0]}: the board's side is {side}, not {wanted}")
    if len(found) == 1 and found.columns.max(initial=-1) >= (found.width or found.sizes[0]):
        advice = "give its --size" if found.form == "pairs" else "give check its --columns"
        found.puzzle(0, f"; if it is wider, {advice}")
    return found


def _from_array(data: bytes, hints: Hints) -> Found:
    try:
        array = np.load(io.BytesIO(data), allow_pickle=False)
    except (ValueError, EOFError, MemoryError, SyntaxError, TokenError) as error:
        raise InputError(f"the .npy file is damaged, or holds objects: {error}") from None
    if array.dtype.kind not in "iub" or array.ndim not in (1, 2):
        raise InputError("a .npy file must hold integers, in one or two dimensions")
    count, side = (boards := np.atleast_2d(array).astype(np.int64)).shape
    if not count:
        raise NoBoard
    if count == side > 1 and hints.form != "list" and 0 <= boards.min() <= boards.max() <= 1:
        return pictures("grid", [1], [from_matrix(boards)])
    found = Found("list", np.arange(1, count + 1), np.full(count, side), boards.ravel())
    return readings.counted(found, hints)
