import itertools
import tracemalloc

import pytest

import oracle
from nqueens import is_solution, search

SYSTEMATIC = [search.breadth_first, search.depth_first, search.backtracking, search.csp]
RANDOM = [search.min_conflicts, search.hill_climbing, search.genetic]
every_algorithm = pytest.mark.parametrize(
    "algorithm", SYSTEMATIC + RANDOM, ids=lambda a: a.__name__
)


def seeded(algorithm, seed=1):
    return {"seed": seed} if algorithm in RANDOM else {}


def success_rate(algorithm, n, trials, **options):
    return sum(algorithm(n, seed=seed, **options).solved for seed in range(trials)) / trials


@every_algorithm
@pytest.mark.parametrize("n", range(9))
@pytest.mark.parametrize("max_steps", [0, 5, 300])
def test_results_are_truthful(algorithm, n, max_steps):
    result = algorithm(n, max_steps=max_steps, **seeded(algorithm))
    assert result.solved == (result.reason == "solved")
    assert result.solved == (result.board is not None and is_solution(result.board))
    assert result.steps == max_steps if result.reason == "step limit" else result.steps <= max_steps
    assert result.reason != "none exists" or (n in (2, 3) and algorithm in SYSTEMATIC)


@every_algorithm
@pytest.mark.parametrize("n", [2, 3])
def test_boards_with_no_solution_end_by_themselves(algorithm, n):
    reasons = ["none exists"] if algorithm in SYSTEMATIC else ["step limit", "local minimum"]
    assert algorithm(n).reason in reasons


@every_algorithm
def test_the_stream_ends_in_the_result_and_a_limit_cuts_it_anywhere(algorithm):
    run = algorithm.steps(6, **seeded(algorithm))
    steps, result = list(run), algorithm(6, **seeded(algorithm))
    assert (steps[-1].number, list(steps[-1].board)) == (result.steps, result.board.tolist())
    assert run.result().reason == result.reason
    for limit in range(1, min(result.steps, 30)):
        last = [step for step in steps if step.number == limit][-1]
        cut = algorithm(6, max_steps=limit, **seeded(algorithm))
        assert (cut.reason, tuple(cut.board), cut.stats) == ("step limit", last.board, last.stats)


@every_algorithm
def test_the_stream_is_lazy(algorithm):
    tracemalloc.start()
    steps = list(itertools.islice(algorithm.steps(200, max_steps=10**18, **seeded(algorithm)), 2))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [step.number for step in steps] == [1, 2]
    assert peak < 50e6


def test_backtracking_tries_the_published_numbers_of_squares():
    # A140450, from the OEIS.
    tried = [1, 6, 18, 26, 15, 171, 42, 876, 333, 975, 517, 3066, 1365, 26495]
    assert [search.backtracking(n).steps for n in range(1, 15)] == tried
    assert search.backtracking(8).board.tolist() == [0, 4, 7, 5, 2, 6, 1, 3]
    assert {step.action for step in search.backtracking.steps(4)} == {
        "place",
        "reject",
        "backtrack",
    }


@pytest.mark.parametrize(("space", "nodes"), [("all", 40), ("permutations", 16), ("safe", 6)])
def test_state_spaces(space, nodes):
    for algorithm in search.breadth_first, search.depth_first:
        assert algorithm(3, space=space).stats["nodes"] == nodes
        assert algorithm(4, space=space).board.tolist() == [1, 3, 0, 2]


def test_breadth_first_holds_a_whole_level():
    levels = [len(oracle.partial_boards(8, rows)) for rows in range(8)]
    stats = search.breadth_first(8).stats
    assert stats["nodes"] == sum(levels) + 1
    assert stats["max_frontier"] >= max(levels) > search.depth_first(8).stats["max_frontier"]


@pytest.mark.parametrize("switches", list(itertools.product([False, True], repeat=4)))
def test_csp_with_any_switches(switches):
    options = dict(zip(["mrv", "lcv", "forward_checking", "ac3"], switches, strict=True))
    assert [search.csp(n, **options).solved for n in range(1, 11)] == [
        n not in (2, 3) for n in range(1, 11)
    ]
    assert (search.csp(8, **options).steps == 876) == (not any(switches))


def test_large_boards():
    assert is_solution(search.csp(100).board)
    assert is_solution(search.min_conflicts(1000, seed=1).board)


def test_min_conflicts_never_stays_stuck():
    assert success_rate(search.min_conflicts, 6, 300) == 1
    assert success_rate(search.min_conflicts, 6, 50, start=[4, 0, 5, 3, 1, 3]) == 1


def test_hill_climbing_has_russell_and_norvigs_rates():
    assert success_rate(search.hill_climbing, 8, 2000) == pytest.approx(0.14, abs=0.02)
    assert success_rate(search.hill_climbing, 8, 2000, sideways=100) == pytest.approx(
        0.94, abs=0.02
    )


def test_a_stuck_climb_is_at_a_real_local_minimum():
    result = search.hill_climbing(8, seed=1)
    board = result.board.tolist()
    neighbours = [[*board[:r], c, *board[r + 1 :]] for r in range(8) for c in range(8)]
    assert (result.solved, result.reason) == (False, "local minimum")
    assert (
        0 < result.stats["h"] == oracle.conflicts(board) == min(map(oracle.conflicts, neighbours))
    )


@pytest.mark.slow
def test_genetic_defaults_and_parameters():
    assert success_rate(search.genetic, 8, 20) >= 0.9
    assert search.genetic(5, seed=1, selection="roulette", elitism=0).solved
    stuck = search.genetic(5, start=[[0] * 5] * 2, population=2, mutation=0, max_steps=9)
    assert stuck.stats == {"fitness": 0, "h": 10}
    best = [step.stats["fitness"] for step in search.genetic.steps(12, seed=1, max_steps=40)]
    assert best == sorted(best)
    assert best[0] < best[-1]


@pytest.mark.parametrize("algorithm", RANDOM)
def test_a_start_is_checked_at_once_and_left_unchanged(algorithm):
    assert algorithm(4, start=[1, 3, 0, 2]).steps == 0
    algorithm(4, start=(start := [0, 0, 0, 0]), seed=1)
    assert start == [0, 0, 0, 0]
    for bad in [0, 1], [0, 1, 2, 4]:
        with pytest.raises(ValueError, match="start"):
            algorithm.steps(4, start=bad)
