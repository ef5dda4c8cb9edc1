"""Read boards from text, line by line: decide its form, and hand the lines to that form's reader.

The text is cut into lines of tokens, and records of several fields are cut down to the one with
the board. Each line then gets a kind, and the kinds decide the form. Last, every line that the
form's reader did not use is either skipped aloud or refused.
"""

from collections import Counter

import numpy as np

from nqueens.errors import InputError
from nqueens.reading import no_form, unused_lines
from nqueens.reading.found_boards import Found
from nqueens.reading.grids.assemble import read_grids
from nqueens.reading.grids.recognise import is_matrix, is_row
from nqueens.reading.hints import Hints
from nqueens.reading.lists.from_lines import is_count_then_pairs, read_lists
from nqueens.reading.lists.index_column import with_numbered_header
from nqueens.reading.notations.algebraic import read_algebraic
from nqueens.reading.notations.fen import read_fen
from nqueens.reading.stated_size import require_stated_size
from nqueens.reading.text.field_choice import choose_field
from nqueens.reading.text.layouts import Lines, tokenise
from nqueens.reading.text.line_kinds import Entry, classify
from nqueens.reading.text.quoting import quotes_of
from nqueens.reading.text.sheets import without_sheet
from nqueens.reading.text.spelling import UNDECODED, plain

#: The largest text in a form other than a list, which Python reads square by square.
MOST_PICTURE_BYTES = 32 * 2**20
#: The kinds of line that each of those forms takes. Every other form takes lists.
_PICTURE_KINDS = {"grid": ["grid", "list"], "fen": ["fen"], "algebraic": ["algebraic"]}
#: How a SAT solver's lines of values start, as layouts.
_MODEL_STARTS = "v 0", "v  0"
#: The shapes of a list with nothing in it.
_EMPTY_LISTS = "[]", "[[]]"
#: A message names at most so many fields.
_MOST_FIELDS_NAMED = 8
#: A drawing may have so many numbers on lines of their own, such as its side and a total.
_MOST_NUMBERS_BY_A_GRID = 3


def read_text(text: str, hints: Hints) -> Found:
    """Every board in a text that is neither a JSON object nor a file of parameters."""
    text = plain(without_sheet(text))
    return read_layouts(tokenise([text]), text, hints)


def read_layouts(written: list[Lines], text: str, hints: Hints) -> Found:
    """Every board on some lines. ``text`` shows their spacing, and is "" if they have none."""
    models = [each.keep((1, None)) for each in written if each.layout.startswith(_MODEL_STARTS)]
    if models and hints.form in (None, "sat"):
        hints.refuse_field("a SAT solver's model")
        return _read_lines(text, models, [], hints._replace(form="sat"))

    lines, candidates = choose_field(written, hints.field)
    rivals = ""
    if len(candidates) > 1:
        names = ", ".join(candidates[:_MOST_FIELDS_NAMED])
        rivals = f"; choose among {names} with field= or --field"
    try:
        found = _read_lines(text, lines, written, hints)
    except InputError as error:
        advice = "; if it is not UTF-8, save it as UTF-8" if UNDECODED in text else ""
        raise type(error)(f"{error}{rivals}{advice}") from None

    found.rivals = rivals
    if len(candidates) == 1:
        found.choices.append(f"only the column {candidates[0]!r}")
    side = found.sizes.max()
    if hints.n is None and side < 2 and not found.choices:
        found.choices.append(f"this is a board of side {side} and not 'no solution', unless --size")
    return found


def _read_lines(text: str, lines: list[Lines], written: list[Lines], hints: Hints) -> Found:
    """The boards on some lines. ``written`` has the text's lines before any was cut down."""
    entries = classify(lines, hints.symbols)
    if hints.n is None:
        hints = hints._replace(n=_stated_side(entries))
    form = hints.form or _form_of(entries, hints)
    if form not in _PICTURE_KINDS:
        entries = with_numbered_header(entries)
    kinds = _PICTURE_KINDS.get(form, ["list"])
    used = [entry for entry in entries if entry.kind in kinds]
    unused = [entry for entry in entries if entry.kind not in kinds]
    unused_lines.refuse_missing_values(entries)

    empty_lists = _lines_of_empty_lists(unused)
    if not used and empty_lists and not hints.n and form == "list":
        return _boards_of_no_rows(empty_lists, hints)
    if not used and form != "grid":
        raise no_form.no_board(entries, hints.form)
    if form == "list" and not hints.form:
        no_form.require_lists(used, unused, text, hints)

    if form not in _PICTURE_KINDS:
        found = read_lists(used, unused, hints, are_pairs=form == "pairs")
    elif len(text) > MOST_PICTURE_BYTES:
        raise InputError(f"only lists may be larger than {MOST_PICTURE_BYTES // 2**20} MiB")
    elif form == "grid":
        found = read_grids(entries, text, written, hints)
    else:
        texts = sorted(line for entry in used for line in entry.data.texts())
        found = read_fen(texts) if form == "fen" else read_algebraic(texts, hints.n)
    if form != "grid":
        hints.refuse_symbols(f"the form {found.form!r}")

    found.skipped += empty_lists
    last_used = max((entry.data.last_line for entry in used), default=0)
    unused_lines.skip_or_refuse(unused, found, last_used)
    found.quotes = quotes_of(found.skipped, written or lines)
    return require_stated_size(found, hints)


def _stated_side(entries: list[Entry]) -> int | None:
    """The side that lines such as "n = 8" give, if they all agree."""
    sides: set[int] = set()
    for entry in entries:
        if entry.kind == "side":
            sides.update(entry.data.values[:, 0].tolist())
    return sides.pop() if len(sides) == 1 else None


def _form_of(entries: list[Entry], hints: Hints) -> str:
    """The form that most of the text is in."""
    lines = Counter[str]()
    numbers = Counter[str]()
    sure_rows = 0
    for entry in entries:
        lines[entry.kind] += entry.data.line_count
        numbers[entry.kind] += entry.data.values.size
        if entry.kind == "grid" and is_row(entry.data):
            sure_rows += entry.data.line_count

    if lines["fen"]:
        return "fen"
    if lines["algebraic"] > sure_rows and numbers["algebraic"] > numbers["list"]:
        return "algebraic"
    if sure_rows <= 1 and is_count_then_pairs(entries, hints):
        return "pairs"
    # One or two lines of signs could be the rules above and below a list.
    numbers_allowed = _MOST_NUMBERS_BY_A_GRID if lines["grid"] > 2 else 0
    is_only_drawn = lines["grid"] > 0 and numbers["list"] <= numbers_allowed
    if sure_rows > 1 or is_only_drawn or is_matrix(entries, hints):
        return "grid"
    return "list"


def _lines_of_empty_lists(entries: list[Entry]) -> list[int]:
    lines: list[int] = []
    for entry in entries:
        if entry.data.shape in _EMPTY_LISTS:
            lines += entry.data.line_numbers.tolist()
    return lines


def _boards_of_no_rows(lines: list[int], hints: Hints) -> Found:
    sizes = np.zeros(len(lines), np.int64)
    return Found("list", np.sort(lines), sizes, np.empty(0, np.int64), width=hints.columns)
