"""Searches that keep a queen in every row, and move one at a time to lower h, the attacking pairs.

They cannot prove that no solution exists.
"""

import math
import random
import sys
from collections.abc import Sequence

import numpy as np

from nqueens.base.arguments import integer, real, seed_of
from nqueens.base.limits import MOST_CLIMBED_SIDE, MOST_SEARCHED_SIDE
from nqueens.boards.squares import Integers
from nqueens.search.attacks import Attacks, FullBoard, random_board, starting_board
from nqueens.search.core import Search, algorithm
from nqueens.search.step import Event


def one_of(options: Integers, rng: random.Random) -> int:
    return int(options[rng.randrange(len(options))])


@algorithm(MOST_SEARCHED_SIDE, default_limit=lambda n: 100_000)
def min_conflicts(
    n: int,
    *,
    seed: int | None = None,
    start: Sequence[int] | None = None,
    restart_after: int | None = None,
    max_steps: int | None = None,
) -> Search:
    """Move a random attacked queen to the square in her row with the fewest attackers.

    A step is one "move", which may leave her where she is, or one "restart".

    Args:
        seed: For the random choices.
        start: The first board. By default it is random.
        restart_after: Start again from a random board after so many moves; by default 100 + 3n.
        max_steps: Stop after so many steps; by default 100,000. A large board needs about 0.6 n.

    >>> min_conflicts(6, seed=1, start=[4, 0, 5, 3, 1, 3]).reason
    'solved'
    """
    rng = random.Random(seed_of(seed))
    patience = 100 + 3 * n if restart_after is None else integer("restart_after", restart_after, 1)
    board = starting_board(n, start, rng)
    action = "start"
    restarts = 0
    while True:
        queens = FullBoard(board)
        yield Event(action, board, stats={"h": queens.pairs, "restarts": restarts})
        for _ in range(patience):
            if queens.pairs == 0:
                break
            row = one_of(queens.attacked_rows(), rng)
            attackers = queens.attackers_along(row)
            board[row] = one_of(np.flatnonzero(attackers == attackers.min()), rng)
            queens.move(row, board[row])
            stats = {"h": queens.pairs, "restarts": restarts}
            yield Event("move", board, (row, board[row]), stats, scores={row: attackers})
        if queens.pairs == 0:
            return "solved"
        board = random_board(n, rng)
        action = "restart"
        restarts += 1


def neighbours(board: list[int], attacks: Attacks) -> dict[int, list[int]]:
    """For each row and column, the h that the board would have if that row's queen stood there."""
    scores = {}
    for row, current in enumerate(board):
        attacks.remove(row, current)
        scores[row] = [attacks.pairs + attacks.on(row, column) for column in range(len(board))]
        attacks.add(row, current)
    return scores


def best_moves(board: list[int], scores: dict[int, list[int]]) -> tuple[int, list[tuple[int, int]]]:
    """The lowest h among the n(n - 1) neighbouring boards, and the moves that reach it."""
    lowest = len(board) ** 2
    moves: list[tuple[int, int]] = []
    for row, some in scores.items():
        for column, h in enumerate(some):
            if h <= lowest and column != board[row]:
                if h < lowest:
                    lowest = h
                    moves = []
                moves.append((row, column))
    return lowest, moves


@algorithm(MOST_CLIMBED_SIDE, default_limit=lambda n: min(100_000, 50_000_000 // n**2))
def hill_climbing(
    n: int,
    *,
    seed: int | None = None,
    start: Sequence[int] | None = None,
    sideways: int = 0,
    restarts: int = 0,
    max_steps: int | None = None,
) -> Search:
    """Steepest ascent: make the move that lowers h the most, with ties broken by chance.

    A step is one "move", "sideways" move or "restart".

    Args:
        seed: For the random choices.
        start: The first board. By default it is random.
        sideways: Allow so many moves in a row that leave h as it is.
        restarts: At a local minimum, start again from a random board, up to so many times.
        max_steps: Stop after so many steps. The default allows some seconds of work.

    >>> hill_climbing(8, seed=1).reason
    'local minimum'
    >>> hill_climbing(8, seed=1, restarts=100).reason
    'solved'
    """
    rng = random.Random(seed_of(seed))
    sideways = integer("sideways", sideways)
    restarts = integer("restarts", restarts)
    for attempt in range(restarts + 1):
        board = random_board(n, rng) if attempt else starting_board(n, start, rng)
        attacks = Attacks(n, board)
        action = "restart" if attempt else "start"
        square = None
        level_moves = 0
        while True:
            scores = neighbours(board, attacks)
            stats = {"h": attacks.pairs, "restarts": attempt}
            yield Event(action, board, square, stats, scores=scores)
            if attacks.pairs == 0:
                return "solved"
            h, moves = best_moves(board, scores)
            level_moves = level_moves + 1 if h == attacks.pairs else 0
            if h > attacks.pairs or level_moves > sideways:
                break
            square = rng.choice(moves)
            row, column = square
            attacks.remove(row, board[row])
            attacks.add(row, column)
            board[row] = column
            action = "sideways" if level_moves else "move"
    return "local minimum"


@algorithm(MOST_SEARCHED_SIDE, default_limit=lambda n: min(2_000_000, 20_000 * n))
def simulated_annealing(
    n: int,
    *,
    seed: int | None = None,
    start: Sequence[int] | None = None,
    temperature: float = 1.0,
    cooling: float | None = None,
    coldest: float | None = None,
    max_steps: int | None = None,
) -> Search:
    """Try random moves, and make one that raises h by d only with chance exp(-d / temperature).

    A step tries one move: a "move" down, a "sideways" or "uphill" one, or a "reject".

    Args:
        seed: For the random choices.
        start: The first board. By default it is random.
        temperature: That of the first step. At 0, no move goes uphill.
        cooling: Each step multiplies the temperature by this; by default 1 - 1 / n^2.
        coldest: Cool no further than this. By default it is 1 / (2 ln n), at which about one of a
            board's n^2 moves may still go uphill.
        max_steps: Stop after so many steps. The default allows some seconds of work.

    >>> simulated_annealing(8, seed=1).reason
    'solved'
    """
    rng = random.Random(seed_of(seed))
    side = max(n, 2)
    temperature = real("temperature", temperature, most=sys.float_info.max)
    cooling = 1 - 1 / side**2 if cooling is None else real("cooling", cooling, most=1)
    coldest = 1 / (2 * math.log(side)) if coldest is None else real("coldest", coldest)
    coldest = min(coldest, temperature)
    board = starting_board(n, start, rng)
    attacks = Attacks(n, board)
    yield Event("start", board, stats={"h": attacks.pairs, "temperature": round(temperature, 3)})
    while attacks.pairs > 0:
        row = rng.randrange(n)
        column = (board[row] + rng.randrange(1, n)) % n
        attacks.remove(row, board[row])
        rise = attacks.on(row, column) - attacks.on(row, board[row])
        if rise < 0:
            action = "move"
        elif rise == 0:
            action = "sideways"
        elif temperature > 0 and rng.random() < math.exp(-rise / temperature):
            action = "uphill"
        else:
            action = "reject"
        if action != "reject":
            board[row] = column
        attacks.add(row, board[row])
        stats = {"h": attacks.pairs, "temperature": round(temperature, 3)}
        yield Event(action, board, (row, column), stats)
        temperature = max(temperature * cooling, coldest)
    return "solved"
