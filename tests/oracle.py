"""Naive answers, straight from the definitions. Nothing here uses the package."""

import itertools
from functools import cache


def attacks(a, b, n, torus=False):
    down, across = a[0] - b[0], a[1] - b[1]
    if torus:
        return 0 in (down, across, (down - across) % n, (down + across) % n)
    return 0 in (down, across, down - across, down + across)


def conflicts(board, torus=False):
    queens = [(row, column) for row, column in enumerate(board) if column >= 0]
    return sum(attacks(a, b, len(board), torus) for a, b in itertools.combinations(queens, 2))


@cache
def partial_boards(n, rows, torus=False):
    """The ways to fill the first rows, in dictionary order."""
    if rows == 0:
        return [()]
    return [
        (*board, column)
        for board in partial_boards(n, rows - 1, torus)
        for column in range(n)
        if not any(attacks(queen, (rows - 1, column), n, torus) for queen in enumerate(board))
    ]


def solutions(n, torus=False):
    return partial_boards(n, n, torus)


def is_allowed(puzzle, square):
    return not (
        square in puzzle.blocked
        or square[0] - square[1] in puzzle.excluded_diagonals
        or sum(square) in puzzle.excluded_antidiagonals
    )


def puzzle_solutions(puzzle, torus=False):
    return [
        board
        for board in solutions(puzzle.n, torus)
        if set(puzzle.placed) <= set(enumerate(board))
        and all(is_allowed(puzzle, square) for square in enumerate(board))
    ]


def by_queens(squares, n, torus=False):
    """How many sets of 0 to n of the squares are peaceful."""
    counts = [0] * (n + 1)

    def extend(squares, queens):
        counts[queens] += 1
        for i, a in enumerate(squares):
            extend([b for b in squares[i + 1 :] if not attacks(a, b, n, torus)], queens + 1)

    extend(squares, 0)
    return counts


@cache
def placements(n, torus=False):
    return by_queens(list(itertools.product(range(n), repeat=2)), n, torus)


def puzzle_placements(puzzle, torus=False):
    n, placed = puzzle.n, list(puzzle.placed)
    squares = [each for each in itertools.product(range(n), repeat=2) if is_allowed(puzzle, each)]
    for queen in placed:
        if queen not in squares:
            return [0] * (n + 1)
        squares = [square for square in squares if not attacks(queen, square, n, torus)]
    return ([0] * len(placed) + by_queens(squares, n, torus))[: n + 1]


def quarter_turn(board):
    n = len(board)
    return tuple(n - 1 - board.index(row) for row in range(n))


def images(board, torus=False, turns=True):
    found, n = {tuple(board)}, len(board)
    for _ in range(4 if turns else 0):
        found |= {quarter_turn(each) for each in found} | {each[::-1] for each in found}
    if torus and n:
        shifts = list(itertools.product(range(n), repeat=2))
        found = {
            tuple((each[(row + down) % n] + across) % n for row in range(n))
            for each in found
            for down, across in shifts
        }
    return found


def classes(n, torus=False, turns=True):
    """The first board of each class, in order."""
    seen, firsts = set(), []
    for board in solutions(n, torus):
        if board not in seen:
            firsts.append(board)
            seen |= images(board, torus, turns)
    return firsts
