import pytest
from hypothesis import given

import oracle
from nqueens import to_dimacs
from support import puzzles


@pytest.mark.parametrize("torus", [False, True])
@given(puzzle=puzzles(most=7))
def test_dimacs_models_are_the_solutions(puzzle, torus):
    from pysat.formula import CNF
    from pysat.solvers import Solver

    text = to_dimacs(puzzle, torus=torus)
    clauses = CNF(from_string=text).clauses
    assert f"p cnf {puzzle.n**2} {len(clauses)}\n" in text
    with Solver(bootstrap_with=clauses) as solver:
        boards = [
            tuple((v - 1) % puzzle.n for v in model if v > 0) for model in solver.enum_models()
        ]
    assert sorted(boards) == oracle.puzzle_solutions(puzzle, torus)
