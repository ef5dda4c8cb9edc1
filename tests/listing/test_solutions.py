import itertools

import numpy as np
import pytest
from hypothesis import given

import nqueens
import oracle
from nqcore.base import AVAILABLE, Signal, Stopped
from nqueens import Puzzle, iter_solutions, solutions
from nqueens.boards.remainder import Remainder
from support import Q, puzzles, rows


@pytest.fixture(params=[*AVAILABLE, "exact search"])
def either_search(request, monkeypatch):
    """Backtracking on each instruction set, and the exact search. Backtracking uses the symmetries
    on any board, and not only where they pay."""
    if request.param in AVAILABLE:
        monkeypatch.setattr("nqueens.listing.stream._LEAST_MIRRORED_SIDE", 2)
        monkeypatch.setattr("nqueens.listing.stream._LEAST_SHIFTED_SIDE", 2)
        monkeypatch.setenv("NQUEENS_ISA", request.param)
    else:
        monkeypatch.setattr("nqueens.listing.finding.is_backtracked", lambda *_: False)


@pytest.mark.parametrize("torus", [False, True])
@pytest.mark.parametrize("n", range(10))
def test_lists_match_the_oracle(n, torus, either_search):
    listed = solutions(n, torus=torus)
    assert (listed.dtype, listed.shape[1]) == (np.int16, n)
    assert rows(listed) == oracle.solutions(n, torus)
    assert [row for batch in iter_solutions(n, torus=torus) for row in rows(batch)] == rows(listed)
    assert rows(solutions(n, torus=torus, unique=True)) == oracle.classes(n, torus)


def test_classes_under_shifts(either_search):
    assert rows(solutions(11, torus=True, unique="shifts")) == oracle.classes(11, True, turns=False)


@pytest.mark.parametrize("torus", [False, True])
@given(puzzle=puzzles())
def test_puzzles_match_the_oracle(puzzle, torus, either_search):
    assert rows(solutions(puzzle, torus=torus)) == oracle.puzzle_solutions(puzzle, torus)


@pytest.mark.parametrize(("n", "torus", "count"), [(13, False, Q[13]), (17, True, 140692)])
def test_a_long_list_is_valid_whole_and_in_order(n, torus, count):
    listed = solutions(n, torus=torus, workers=3)
    assert len(listed) == count
    assert nqueens.is_solution(listed, torus=torus).all()
    assert all(before < after for before, after in itertools.pairwise(listed.tolist()))
    assert (solutions(n, torus=torus, limit=count // 9, workers=1) == listed[: count // 9]).all()


@pytest.mark.parametrize(("n", "torus"), [(12, False), (13, False), (13, True), (17, True)])
def test_a_list_of_classes_has_the_first_board_of_each(n, torus, isa):
    listed = solutions(n, torus=torus, unique=True)
    assert len(listed) == nqueens.count(n, torus=torus, unique=True)
    assert rows(listed) == sorted(set(rows(nqueens.canonical(listed, torus=torus))))


@pytest.mark.parametrize("limit", [0, 1, 91, 92, 10**30])
def test_limits(limit):
    assert rows(solutions(8, limit=limit)) == oracle.solutions(8)[:limit]


@pytest.mark.parametrize(("n", "torus"), [(24, False), (32, False), (31, True)])
def test_a_stream_too_long_to_hold_starts(n, torus):
    batch = next(iter_solutions(n, torus=torus))
    assert len(batch) > 0
    assert batch.shape[1] == n
    assert nqueens.is_solution(batch, torus=torus).all()


def test_a_large_puzzle_gets_wider_columns():
    board = nqueens.solve(300, seed=1)
    puzzle = Puzzle(300, placed=list(enumerate(board.tolist()))[14:])
    listed = solutions(puzzle)
    assert listed.dtype == np.int32
    assert tuple(board) in rows(listed)
    assert len(listed) == nqueens.count(puzzle)


@pytest.mark.parametrize(("n", "torus"), [(22, False), (29, True)])
def test_a_list_that_cannot_fit_is_refused(n, torus):
    with pytest.raises(MemoryError, match=r"iter_solutions or limit="):
        solutions(n, torus=torus)


def test_a_stream_checks_its_options_at_once():
    with pytest.raises(ValueError, match="at most 3,000"):
        iter_solutions(3001)
    assert solutions(1000, torus=True).shape == (0, 1000)


def wide_puzzle(n):
    return Puzzle(n, placed=list(enumerate(nqueens.solve(n).tolist()))[2:])


@pytest.mark.parametrize(
    "make",
    [
        lambda: solutions(8),
        lambda: solutions(13, torus=True),
        lambda: solutions(2, columns=128),
        lambda: solutions(128, queens=1),
        lambda: solutions(wide_puzzle(181)),
        lambda: solutions(wide_puzzle(183)),
        lambda: solutions(wide_puzzle(46343)),
        lambda: next(iter_solutions(20)),
        lambda: nqueens.prefix_counts(13, rows=2)[0],
        lambda: nqueens.prefix_counts(13, np.array([[12, 0]], np.uint8))[0],
        lambda: nqueens.latin_square(nqueens.solve(13, torus=True)),
        lambda: nqueens.latin_square(nqueens.solve(185, torus=True)),
        lambda: nqueens.solve(50_000, seed=1),
        lambda: nqueens.solve(20, torus=True, queens=18),
        lambda: nqueens.canonical(solutions(13, limit=2).astype(np.uint8)),
        lambda: nqueens.orbit(np.array([1, 3, 0, 2], np.uint8)),
        lambda: nqueens.asymptotics.random_greedy(200, seed=1),
    ],
)
def test_arithmetic_on_columns_does_not_wrap(make):
    columns = make()
    exact = columns.astype(object)
    assert (np.abs(np.diff(columns)) == np.abs(np.diff(exact))).all()
    assert (-columns * columns == -exact * exact).all()


def test_a_list_that_outgrows_memory_does_not_claim_to_know_its_size(monkeypatch):
    monkeypatch.setattr("nqueens.base.machine.memory_budget", lambda: 1 << 24)
    with pytest.raises(MemoryError, match="would need more than"):
        solutions(128, queens=4)


def test_a_stop_is_heard_while_the_free_squares_are_listed(monkeypatch):
    chunks = []
    crossings = Remainder.crossings

    def watch(*arguments):
        chunks.append(arguments)
        return crossings(*arguments)

    def stop_at_once(work, items, workers):
        signal = Signal()
        signal.stop()
        work(items[0], signal)

    monkeypatch.setattr(Remainder, "crossings", watch)
    monkeypatch.setattr("nqueens.listing.exact.map_in_order", stop_at_once)
    with pytest.raises(Stopped):
        solutions(3000, limit=1)
    assert len(chunks) == 1
