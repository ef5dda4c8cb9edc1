"""Choose a text's form from the kinds of its lines, and hand those lines to that form's reader."""

import re
from collections import Counter
from dataclasses import replace
from functools import partial

from nqueens.boards.puzzle import Puzzle
from nqueens.errors import InputError
from nqueens.formats.hints import Hints
from nqueens.formats.reading import beside, grids, leftovers, lists, notation, objects
from nqueens.formats.reading.found import (
    SAMPLE,
    Found,
    Lists,
    NoBoard,
    Pictures,
    advice_on,
    of_side,
)
from nqueens.formats.reading.lines import SIDE, Line, classify

#: The largest text in a form other than a list, which Python reads square by square.
MOST_PICTURE_BYTES = 32 * 2**20

_LOOKALIKES = {"\u2212": "-", "\u2013": "-", "\u00a0": " ", "\u202f": " ", "\u3000": " "}
_LOOKALIKES |= dict.fromkeys("\u2018\u2019\u201c\u201d", '"') | {"\u200b": ""}
_LOOKALIKES |= {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}  # full-width forms
#: Names such as V1, V2, V3, which are no squares if a board of another kind follows.
_HEADING = re.compile(r"""[\s,;"]*+([A-Za-z])[01]\b(?>[ \t,;"]++\1\d++)*+[\s,;"]*""")
#: A table's row of numbers, and then a cell of words.
_REMARK = re.compile(r"""((?>"?-?\d++"?[,;\t] ?)++)[ "]*+[^\W\d]{2}\D*""")
_VERDICT = re.compile(r'(?i)[\s"]*+(none|null|true|false)\W*')
_DIGITS = re.compile(r"\s*\d{4,9}\s*")
_KINDS = {"fen": {"fen"}, "algebraic": {"squares"}, "grid": {"cells", "numbers"}}


def read_text(text: str, hints: Hints) -> Found:
    if "\0" in text:
        raise InputError("line 1: this is not text; save it as plain text or CSV")
    if not text.isascii():
        text = text.translate(str.maketrans(_LOOKALIKES))
    if hints.form == "csplib" or (not hints.form and notation.is_parameter_file(text)):
        return notation.read_parameters(_small(text))
    if hints.form in (None, "json") and objects.start_of(text):
        found, outside = objects.read_objects(text, hints._replace(form=None), _from_lines)
        return leftovers.account_for(list(classify(outside)), found)
    if hints.form in (None, "sat") and (model := notation.model_in(text)):
        return lists.read_lists(model, hints._replace(form="sat"))
    return _from_records(text, hints._replace(form=None) if hints.form == "json" else hints)


def _from_records(text: str, hints: Hints) -> Found:
    """Set aside what stands beside the boards, but name each line by its number in the file."""
    text, fields, choices = beside.without_other_fields(text, hints.field)
    is_cut = len(beside.stacked(text[:SAMPLE])) > text.count("\n", 0, SAMPLE) + 1
    moved = dict(enumerate(beside.stacked(_small(text)), 1)) if is_cut else {}
    try:
        found = _from_lines("\n".join(line for _, line in moved.values()) or text, hints)
    except InputError as error:
        cause = re.sub(r"(?<=line )\d+", lambda i: str(moved.get(int(i[0]), [i[0]])[0]), str(error))
        advice = advice_on(fields)
        if "\ufffd" in text:
            advice += "; if it is not UTF-8, save it as UTF-8"
        raise type(error)(cause + advice) from None
    if moved and isinstance(found, Pictures):
        skipped = tuple(sorted({moved[line][0] for line in found.skipped}))
        found = replace(found, lines=[moved[line][0] for line in found.lines], skipped=skipped)
    if hints.n is None and (side := found.sizes().max()) < 2:
        choices.append(f"this is a board of side {side} and not 'no solution', unless --size")
    return replace(found, choices=(*choices, *found.choices), fields=tuple(fields))


def _from_lines(text: str, hints: Hints) -> Found:
    if re.fullmatch(r"\s*+\[\s*+\]\s*", text) and not hints.n:
        return Pictures([Puzzle(0)], [1])
    lines = _reconsidered(list(classify(text)))
    sides = (SIDE.fullmatch(line.text) for line in lines if line.kind == "side")
    if hints.n is None and len(stated := {int(s[1] or s[2]) for s in sides if s}) == 1:
        hints = hints._replace(n=stated.pop())
    form = hints.form or _form_of(lines)
    kinds = _KINDS.get(form, {"numbers"})
    unused = [line for line in lines if line.kind not in kinds]
    leftovers.refuse_misplaced(unused)
    data = _joined([line for line in lines if line.kind in kinds])
    readers = {
        "fen": lambda: notation.read_fen(_small(data)),
        "algebraic": lambda: notation.read_algebraic(_small(data), hints.n),
        "grid": lambda: grids.read_grids(_small(data), hints),
    }
    labelled = [line.number for line in lines if line.label]
    try:
        found = readers.get(form, partial(lists.read_lists, data, hints, labelled))()
        if isinstance(found := of_side(found, hints.n), Lists) and len(found) == 1:
            found.board(0)
    except InputError as error:
        raise leftovers.explain(error, unused, data) from None
    return leftovers.account_for(unused, found, data)


def _reconsidered(lines: list[Line]) -> list[Line]:
    """Settle the lines whose kind only the other lines can show."""
    data = [line for line in lines if _has_data(line)]
    if len(data) > 1 and _HEADING.fullmatch(data[0].text) and data[1].kind in ("numbers", "cells"):
        lines[lines.index(data[0])] = data[0]._replace(kind="comment")
    is_verdict = all(_VERDICT.fullmatch(line.text) for line in data)
    # One label means one thing, so a solver's faulty board is kept along with its good ones.
    kinds = {line.label: line.kind for line in data if line.label}
    remarks = {line: _REMARK.fullmatch(line.text) for line in lines if line.kind == "words"}
    has_remarks = sum(map(bool, remarks.values())) > 2
    for i, line in enumerate(lines):
        if line.kind != "words":
            lines[i] = line._replace(kind="words") if is_verdict and _has_data(line) else line
        elif line.label in kinds and re.search(r"\d", line.data):
            lines[i] = line._replace(kind=kinds[line.label])
        elif has_remarks and (remark := remarks[line]):
            lines[i] = line._replace(kind="numbers", data=remark[1])
        elif not (data or has_remarks) and _DIGITS.fullmatch(line.data) and len(set(line.data)) > 3:
            lines[i] = line._replace(kind="numbers")
    return lines


def _has_data(line: Line) -> bool:
    if line.kind == "numbers":
        return bool(re.search(r"\d", line.data))
    return line.kind in ("cells", "squares", "fen")


def _form_of(lines: list[Line]) -> str:
    kinds = Counter(line.kind for line in lines if _has_data(line))
    numbers = _joined([line for line in lines if line.kind == "numbers"][:4096])[:SAMPLE]
    # A line of one symbol may be only a rule, and one of letters only a heading.
    rows = sum(
        len(set(line.data) - set(' \t,;|"')) > 1 or bool(re.search(r"[Qq♛♕]|\|\s*+\|", line.data))
        for line in lines
        if line.kind == "cells" and not re.search(r"[Aa]\W*+[Bb]", line.data)
    )
    if kinds["fen"] or kinds["squares"] > rows:
        return "fen" if kinds["fen"] else "algebraic"
    count = len(re.findall(r"\d+", numbers))
    if rows > 1 or (kinds["cells"] and count <= (3 if kinds["cells"] > 2 else 0)):
        return "grid"
    return "grid" if grids.is_matrix(numbers) else "list"


def _joined(lines: list[Line]) -> str:
    """Their data, on the lines where it was."""
    parts, number = [], 1
    for line in lines:
        parts += ["\n" * (line.number - number), line.data]
        number = line.number + (line.data.count("\n") if line is not lines[-1] else 0)
    return "".join(parts)


def _small(text: str) -> str:
    if not text.strip(" \t\n,;\"'"):
        raise NoBoard
    if len(text) > MOST_PICTURE_BYTES:
        raise InputError(f"only lists may be larger than {MOST_PICTURE_BYTES // 2**20} MiB")
    return text
