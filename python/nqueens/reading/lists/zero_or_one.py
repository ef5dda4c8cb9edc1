"""Tell whether lists count their columns from 0 or from 1, and make them count from 0."""

import numpy as np

from nqueens.boards.squares import Integers
from nqueens.errors import InputError
from nqueens.reading.found_boards import Found
from nqueens.reading.hints import Hints


def counted_from_zero(lists: Found, hints: Hints) -> Found:
    """The same boards, changed in place so that their columns count from 0."""
    numbers = lists.columns
    lists.width = hints.columns
    if hints.base is None:
        own_sides = lists.sizes.repeat(lists.sizes) if np.ptp(lists.sizes) else lists.sizes[0]
        find_base(lists, numbers, hints.columns or hints.n or own_sides, hints)
    else:
        lists.base = hints.base or 0
        if lists.base == 1 and _has_zero_for_empty_rows(lists):
            numbers[numbers == 0] = -1
            lists.choices.append("0 is an empty row")
    if lists.base == 1:
        # -1 stays an empty row. 0 and other negative numbers fall by two, and so off the board.
        fall = np.int8(1) + (numbers <= 0)
        fall[numbers == -1] = 0
        numbers -= fall
    return lists


def _has_zero_for_empty_rows(lists: Found) -> bool:
    """Whether a single list has a 0, and is not simply a full board that counts from 0."""
    if len(lists) != 1 or 0 not in lists.columns:
        return False
    return bool((np.sort(lists.columns) != np.arange(lists.sizes[0])).any())


def find_base(found: Found, numbers: Integers, sides: Integers | int, hints: Hints) -> None:
    """Set the base of some boards, and note any doubt about it. ``sides`` may be each number's.

    A 0 shows that a list counts from 0, and its side that it counts from 1. Among several boards,
    the few that count otherwise are the faulty ones.
    """
    n = np.max(sides)
    for_zero = (numbers == 0).sum()
    for_one = (numbers == sides).sum()
    if for_one == for_zero:  # Lists that were cut short do not break a tie.
        for_one = (numbers == n).sum()
    found.base = 1 if for_one > for_zero else 0

    holds = f"line {found.lines[0]}: the list holds"
    if for_zero and for_one:
        if len(found) == 1:
            advice = hints.advice_on_width
            raise InputError(f"{holds} both 0 and {n}, so it fits neither base{advice}")
        if for_zero == for_one:
            advice = "say what they count from with base= or --base" + hints.advice_on_width
            raise InputError(f"the boards hold 0 as often as {n}; {advice}")
    elif not (for_zero or for_one) and 0 < numbers.max(initial=0) < n:
        found.choices.append("it counts from 0, unless --base 1")
        if numbers.min() > 0:
            found.doubt = f"{holds} neither 0 nor {n}; say what it counts from with base= or --base"
