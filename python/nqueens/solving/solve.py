"""Find one solution: by formula, by local search, or by exact search."""

import math
import random
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, SupportsIndex, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nqcore.base import Signal
from nqcore.boards import progression
from nqcore.puzzles import fill_by_repairs
from nqueens.base import machine
from nqueens.base.arguments import brief, clash, integer, real, seed_of
from nqueens.base.limits import MOST_OPEN_ROWS, MOST_PUZZLE_SIDE, MOST_SIDE_WITH_FEWER
from nqueens.base.theory import has_torus_solution
from nqueens.base.threads import call
from nqueens.boards.checking import is_solution
from nqueens.boards.problem import Problem, make_problem
from nqueens.boards.puzzle import Puzzle, arrays_of, forbids, queens_of
from nqueens.boards.remainder import Remainder
from nqueens.boards.squares import Columns, Integers, column_type, index_of, integers
from nqueens.errors import InputError
from nqueens.listing.walking import find_one, most_queens

#: Entries written between chances for Ctrl-C.
_CHUNK = 1 << 24
#: Up to this many open rows, a flat puzzle that local search misses is most likely a hard one,
#: and restarts would only repeat parts of a long proof.
_NO_RESTARTS_UP_TO = 64
#: Past this many open rows the torus's search is slow, so some linear solutions are tried first.
_LINEAR_PAST, _LINEAR_TRIES = 32, 1000


def solve(
    n: SupportsIndex | Puzzle | Sequence[int] | NDArray[np.integer[Any]],
    *,
    torus: bool = False,
    queens: int | None = None,
    seed: int | None = None,
    multiplier: int | None = None,
    shift: int | None = None,
    timeout: float | None = None,
) -> Integers | None:
    """One solution of the n x n board or of a puzzle, or None, which proves that there is none.

    Args:
        n: The side of the board, a `Puzzle`, or a list of columns with -1 for each row to fill.
        torus: Let the diagonals wrap around.
        queens: Place this many queens, with a puzzle's own, and not n. An empty row is -1.
        seed: Find a random solution, the same for the same seed. Solutions are not all equally
            likely; on a blank torus, the multiplier and the shift are drawn.
        multiplier: On a blank torus, ``column = (multiplier * row + shift) % n``. The default is 2.
        shift: The default is 0.
        timeout: Raise `TimeoutError` if a search takes more than so many seconds.

    >>> solve(6)
    array([1, 3, 5, 0, 2, 4])
    >>> solve([3, -1, -1, -1, -1, -1, -1, 4]).tolist()
    [3, 5, 7, 1, 6, 0, 2, 4]
    >>> solve(7, torus=True, multiplier=3, shift=1)
    array([1, 4, 0, 3, 6, 2, 5])
    >>> solve(3) is None
    True
    >>> int((solve(8, torus=True, queens=6) >= 0).sum())
    6
    """
    problem = make_problem(n, torus=torus, queens=queens)
    n, puzzle, torus, seed = problem.n, problem.puzzle, problem.torus, seed_of(seed)
    check_time = _timer(timeout)
    for name, value in ("multiplier", multiplier), ("shift", shift):
        if value is not None:
            integer(name, value, least=None)
            if problem.queens is not None:
                raise clash(name, "queens")
            if not torus or puzzle is not None or seed is not None:
                raise clash(name, "a puzzle" if puzzle else "seed" if torus else "torus=False")
    if problem.queens is not None:
        return _fewer(problem, problem.wanted.start, seed, timeout, check_time)
    if (not has_torus_solution(n)) if torus else n in (2, 3):
        return None
    integer("n", n, most=MOST_PUZZLE_SIDE)
    machine.require_memory(8 * n, f"a board of side {n:,}")
    if puzzle is not None:
        remainder = Remainder(puzzle, torus, check_time)
        return _complete(remainder, random.Random(seed or 0), check_time)
    if n < 2:
        return np.zeros(n, np.int64)
    if torus:
        return _linear(n, multiplier, shift, seed)
    if seed is None:
        return _flat_formula(n)
    return _random_board(n, random.Random(seed), check_time)


def latin_square(columns: ArrayLike) -> Columns:
    """The pandiagonal Latin square of a torus solution: symbol k marks its shift by k columns.

    Every row, column and wrapped diagonal holds every symbol.

    >>> latin_square([0, 2, 4, 1, 3])[:2].tolist()
    [[0, 1, 2, 3, 4], [3, 4, 0, 1, 2]]
    """
    board = integers("a board", columns)
    if board.ndim != 1 or not is_solution(board, torus=True):
        raise InputError("a Latin square needs one solution on the torus, and this is not one")
    n = len(board)
    symbols = np.arange(n, dtype=column_type(n))
    machine.require_memory(n * symbols.nbytes, f"a Latin square of side {n:,}")
    square = np.empty((n, n), symbols.dtype)
    for row, column in enumerate(board.tolist()):
        square[row] = np.roll(symbols, column)
    return square


def _timer(timeout: float | None) -> Callable[..., None]:
    seconds = math.inf if timeout is None else real("timeout", timeout)
    deadline = time.monotonic() + seconds

    def check(*_: object) -> None:
        if time.monotonic() > deadline:
            raise TimeoutError(f"no answer within {seconds:g} s")

    return check


def _fewer(
    problem: Problem,
    queens: int,
    seed: int | None,
    timeout: float | None,
    tick: Callable[..., None],
) -> Integers | None:
    """Lift queens off a whole solution, if one is easily had. Otherwise search."""
    n, torus = problem.n, problem.torus
    if queens > most_queens(n, torus):
        return None
    if problem.puzzle is None and most_queens(n, torus) == n:
        board = cast(Integers, solve(n, torus=torus, seed=seed, timeout=timeout))
        board[queens:] = -1
        return board
    integer("n", n, most=MOST_SIDE_WITH_FEWER)
    found = find_one(problem, seed or 0, tick)
    return None if found is None else found.astype(np.int64)


def _progression(out: Integers, first: int, step: int, modulus: int) -> None:
    for start in range(0, len(out), _CHUNK):
        progression(out[start : start + _CHUNK], (first + start * step) % modulus, step, modulus)


def _flat_formula(n: int) -> Integers:
    """The odd columns and then the even ones, with a few moved when n mod 6 is 2 or 3."""
    board = np.empty(n, np.int64)
    odds, evens = board[: n // 2], board[n // 2 :]
    _progression(odds, 3 if n % 6 == 3 else 1, 2, 2 * len(odds))
    _progression(evens, 4 if n % 6 == 3 else 2 if n % 6 == 2 else 0, 2, 2 * len(evens))
    if n % 6 == 2:
        evens[1], evens[-1] = 0, 4
    return board


def _is_multiplier(a: int, n: int) -> bool:
    return math.gcd((a - 1) * a * (a + 1), n) == 1


def _linear(n: int, multiplier: int | None, shift: int | None, seed: int | None) -> Integers:
    if seed is not None:
        rng = random.Random(seed)
        multiplier, shift = 0, rng.randrange(n)
        while not _is_multiplier(multiplier, n):
            multiplier = rng.randrange(n)
    multiplier = 2 if multiplier is None else int(multiplier)
    if not _is_multiplier(multiplier, n):
        raise InputError(
            f"multiplier {brief(multiplier)} gives no solution: it and the two numbers beside it "
            f"must be coprime to {n}"
        )
    board = np.empty(n, np.int64)
    _progression(board, int(shift or 0) % n, multiplier % n, n)
    return board


def _linear_completion(
    puzzle: Puzzle, rng: random.Random, check_time: Callable[..., None]
) -> Integers | None:
    """A linear solution on the torus that fits the puzzle, or None if none was found."""
    n, (rows, columns) = puzzle.n, queens_of(puzzle).T
    multipliers = [rng.randrange(n) for _ in range(_LINEAR_TRIES)]
    if len(rows) > 1 and math.gcd(down := int(rows[1] - rows[0]), n) == 1:
        multipliers = [int(columns[1] - columns[0]) * pow(down, -1, n) % n]
    for multiplier in filter(partial(_is_multiplier, n=n), multipliers):
        check_time()
        shifts = (columns - multiplier * rows) % n
        if (shifts == shifts[:1]).all():
            shift = int(shifts[0]) if len(shifts) else rng.randrange(n)
            board = _linear(n, multiplier, shift, None)
            if not forbids(puzzle, np.column_stack([np.arange(n), board])).any():
                return board
    return None


def _random_board(n: int, rng: random.Random, check_time: Callable[..., None]) -> Integers:
    machine.require_memory(24 * n, f"a random board of side {n:,}")
    lines = np.arange(n, dtype=np.int32)
    taken = np.zeros(4 * n // 8 + 1, np.uint8)
    while (columns := _local_search(Puzzle(n), lines, lines, taken, 1, rng, check_time)) is None:
        check_time()
    return columns


def _local_search(
    puzzle: Puzzle,
    rows: NDArray[np.integer[Any]],
    columns: NDArray[np.integer[Any]],
    taken: NDArray[np.uint8],
    effort: int,
    rng: random.Random,
    check_time: Callable[..., None],
) -> Integers | None:
    """Columns for the rows that avoid the ``taken`` diagonals, or None if none were found."""
    rows32, order = rows.astype(np.int32, copy=False), columns.astype(np.int32)
    blocked = index_of(arrays_of(puzzle)["blocked"], puzzle.n)
    repairs, seed = effort * (200 * len(rows) + 1000), rng.getrandbits(64)

    def fill(signal: Signal) -> bool:
        return fill_by_repairs(puzzle.n, rows32, order, taken, blocked, repairs, seed, signal)

    return order.astype(np.int64) if call(fill, check_time) else None


def _complete(
    remainder: Remainder, rng: random.Random, check_time: Callable[..., None]
) -> Integers | None:
    """Take turns at local search and exact search, each with more effort every time."""
    if not remainder.possible:
        return None
    puzzle, n, rows = remainder.puzzle, remainder.n, remainder.rows
    if remainder.torus and len(rows) > _LINEAR_PAST:
        board = _linear_completion(puzzle, rng, check_time)
        if board is not None:
            return board
    taken = remainder.taken[2 * n :].copy()
    constraints = arrays_of(puzzle)
    taken[constraints["excluded_antidiagonals"]] = True
    taken[3 * n - 1 + constraints["excluded_diagonals"]] = True
    packed = np.packbits(taken, bitorder="little")
    search, effort = None, 1
    while True:
        if not remainder.torus:
            columns = _local_search(
                puzzle, rows, remainder.columns, packed, effort, rng, check_time
            )
            if columns is not None:
                return remainder.board(np.column_stack([rows, columns]))
        if len(rows) <= MOST_OPEN_ROWS or remainder.torus:
            search = search or remainder.search()
            restarts = remainder.torus or len(rows) > _NO_RESTARTS_UP_TO
            patience = min(1000 * effort, 2**62) if restarts else 2**62
            found, finished = call(
                partial(search.find, 1, patience, rng.getrandbits(64)), check_time
            )
            if found or finished:
                return remainder.board(remainder.squares_at(found[0])) if found else None
        elif effort == 1 and (remainder.has_dead_line() or remainder.lacks_diagonals()):
            return None
        effort *= 2
        check_time()
