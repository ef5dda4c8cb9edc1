"""Boards whose columns run together as the digits of one number, such as 15863724."""

import numpy as np

from nqueens.reading.found_boards import Found
from nqueens.reading.likely_size import LEAST_SIDE
from nqueens.reading.lists.in_order import lists_in_order
from nqueens.reading.text.layouts import LONG_NUMBER, Lines

#: With a digit for each column, a board has at most this side.
_MOST_SIDE = 10
#: Each layout is judged by so many lines, and by so many numbers of each.
_LOOKED_AT = 50
#: The most digits that an int64 always holds.
_MOST_DIGITS = 18


def are_digits(data: list[Lines]) -> bool:
    """Whether many of the numbers are long, too large for columns, and made of small digits."""
    long_count = sum(lines.layout.count(LONG_NUMBER) * lines.line_count for lines in data)
    count = sum(lines.values.size for lines in data)
    if not long_count or 3 * long_count < count:
        return False
    with_long = [lines for lines in data if LONG_NUMBER in lines.layout]
    sample = np.concatenate([lines.values[:_LOOKED_AT, :_LOOKED_AT].ravel() for lines in with_long])
    if sample.min() < 0 or sample.max() >= 10**_MOST_SIDE:
        return False
    words = [word for word in map(str, sample.tolist()) if len(word) >= LEAST_SIDE - 1]
    with_small_digits = sum(int(max(word)) <= len(word) + 1 for word in words)
    could_be_columns = long_count < count and sample.max() <= count
    return 2 * with_small_digits >= len(words) and not could_be_columns


def split_digits(data: list[Lines]) -> Found:
    """Each long number is a board. Any other is a label, unless it is a small board cut short."""
    lists = lists_in_order(data, [lines.values for lines in data])
    numbers = lists.columns
    line_of_number = lists.lines.repeat(lists.sizes)
    written = [np.tile(lines.least_digits, (lines.line_count, 1)) for lines in data]
    least_digits = lists_in_order(data, written).columns

    # Each number becomes a row of digits, with zeros on its left to make it as long as the longest.
    longest = min(max(len(str(numbers.max())), least_digits.max()), _MOST_DIGITS)
    powers = 10 ** np.arange(longest)[::-1]
    digits = numbers[:, None] // powers % 10
    sizes = np.maximum((numbers[:, None] >= powers).sum(axis=1), least_digits)
    has_zero = (digits == 0).sum(axis=1) > longest - sizes
    if has_zero[sizes == longest].any():  # They count from 0, and a spreadsheet drops a leading 0.
        sizes[(sizes == longest - 1) & ~has_zero] += 1

    is_board = sizes >= LEAST_SIDE
    has_three_digits = sizes == LEAST_SIDE - 1
    side = sizes.max()
    if side == LEAST_SIDE:
        is_board |= has_three_digits
    elif side == LEAST_SIDE + 1:  # To have lost two digits is rarer, so it must look the part.
        is_alone = (lists.sizes == 1).repeat(lists.sizes)
        is_board |= has_three_digits & is_alone & (digits.max(axis=1) <= side)
    is_own_digit = np.arange(longest) >= longest - sizes[:, None]
    columns = digits[is_board[:, None] & is_own_digit]
    board_lines = line_of_number[is_board]
    skipped = np.setdiff1d(line_of_number[~is_board], board_lines).tolist()
    return Found("digits", board_lines, sizes[is_board], columns, skipped=skipped)
