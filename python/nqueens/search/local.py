"""Searches that keep a queen in every row, and move one at a time to lower h, the attacking pairs.

They cannot prove that no solution exists.
"""

import random
from collections.abc import Sequence

from nqueens.arguments import integer, seed_of
from nqueens.limits import MOST_CLIMBED_SIDE, MOST_SEARCHED_SIDE
from nqueens.search.attacks import Attacks, random_board, starting_board
from nqueens.search.core import Event, Search, algorithm


@algorithm(MOST_SEARCHED_SIDE, default_limit=lambda n: min(100_000, 20_000_000 // n))
def min_conflicts(
    n: int,
    *,
    seed: int | None = None,
    start: Sequence[int] | None = None,
    restart_after: int | None = None,
) -> Search:
    """Move a random attacked queen to the square in her row with the fewest attackers.

    A step is one "move", which may leave her where she is, or one "restart".

    Args:
        seed: For the random choices.
        start: The first board. By default it is random.
        restart_after: Start again from a random board after so many moves; by default 100 + 3n.

    >>> min_conflicts(6, seed=1, start=[4, 0, 5, 3, 1, 3]).reason
    'solved'
    """
    rng = random.Random(seed_of(seed))
    patience = 100 + 3 * n if restart_after is None else integer("restart_after", restart_after, 1)
    board, action, restarts = starting_board(n, start, rng), "start", 0
    while True:
        attacks = Attacks(n, board)
        yield Event(action, board, stats={"h": attacks.pairs, "restarts": restarts})
        for _ in range(patience):
            if attacks.pairs == 0:
                break
            row = rng.choice([r for r in range(n) if attacks.is_attacked(r, board[r])])
            attacks.remove(row, board[row])
            attackers = [attacks.on(row, column) for column in range(n)]
            fewest = min(attackers)
            board[row] = rng.choice([c for c in range(n) if attackers[c] == fewest])
            attacks.add(row, board[row])
            yield Event(
                "move", board, (row, board[row]), {"h": attacks.pairs, "restarts": restarts}
            )
        if attacks.pairs == 0:
            return "solved"
        board, action, restarts = random_board(n, rng), "restart", restarts + 1


def best_moves(board: list[int], attacks: Attacks) -> tuple[int, list[tuple[int, int]]]:
    """The lowest h among the n(n - 1) neighbouring boards, and the moves that reach it."""
    lowest = len(board) ** 2
    moves: list[tuple[int, int]] = []
    for row, current in enumerate(board):
        attacks.remove(row, current)
        for column in range(len(board)):
            h = attacks.pairs + attacks.on(row, column)
            if column != current and h <= lowest:
                if h < lowest:
                    lowest, moves = h, []
                moves.append((row, column))
        attacks.add(row, current)
    return lowest, moves


@algorithm(MOST_CLIMBED_SIDE, default_limit=lambda n: min(100_000, 50_000_000 // n**2))
def hill_climbing(
    n: int,
    *,
    seed: int | None = None,
    start: Sequence[int] | None = None,
    sideways: int = 0,
    restarts: int = 0,
) -> Search:
    """Steepest ascent: make the move that lowers h the most, with ties broken by chance.

    A step is one "move", "sideways" move or "restart".

    Args:
        seed: For the random choices.
        start: The first board. By default it is random.
        sideways: Allow so many moves in a row that leave h as it is.
        restarts: At a local minimum, start again from a random board, up to so many times.

    >>> hill_climbing(8, seed=1).reason
    'local minimum'
    >>> hill_climbing(8, seed=1, restarts=100).reason
    'solved'
    """
    rng = random.Random(seed_of(seed))
    sideways, restarts = integer("sideways", sideways), integer("restarts", restarts)
    for attempt in range(restarts + 1):
        board = random_board(n, rng) if attempt else starting_board(n, start, rng)
        attacks, level_moves = Attacks(n, board), 0
        action = "restart" if attempt else "start"
        yield Event(action, board, stats={"h": attacks.pairs, "restarts": attempt})
        while attacks.pairs > 0:
            h, moves = best_moves(board, attacks)
            level_moves = level_moves + 1 if h == attacks.pairs else 0
            if h > attacks.pairs or level_moves > sideways:
                break
            row, column = rng.choice(moves)
            attacks.remove(row, board[row])
            attacks.add(row, column)
            board[row] = column
            action = "sideways" if level_moves else "move"
            yield Event(action, board, (row, column), {"h": h, "restarts": attempt})
        if attacks.pairs == 0:
            return "solved"
    return "local minimum"
