"""Gather the lists of numbers that a text's lines hold, in the order of the file."""

import re

import numpy as np

from nqueens.boards.squares import Columns
from nqueens.errors import InputError
from nqueens.reading.fields import header_of
from nqueens.reading.found import Found
from nqueens.reading.hints import Hints
from nqueens.reading.lines import Entry, is_pairs
from nqueens.reading.readings import choose
from nqueens.reading.tokens import Lines, holds, ranges, size_of

#: A number that is no column, as it stands in the text.
_ODD_NUMBER = re.compile(r"\d{19}|\d{1,18}+\.0*+\d+")
_FILLING = str.maketrans("", "", ' \v"9')


def read_lists(used: list[Entry], unused: list[Entry], hints: Hints) -> Found:
    data = [entry.data for entry in used]
    has_index = _shows_index([entry.whole for entry in unused[:5]], data)
    if _is_pandas_heading(data[0], data[-1]):
        data, has_index = data[1:], True
    lists = _spelled_out(data) if _are_digits(data) else _gather(data, [x.values for x in data])
    for blank in (entry.data for entry in unused if entry.kind == "blank" and not entry.data.shape):
        reach = blank.layout == '""'  # That is a cell even next to the first or the last number.
        first, last = lists.lines[0] - reach, lists.lines[-1] + reach
        inside = (first <= blank.numbers) & (blank.numbers <= last)
        if inside.any() and (reach or (blank.layout.strip() and lists.sizes.max() == 1)):
            cause = "the cell is empty; write -1 for an empty row"
            raise InputError(f"line {blank.numbers[inside][0]}: {cause}")
    marked = [each.data.numbers for each in used if each.label or each.whole.shape == "L"]
    found = choose(lists, hints, np.concatenate([lists.lines[:0], *marked]), has_index)
    if any(each.whole.shape.rstrip("].")[-1] != each.data.shape.rstrip("].")[-1] for each in used):
        found.choices.append("what follows a list is a label")
    return found


def _shows_index(titles: list[Lines], data: list[Lines]) -> bool:
    """Whether each line's first number is set apart, by a gap or by a name unlike the others'."""
    for title in titles:
        stems = [name.rstrip("0123456789") for name in header_of(title)]
        if len(stems) == data[0].width and len(set(stems[1:])) == 1 < len(set(stems)):
            return True
    parts = [each.layout[:99].strip().replace("\t", "  ").split("  ") for each in data]
    return all(len(p) == 2 and p[0].count("0") == 1 and p[1].count("0") > 3 for p in parts)


def _is_pandas_heading(first: Lines, row: Lines) -> bool:
    is_short = first.layout[0] in ",;\t" and first.width == row.width - 1 > 1
    return is_short and first.values.tolist() == [list(range(first.width))]


def _gather(data: list[Lines], values: list[Columns]) -> Found:
    pairs = [(each.numbers, _sizes(each)) for each in data]
    sizes = np.concatenate([np.tile(per_line, len(numbers)) for numbers, per_line in pairs])
    lines = np.concatenate([numbers.repeat(len(per_line)) for numbers, per_line in pairs])
    columns = np.concatenate([each.ravel() for each in values])
    order = np.argsort(lines, kind="stable")
    if (np.diff(lines) < 0).any():
        columns = columns[ranges((sizes.cumsum() - sizes)[order], sizes[order])]
    return Found("list", lines[order], sizes[order], columns.astype(np.int64))


def _sizes(lines: Lines) -> list[int]:
    """The lengths of the lists on each of some lines."""
    if is_pairs(lines):
        return [2] * (lines.width // 2)
    shape = lines.shape.replace("n.]", "n]").replace("[n]", "L")
    if shape.endswith("[n") and not lines.layout.rstrip().endswith(";"):
        raise lines.error("a bracket opens that is never closed")
    if holds(shape, "]n", ".n", "[nL", "[n[", "Ln]", "n]L"):
        raise lines.error(f"a bracket or a point breaks the list {lines.sample[:60]!r}")
    sizes = list[int]()
    for token, kind in zip(lines.tokens, lines.shape, strict=True):
        if kind not in "nL[].":
            word = odd[0] if kind == "x" and (odd := _ODD_NUMBER.search(lines.sample)) else token[0]
            fault = "too large" if word.isdigit() else "not a whole number"
            raise lines.error(f"{word[:24].replace(chr(1), 'a fraction')!r} is {fault}")
        one = (token["list"] or token[0]).translate(_FILLING).strip("[](){},;\t")
        if holds(one, ",,", ",;", ";,", ";;", "\t\t"):
            raise lines.error("a number follows an empty entry; write -1 for an empty row")
        rows = one.split(";") if one.count("0", 0, one.find(";") + 1) > 2 else [one]  # MATLAB's
        if size := size_of(token):
            sizes += [row.count("0") for row in rows] * (token[0].count("0") // size)
    return sizes


def _are_digits(data: list[Lines]) -> bool:
    """Whether many of the numbers are long, too large for columns, and made of small digits."""
    long = sum(each.layout.count("0999") * len(each.numbers) for each in data)
    if 3 * long < (count := sum(each.values.size for each in data)) or not long:
        return False
    first = np.concatenate([each.values[:50, :50].ravel() for each in data if "9" in each.layout])
    small = [int(max(word)) <= len(word) + 1 for word in map(str, first[first > 99].tolist())]
    is_whole = first.min() >= 0 and first.max() < 10**10
    return is_whole and 2 * sum(small) >= len(small) and (long == count or first.max() > count)


def _spelled_out(data: list[Lines]) -> Found:
    """Each long number is a board. Any other is a label, unless it is one of side 4 cut short."""
    numbers = _gather(data, [each.values for each in data])
    values, lines = numbers.columns, numbers.lines.repeat(numbers.sizes)
    widths = _gather(data, [np.tile(each.widths, (len(each.numbers), 1)) for each in data]).columns
    places = 10 ** np.arange(min(max(len(str(values.max())), widths.max()), 18))[::-1]
    sizes = np.maximum((values[:, None] >= places).sum(axis=1), widths)
    digits = values[:, None] // places % 10
    has_zero = (digits == 0).sum(axis=1) > len(places) - sizes
    if has_zero[sizes == len(places)].any():  # A spreadsheet drops a leading 0.
        sizes[(sizes == len(places) - 1) & ~has_zero] += 1
    keep = sizes > 3 - (sizes.max() == 4)
    columns = digits[keep[:, None] & (np.arange(len(places)) >= len(places) - sizes[:, None])]
    skipped = np.setdiff1d(lines[~keep], lines[keep]).tolist()
    return Found("digits", lines[keep], sizes[keep], columns, skipped=skipped)
