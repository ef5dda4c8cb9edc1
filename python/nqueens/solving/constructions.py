"""Solutions that are written down with no search.

On the torus these are the linear solutions, in which ``column = (multiplier * row + shift) % n``.
"""

import math
from random import Random

import numpy as np

from nqcore.boards import progression
from nqueens.base.arguments import brief
from nqueens.boards.puzzle import Puzzle, forbids, queens_of
from nqueens.boards.squares import Integers
from nqueens.errors import InputError
from nqueens.solving.timeouts import TimeCheck

#: Entries written between chances for Ctrl-C.
_CHUNK = 1 << 24
#: The random multipliers that are tried on a puzzle whose queens do not settle the multiplier.
_TRIED_MULTIPLIERS = 1000


def flat_solution(n: int) -> Integers:
    """The odd columns and then the even ones, with a few moved when n mod 6 is 2 or 3."""
    board = np.empty(n, np.int64)
    odds = board[: n // 2]
    evens = board[n // 2 :]
    if n % 6 == 2:
        _count_in_twos(odds, first=1)
        _count_in_twos(evens, first=2)
        evens[1] = 0
        evens[-1] = 4
    elif n % 6 == 3:
        _count_in_twos(odds, first=3)
        _count_in_twos(evens, first=4)
    else:
        _count_in_twos(odds, first=1)
        _count_in_twos(evens, first=0)
    return board


def linear_solution(n: int, multiplier: int, shift: int) -> Integers:
    if not _is_multiplier(multiplier, n):
        raise InputError(
            f"multiplier {brief(multiplier)} gives no solution: it and the two numbers beside it "
            f"must be coprime to {n}"
        )
    board = np.empty(n, np.int64)
    _fill_progression(board, shift % n, multiplier % n, n)
    return board


def random_linear_solution(n: int, rng: Random) -> Integers:
    shift = rng.randrange(n)
    multiplier = rng.randrange(n)
    while not _is_multiplier(multiplier, n):
        multiplier = rng.randrange(n)
    return linear_solution(n, multiplier, shift)


def linear_completion(puzzle: Puzzle, rng: Random, check_time: TimeCheck) -> Integers | None:
    """A linear solution that fits the puzzle, or None if none was found."""
    n = puzzle.n
    rows, columns = queens_of(puzzle).T
    for multiplier in _multipliers_to_try(puzzle, rng):
        if not _is_multiplier(multiplier, n):
            continue
        check_time()
        shifts = (columns - multiplier * rows) % n
        if (shifts != shifts[:1]).any():
            continue
        shift = int(shifts[0]) if len(shifts) else rng.randrange(n)
        board = linear_solution(n, multiplier, shift)
        if not forbids(puzzle, np.column_stack([np.arange(n), board])).any():
            return board
    return None


def _multipliers_to_try(puzzle: Puzzle, rng: Random) -> list[int]:
    """The one that takes the first queen to the second, if there is just one, or random ones."""
    n = puzzle.n
    at_random = [rng.randrange(n) for _ in range(_TRIED_MULTIPLIERS)]
    queens = queens_of(puzzle)
    if len(queens) > 1:
        down, across = (queens[1] - queens[0]).tolist()
        if math.gcd(down, n) == 1:
            return [across * pow(down, -1, n) % n]
    return at_random


def _is_multiplier(number: int, n: int) -> bool:
    """Whether it gives each queen a column, a diagonal and an antidiagonal of her own."""
    return math.gcd((number - 1) * number * (number + 1), n) == 1


def _count_in_twos(out: Integers, first: int) -> None:
    """Fill with the smallest odd or even numbers, from ``first`` and round to those before it."""
    _fill_progression(out, first, 2, 2 * len(out))


def _fill_progression(out: Integers, first: int, step: int, modulus: int) -> None:
    for start in range(0, len(out), _CHUNK):
        progression(out[start : start + _CHUNK], (first + start * step) % modulus, step, modulus)
