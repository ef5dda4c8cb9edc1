"""List the ways in which some lists of numbers could be boards, and choose one.

The options strike readings out. Of those that are left, the likeliest is taken, and named if it
is not simply a board for each list. One that drops numbers is never taken on a guess.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from nqueens.boards.checking import is_solution
from nqueens.boards.puzzle import Puzzle
from nqueens.boards.squares import Integers
from nqueens.errors import InputError
from nqueens.reading.found import Found, pictures, usual_size
from nqueens.reading.hints import Hints


def choose(lists: Found, hints: Hints, marked: Integers, has_index: bool) -> Found:
    """``marked`` has the lines that a label or brackets show to be boards, however short."""
    lists = _without_labels(lists, marked)
    values, sizes = lists.columns, lists.sizes
    is_model = np.abs(values[: min(sizes[0], 4)]).tolist() == [1, 2, 3, 4] and values.min() < -1
    if hints.form == "sat" or (not hints.form and is_model):
        return _from_models(lists)
    if hints.form == "pairs" or (not hints.form and _are_pairs(lists, hints)):
        return _from_pairs(lists, hints)
    ways = _readings(lists, hints, len(marked) > 0, has_index)
    left = [way for way in ways if hints.n is None or hints.n in way.sizes] or [lists]
    whole = next((way for way in left if len(way.columns) == len(values)), None)
    shorter = next((way for way in left if len(way.columns) < len(values)), None)
    if whole and shorter and not (has_index and len(whole) == len(shorter)):
        return counted(_with_or_without(whole, shorter, hints.columns), hints)
    return counted(shorter or left[0], hints)


def _readings(lists: Found, hints: Hints, is_marked: bool, has_index: bool) -> Iterator[Found]:
    """Every reading that the numbers allow, the likeliest first."""
    values, sizes, lines = lists.columns, lists.sizes, lists.lines
    is_column = len(sizes) > 1 == sizes.max()
    if is_column or _is_wrapped(lists):
        are_ones = is_column and not np.ptp(values) and values[0] in (0, 1)
        if hints.columns or (are_ones and is_marked):
            yield replace(lists, choices=[f"each list is a board, unless --size {len(values)}"])
        note = ["the lines are one board, unless --size or --columns"] * (are_ones or not is_column)
        yield (one := replace(lists, lines=lines[:1], sizes=sizes.sum(keepdims=True), choices=note))
        if is_column and values[0] in (0, len(values) - 1):  # the side, or a name from pandas
            yield Found("list", lines[1:2], one.sizes - 1, values[1:], skipped=[lines[0]])
    elif sizes.min() > 2 and lists.form == "list" and (has_index or not np.ptp(sizes)):
        # An index rises by one, but may start again for each case of a program's input.
        index = values[firsts := sizes.cumsum() - sizes]
        rises = np.diff(index) == 1
        is_index = (rises | (index[1:] == index[0])).all() and 2 * rises.sum() >= max(len(rises), 1)
        if has_index or (is_index and index[0] >= 0):
            note = [f"the first number is an index, unless --size {sizes[0]}"]
            yield replace(lists, sizes=sizes - 1, columns=np.delete(values, firsts), choices=note)
    yield lists


def _with_or_without(whole: Found, shorter: Found, width: int | None) -> Found:
    """A first number is dropped only if the lines make no sense with it."""
    side, least, most = shorter.sizes[0], whole.columns.min(), whole.columns.max()
    has_sense = most <= (width or side + 1) and (least <= 0 or most == side + 1 or width)
    if len(whole) > 2 and not has_sense:
        return shorter
    boards = (way.columns.reshape(len(way), -1) for way in (whole, shorter))
    kept, dropped = (is_solution(b - (b.min() > 0), columns=width).sum() for b in boards)
    if not kept and dropped == len(shorter) and side > 3:
        raise InputError(
            f"line {whole.lines[0]}: {whole.columns[0]} could be a heading, an index or a queen's "
            f"column; give the side, {side} or {side + 1}, with n= or --size"
        )
    whole.choices += [f"the first number is a column, unless --size {side}"] * int(kept < dropped)
    return whole


def _without_labels(lists: Found, marked: Integers) -> Found:
    """Among larger boards, one or two numbers are a label or a total, unless marked as boards."""
    sizes, lasts = lists.sizes, lists.columns[lists.sizes.cumsum() - 1]
    if sizes.min() > 2 or not np.ptp(sizes) or _is_wrapped(lists):
        return lists
    keep = (sizes > 1 + (sizes.max() > 3)) | (np.isin(lists.lines, marked) & (lasts >= 0))
    # Among pairs, a lone number inside the file could be half a pair, unless they count up.
    count_up = sizes[0] == 1 and (np.diff(lasts[sizes == 1]) == 1).all()
    keep[1:-1] |= sizes.max() <= 3 and not count_up
    kept = Found(lists.form, lists.lines[keep], sizes[keep], lists.columns[keep.repeat(sizes)])
    kept.skipped = lists.skipped + np.setdiff1d(lists.lines, kept.lines).tolist()
    return kept


def _is_wrapped(lists: Found) -> bool:
    """Whether several lines are one long list: too large to be boards, and hardly repeating."""
    if len(lists) == 1 or not lists.sizes.max() < lists.columns.max() <= len(lists.columns):
        return False
    queens, has_one_a_line = lists.columns[lists.columns >= 0], np.diff(lists.lines).all()
    return bool(has_one_a_line and np.count_nonzero(np.bincount(queens)) >= 0.8 * len(queens))


def counted(lists: Found, hints: Hints) -> Found:
    """The same boards, with their columns counted from 0."""
    values, sizes, is_single = lists.columns, lists.sizes, len(lists) == 1
    lists.width, lists.base = hints.columns, hints.base or 0
    if hints.base is None:
        sides = sizes.repeat(sizes) if np.ptp(sizes) else sizes[0]
        _find_base(lists, values, hints.columns or hints.n or sides)
    elif lists.base and is_single and 0 in values and (np.sort(values) != range(sizes[0])).any():
        values[values == 0] = -1
        lists.choices.append("0 is an empty row")
    if lists.base:  # -1 stays an empty row, and 0 and other negative numbers stay off the board.
        values -= (values != -1) * (np.int8(1) + (values <= 0))
    return lists


def _find_base(lists: Found, values: Integers, sides: Integers | int) -> None:
    """Among several boards, the few that count otherwise are the faulty ones."""
    zeros, lasts, n = (values == 0).sum(), (values == sides).sum(), np.max(sides)
    lasts = (values == n).sum() if lasts == zeros else lasts
    lists.base, name = int(lasts > zeros), f"line {lists.lines[0]}: the list holds"
    if zeros and lasts and (len(lists) == 1 or zeros == lasts):
        advice = "if the board is wider, give check its --columns"
        raise InputError(f"{name} both 0 and {n}, so it fits neither base; {advice}")
    if not (zeros or lasts) and 0 < values.max(initial=0) < n:
        lists.choices.append("it counts from 0, unless --base 1")
        if values.min() > 0:
            lists.doubt = f"{name} neither 0 nor {n}; say what it counts from with base= or --base"


def _are_pairs(lists: Found, hints: Hints) -> bool:
    """Otherwise lists of two numbers are boards of two rows."""
    if (lists.sizes != 2).any() or lists.columns[::2].min() < 0:
        return False
    if hints.n is not None:
        return hints.n != 2
    if hints.columns is not None:
        return len(set(lists.lines)) == 1 < len(set(lists.columns[::2])) == len(lists)
    return len(lists) > 2 or (len(lists) > 1 and lists.columns.max() > 2)


def _from_pairs(lists: Found, hints: Hints) -> Found:
    """Boards start with each line, or else after so many pairs as there are rows."""
    for line in (lines := lists.lines)[lists.sizes != 2][:1]:
        raise InputError(f"line {line}: a pair is a row and its column")
    pairs = lists.columns.reshape(-1, 2)
    n = hints.n or len(np.unique(pairs[:, 0]))
    starts = np.flatnonzero(np.diff(lines, prepend=0))
    if len(pairs) < n + min(n - 1, 4) or n < 4:
        starts = starts[:1]
    elif usual_size(per_line := np.diff(starts, append=len(pairs))) < 3 or per_line.min() > n:
        starts = np.arange(0, len(pairs), n)
    sizes = np.diff(starts, append=len(pairs))
    rows, columns = pairs[np.lexsort([pairs[:, 0], firsts := starts.repeat(sizes)])].T
    found = Found("pairs", lines[starts], sizes, columns, skipped=lists.skipped)
    found.choices += ["each pair is a row and its column, unless --form list"] * (not hints.form)
    if rows[0] in (0, 1) and (rows - rows[0] == np.arange(len(rows)) - firsts).all() and n in sizes:
        return counted(found, hints)
    if not hints.n and len(starts) == 1 and (n := len(pairs)) < pairs.max() + (pairs.min() == 0):
        raise InputError(f"line {lines[0]}: these pairs leave rows empty; give n= or --size")
    shape, found.base = np.array([n, hints.columns or n]), hints.base or 0
    if hints.base is None:
        _find_base(found, pairs, shape)
    for place in np.flatnonzero(((pairs < found.base) | (pairs >= shape + found.base)).any(1))[:1]:
        square = tuple(pairs[place].tolist())
        raise InputError(f"line {lines[place]}: {square} is off the {n} x {shape[1]} board")
    if len(np.unique(np.column_stack([firsts, pairs]), axis=0)) < len(pairs):
        raise InputError(f"line {lines[0]}: a pair is repeated")
    puzzles = [Puzzle(shape.max(), placed=p) for p in np.split(pairs - found.base, starts[1:])]
    return replace(found, puzzles=puzzles, sizes=np.full(len(starts), n), width=hints.columns)


def _from_models(lists: Found) -> Found:
    """Variable row * n + column + 1 is true for a queen, as in our DIMACS files."""
    values, lines, puzzles = lists.columns, lists.lines.repeat(lists.sizes), []
    ends = np.flatnonzero(values == 0) + 1 if 0 in values else lists.sizes.cumsum()
    starts = np.r_[0, ends[ends < len(values)]]
    for line, model in zip(lines[starts], np.split(values, starts[1:]), strict=True):
        n = math.isqrt(len(literals := model[model != 0]))
        if not np.array_equal(np.sort(np.abs(literals)), np.arange(1, n * n + 1)) or not n:
            raise InputError(f"line {line}: a model must give each of n x n variables once")
        puzzles.append(Puzzle(n, placed=np.column_stack(np.divmod(literals[literals > 0] - 1, n))))
    return pictures("sat", lines[starts].tolist(), puzzles)
