"""Find the tables of numbers that a solver's lines of subtotals could be."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from nqueens.boards.squares import Columns, Integers
from nqueens.errors import InputError
from nqueens.reading.fields import cells_of, header_of
from nqueens.reading.leftovers import MISSING
from nqueens.reading.lines import comment_start
from nqueens.reading.tokens import Lines, size_of

#: A line that starts with one of these words, among lines that do not, is no subtotal.
_REMARKS = {"total", "sum", "time", "elapsed", "n"}
#: A whole number or a fraction, in a layout.
_NUMBER = re.compile("(09*|\x01)")


class Table(NamedTuple):
    values: Columns
    lines: Integers
    #: What a header or a label calls each column, or "".
    names: list[str]
    #: The columns that stand in brackets.
    bracketed: range = range(0)
    #: How the text was taken, unless as a record on each line.
    note: str = ""


def tables_in(text: list[Lines], n: int) -> Iterator[Table]:
    """Each table that the text could be, the likeliest first."""
    data = [_one_by_one(each) for each in text if each.width and comment_start(each) != 0]
    if not (data and (records := _records(list(_with_fractions_alike(data))))):
        return
    order = np.argsort(lines := np.concatenate([each.numbers for each in records]), kind="stable")
    values, lines = np.concatenate([each.values for each in records])[order], lines[order]
    model = max(records, key=lambda each: len(each.numbers))
    for each in (each for each in text if each.layout == "\x02" and model.layout == "0:0:0"):
        raise each.error(f"{each.sample!r} could be a time; put spaces between the numbers")
    table = _named(Table(values, lines, [""] * model.width), model, text)
    if model.width > 1 or len(lines) == 1:
        yield table
    counts = table.values[:, table.bracketed or slice(None)].ravel() if 1 in values.shape else ()
    if len(counts) == n or (len(counts) == n + 1 and counts[n] == np.sum(counts[:n])):
        values = np.column_stack([range(n), counts[:n]])
        yield Table(values, np.resize(lines, n), ["", ""], note="these are the first row's counts")
    elif 1 < len(lines) < model.width - 1:
        names = [" ".join(each.words) for each in records for _ in each.numbers]
        last = lines[-1:].repeat(model.width)
        yield Table(values.T, last, [names[i] for i in order], note="the table is on its side")


def _one_by_one(lines: Lines) -> Lines:
    """A line may hold many records, as a printed dictionary or list does."""
    size = max((size_of(token) for token in lines.tokens if token["L"]), default=0)
    count = sum(t[0].count("0") // size for t in lines.tokens if t["L"] and size_of(t) == size)
    shape, words = lines.shape.replace("L", "["), lines.words
    if not size and "{" in lines.layout and "w" not in shape.partition("[")[2]:
        count = shape.partition("[")[2].count(":")
    elif not size and words:
        times = words.count(words[0])
        count = times * (words == words[: len(words) // times] * times)
    if count < 2:
        return lines
    rest = lines.keep((lines.tokens[shape.index("[")].start() if "[" in shape else 0, None))
    if rest.width % count or (size := rest.width // count) < 2:
        return lines
    first = "0".join(rest.layout.split("0", size)[:size]) + "0"
    return Lines(first, lines.numbers.repeat(count), rest.values.reshape(-1, size), lines.sample)


def _with_fractions_alike(data: list[Lines]) -> Iterator[Lines]:
    """Where other lines have a fraction, such as a time, 1.0 is no whole number either."""
    parts = [_NUMBER.split(each.layout) for each in data]
    fractions = defaultdict[tuple[object, ...], set[int]](set)
    for each, own in zip(data, parts, strict=True):
        fractions[len(own), *each.words] |= {i for i, part in enumerate(own) if part == "\x01"}
    for each, own in zip(data, parts, strict=True):
        places = fractions[len(own), *each.words]
        kept = [i not in places for i in range(1, len(own), 2) if own[i] != "\x01"]
        # It must have been written with a point, and leave a prefix and a subtotal.
        if sum(kept) >= 2 and 0 < kept.count(False) <= each.sample.count("."):
            layout = "".join("\x01" if i in places else part for i, part in enumerate(own))
            each = Lines(layout, each.numbers, each.values[:, kept], each.sample)
        yield each


def _records(data: list[Lines]) -> list[Lines]:
    """The lines of the usual kind are records. Any other must be a title or a remark."""
    kinds = Counter[tuple[int, frozenset[str]]]()
    for each in data:
        kinds[each.width, frozenset(each.words)] += each.values.size
    width, words = max(kinds, key=lambda kind: (kinds[kind], -len(kind[1])))
    usual = [each for each in data if each.width == width and set(each.words) == words]
    first, last = min(each.numbers[0] for each in usual), max(each.numbers[-1] for each in usual)
    records = []
    for each in data:
        # A # after numbers is a label if the other lines are as long, and otherwise a comment.
        if each.width != width and (start := comment_start(each)):
            each = each.keep((0, start))
        own, is_inside = set(each.words), ((first < each.numbers) & (each.numbers < last)).any()
        if each.shape[:1] == "w" and each.words[0].lower() in _REMARKS and own - words:
            continue
        is_number = each.shape == "n" and each.width == 1 and not is_inside  # a side or a total
        is_like = 2 * len(own & words) >= len(own) and not is_number
        is_like |= each.shape[:1] == "n" and size_of(each.tokens[0]) >= width > 1
        if each.width == width and (is_like or is_inside or first == last or own == words):
            records.append(each)
        elif is_like or (is_inside and each.shape[0] in "nL[") or _is_damaged(each, usual[0]):
            cause = f"it has {each.width} whole numbers, and other lines have {width}"
            raise each.error(f"{cause}; mend it, or put # before it")
    return records


def _is_damaged(lines: Lines, model: Lines) -> bool:
    """Whether a line has the cells of a record, or a word such as NaN, but too few numbers."""
    cells, wanted = (sum(map(each.layout.count, ",;\t")) for each in (lines, model))
    is_row = cells == wanted > 0 and not header_of(lines)
    is_missing = MISSING.search(lines.layout[:999].replace(" ", ","))
    return lines.width < model.width and bool(is_row or is_missing)


def _named(table: Table, model: Lines, text: list[Lines]) -> Table:
    """The same table, with the names from its header, or else from the words on its lines."""
    *parts, _ = (part.lstrip("9").rpartition("\x01")[2] for part in model.layout.split("0"))
    words = ("".join(c if c.isalpha() else " " for c in part[-40:]).split() for part in parts)
    names, kept = [each[-1] if each else "" for each in words], list(range(model.width))
    sign = max(" ,;\t|", key=lambda sign: 0.5 if sign == " " else model.layout.count(sign))
    cells = cells_of(model, sign)
    for head in [each for each in text if each.words and each.numbers[0] < table.lines[0]][-1:]:
        head = head.keep((1, None)) if head.layout[0] in "#%" else head
        if cells and len(header := header_of(head, sign)) == len(cells):
            names = np.repeat(header, [cell.width for cell in cells]).tolist()
    for i, (before, after) in enumerate(pairwise(parts) if model.width > 2 else ()):
        is_name = before.rstrip("_[")[-1:].isalpha() and after.strip(' "]') in (":", "=")
        if is_name and not np.ptp(table.values[:, i]):  # It is the 1 of "c1=5" on every line.
            names[i + 1] = f"{names[i]}{table.values[0, i]}"
            kept.remove(i)
    lists = (token for token in model.tokens if token["L"] and size_of(token) < model.width)
    if longest := max(lists, key=size_of, default=None):
        start = sum(i < model.layout.count("0", 0, longest.start()) for i in kept)
        table = table._replace(bracketed=range(start, start + size_of(longest)))
    values = table.values[:, kept] if len(kept) < model.width else table.values
    return table._replace(values=values, names=[names[i] for i in kept])


def from_object(text: str) -> tuple[Table, dict[str, Any]]:
    """The table in the JSON that `table_text` writes, numbered as if by lines, and its keys."""
    try:
        fields = json.loads(text)
        rows = np.array(fields["prefixes"] or np.zeros((0, fields["rows"])), np.int64)
        values = np.column_stack([rows, np.array(fields["counts"], np.int64)])
    except (KeyError, TypeError, ValueError, OverflowError, RecursionError):
        raise InputError('this JSON must have as many "counts" as "prefixes"') from None
    return Table(values, np.arange(1, len(values) + 1), [""] * values.shape[1]), fields
