"""List the ways in which some lists of numbers could be boards, and choose one.

Each list may be a board, with or without an index before it. Or all of them together may be one
board, or they may be pairs or a SAT solver's models. The options strike readings out. Of those
that are left, the likeliest is taken, and named if it is not simply a board for each list. One
that drops numbers is never taken on a guess.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from nqueens.boards.checking import is_solution
from nqueens.boards.squares import Integers
from nqueens.errors import InputError
from nqueens.reading.found_boards import Found
from nqueens.reading.hints import Hints
from nqueens.reading.likely_size import LEAST_SIDE
from nqueens.reading.lists.in_order import starts_of
from nqueens.reading.lists.pairs import look_like_pairs, no_pairs, read_pairs
from nqueens.reading.lists.sat_models import is_model, read_models
from nqueens.reading.lists.zero_or_one import counted_from_zero
from nqueens.reading.stated_size import require_side

#: Fewer lines than this cannot show that their first number is an index.
_LEAST_INDEXED_LINES = 3
#: An index, a row and a column are so many numbers.
_INDEX_AND_PAIR = 3
#: Lines are one long list only if at least this share of their columns differ.
_LEAST_DISTINCT_SHARE = 0.8


def as_boards(
    lists: Found, hints: Hints, marked_lines: Integers, has_index: bool, are_pairs: bool
) -> Found:
    """The boards that some lists stand for.

    Args:
        lists: The numbers, as they were written.
        hints: The user's options.
        marked_lines: The lines that a label or brackets show to be boards, however short.
        has_index: Whether a header or a gap says that each list's first number is an index.
        are_pairs: Whether an option or a count before them says that they are pairs.
    """
    if are_pairs and lists.sizes.tolist() == [1] and lists.columns[0] == 0:
        return no_pairs(lists, hints)
    lists = _without_labels(lists, marked_lines)
    if hints.form == "sat" or (not hints.form and is_model(lists)):
        return read_models(lists)
    has_indexed_pair_size = (lists.sizes == _INDEX_AND_PAIR).all() and hints.n != _INDEX_AND_PAIR
    could_be_indexed_pairs = has_index and has_indexed_pair_size
    pairs = _without_index(lists) if could_be_indexed_pairs else lists
    if are_pairs or (not hints.form and look_like_pairs(pairs, hints)):
        found = read_pairs(pairs, hints)
        found.choices += pairs.choices
        return found

    readings = list(_readings(lists, hints, len(marked_lines) > 0, has_index))
    if hints.n is not None:
        fitting = [reading for reading in readings if hints.n in reading.sizes]
        if not fitting:
            require_side(max(readings, key=lambda reading: len(reading.columns)), hints.n)
        readings = fitting
    whole = [reading for reading in readings if len(reading.columns) == len(lists.columns)]
    shorter = [reading for reading in readings if len(reading.columns) < len(lists.columns)]
    if not shorter:
        chosen = whole[0]
    elif not whole or (has_index and len(whole[0]) == len(shorter[0])):
        chosen = shorter[0]
    else:
        chosen = _with_or_without_first(whole[0], shorter[0], hints.columns)
    return counted_from_zero(chosen, hints)


def _without_labels(lists: Found, marked_lines: Integers) -> Found:
    """Among larger boards, one or two numbers are a label or a total, unless marked as boards."""
    sizes = lists.sizes
    if sizes.min() > 2 or not np.ptp(sizes) or _is_wrapped(lists):
        return lists
    last_numbers = lists.columns[sizes.cumsum() - 1]
    is_marked = np.isin(lists.lines, marked_lines) & (last_numbers >= 0)  # -1 is "no solution".
    if sizes.max() >= LEAST_SIDE:
        is_kept = is_marked | (sizes > 2)
    else:
        is_kept = is_marked | (sizes > 1)
        # Among pairs, a lone number inside the file could be half a pair, unless they count up.
        lone_ones_count_up = sizes[0] == 1 and (np.diff(last_numbers[sizes == 1]) == 1).all()
        if not lone_ones_count_up:
            is_kept[is_kept.argmax() : -1] = True
    lines = lists.lines[is_kept]
    columns = lists.columns[is_kept.repeat(sizes)]
    skipped = lists.skipped + np.setdiff1d(lists.lines, lines).tolist()
    return Found(lists.form, lines, sizes[is_kept], columns, skipped=skipped)


def _is_wrapped(lists: Found) -> bool:
    """Whether several lines are one long list: too large to be boards, and hardly repeating."""
    if len(lists) == 1 or not lists.sizes.max() < lists.columns.max() <= len(lists.columns):
        return False
    has_one_list_a_line = np.diff(lists.lines).all()
    starts_with_label = lists.sizes[0] == 1
    if starts_with_label or not has_one_list_a_line:
        return False
    queens = lists.columns[lists.columns >= 0]
    distinct = np.count_nonzero(np.bincount(queens))
    return bool(distinct >= _LEAST_DISTINCT_SHARE * len(queens))


def _readings(lists: Found, hints: Hints, is_marked: bool, has_index: bool) -> Iterator[Found]:
    """Every reading that the numbers allow, the likeliest first."""
    is_column = len(lists) > 1 and lists.sizes.max() == 1
    if is_column or _is_wrapped(lists):
        yield from _readings_as_one_board(lists, hints, is_column, is_marked)
    elif lists.form == "list" and lists.sizes.min() > 2 and (has_index or _shows_index(lists)):
        yield _without_index(lists)
    yield lists


def _without_index(lists: Found) -> Found:
    return replace(
        lists,
        sizes=lists.sizes - 1,
        columns=np.delete(lists.columns, starts_of(lists.sizes)),
        choices=[f"the first number is an index, unless --size {lists.sizes[0]}"],
    )


def _readings_as_one_board(
    lists: Found, hints: Hints, is_column: bool, is_marked: bool
) -> Iterator[Found]:
    """The readings of a column of single numbers, or of a list that was wrapped."""
    numbers = lists.columns
    could_have_side_1 = is_column and not np.ptp(numbers) and numbers[0] in (0, 1)
    if hints.columns or (could_have_side_1 and is_marked):
        yield replace(lists, choices=[f"each list is a board, unless --size {len(numbers)}"])

    joined = replace(lists, lines=lists.lines[:1], sizes=lists.sizes.sum(keepdims=True), choices=[])
    if could_have_side_1 or not is_column:
        joined.choices.append("the lines are one board, unless --size or --columns")
    yield joined

    # A column may be headed by its side, or by the name 0 that pandas gives it.
    if is_column and numbers[0] in (0, len(numbers) - 1):
        heading = lists.lines[0]
        yield Found("list", lists.lines[1:2], joined.sizes - 1, numbers[1:], skipped=[heading])


def _shows_index(lists: Found) -> bool:
    """An index rises by one, but may start again for each case of a program's input."""
    if np.ptp(lists.sizes):
        return False
    firsts = lists.columns[starts_of(lists.sizes)]
    rises = np.diff(firsts) == 1
    starts_again = firsts[1:] == firsts[0]
    mostly_rises = 2 * rises.sum() >= max(len(rises), 1)
    return bool(firsts[0] >= 0 and mostly_rises and (rises | starts_again).all())


def _with_or_without_first(with_first: Found, without_first: Found, width: int | None) -> Found:
    """A first number is dropped only if the lines make no sense with it."""
    side = without_first.sizes[0]
    is_long_enough = len(with_first) >= _LEAST_INDEXED_LINES
    if is_long_enough and not _could_be_columns(with_first.columns, side + 1, width):
        return without_first

    valid_with = _count_solutions(with_first, width)
    valid_without = _count_solutions(without_first, width)
    if valid_with == 0 and valid_without == len(without_first) and side >= LEAST_SIDE:
        raise InputError(
            f"line {with_first.lines[0]}: {with_first.columns[0]} could be a heading, an index or "
            f"a queen's column; give the side, {side} or {side + 1}, with n= or --size"
        )
    if valid_with < valid_without:
        with_first.choices.append(f"the first number is a column, unless --size {side}")
    return with_first


def _could_be_columns(numbers: Integers, side: int, width: int | None) -> bool:
    """Whether all are on the board, and reach the edge that shows what they count from."""
    largest = numbers.max()
    if width:
        return bool(largest <= width)
    return bool(largest == side or (largest < side and numbers.min() <= 0))


def _count_solutions(lists: Found, width: int | None) -> int:
    boards = lists.columns.reshape(len(lists), -1)
    base = 1 if boards.min() > 0 else 0
    return int(is_solution(boards - base, columns=width).sum())
