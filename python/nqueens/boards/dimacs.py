"""Write a puzzle for a SAT solver."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from typing import SupportsIndex

from nqueens.base.arguments import flag, integer
from nqueens.base.limits import MOST_DIMACS_SIDE
from nqueens.boards.puzzle import Puzzle, forbids, queens_of
from nqueens.boards.squares import all_squares, index_of, lines_of


def to_dimacs(n: SupportsIndex | Puzzle, *, torus: bool = False) -> str:
    """The board or puzzle as DIMACS CNF, whose models are exactly its solutions.

    Variable ``row * n + column + 1`` is true where a queen stands. The encoding is pairwise.

    >>> to_dimacs(2).splitlines()[1:4]
    ['p cnf 4 10', '1 2 0', '3 4 0']
    """
    puzzle = n if isinstance(n, Puzzle) else Puzzle(n)
    side = integer("n", puzzle.n, most=MOST_DIMACS_SIDE)
    clause_count = 0
    texts = []
    for clauses in _clauses(puzzle, flag("torus", torus)):
        clause_count += len(clauses)
        texts.append("".join(clauses))
    header = (
        f"c n-queens: variable row * {side} + column + 1 is a queen on (row, column), from 0\n"
        f"p cnf {side * side} {clause_count}\n"
    )
    return "".join([header, *texts])


def _clauses(puzzle: Puzzle, torus: bool) -> Iterator[list[str]]:
    """The clauses as lines of text, in groups that are small enough to hold."""
    n = puzzle.n
    squares = all_squares(n)
    on_line = defaultdict(list)
    for variable, lines in enumerate(lines_of(squares, n, torus).tolist(), start=1):
        for line in lines:
            on_line[line].append(variable)
    placed = index_of(queens_of(puzzle), n) + 1
    forbidden = set((index_of(squares[forbids(puzzle, squares)], n) + 1).tolist())

    # Every row and every column has a queen.
    yield [f"{' '.join(map(str, on_line[line]))} 0\n" for line in range(2 * n)]
    yield [f"{variable} 0\n" for variable in placed]
    yield [f"-{variable} 0\n" for variable in sorted(forbidden)]
    # No line has two.
    for variables in on_line.values():
        usable = [variable for variable in variables if variable not in forbidden]
        yield [f"-{a} -{b} 0\n" for a, b in itertools.combinations(usable, 2)]
