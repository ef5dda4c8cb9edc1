import inspect
import itertools
import math
import pickle
import pydoc
import tracemalloc

import pytest

import oracle
from nqueens import conflicts, is_solution, search

SYSTEMATIC = [search.breadth_first, search.depth_first, search.backtracking, search.csp]
RANDOM = [search.min_conflicts, search.hill_climbing, search.genetic, search.simulated_annealing]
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
    assert ("max_steps" in result.note) == (result.reason == "step limit")
    assert result.reason != "none exists" or (n in (2, 3) and algorithm in SYSTEMATIC)


@every_algorithm
@pytest.mark.slow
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


@pytest.mark.slow
def test_large_boards():
    assert is_solution(search.csp(100).board)
    assert is_solution(search.min_conflicts(10_000, seed=1).board)
    assert is_solution(search.simulated_annealing(40, seed=1).board)


@pytest.mark.slow
def test_min_conflicts_never_stays_stuck():
    assert success_rate(search.min_conflicts, 6, 300) == 1
    assert success_rate(search.min_conflicts, 6, 50, start=[4, 0, 5, 3, 1, 3]) == 1


@pytest.mark.slow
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


@every_algorithm
def test_every_option_shows_in_the_signature_and_the_help(algorithm):
    options = inspect.signature(algorithm).parameters
    assert options == inspect.signature(algorithm.steps).parameters
    assert options["max_steps"].default is None
    text = pydoc.plain(pydoc.render_doc(algorithm))
    assert f"{algorithm.__name__}(n:int,*," in "".join(text.split())
    assert all(f" {name}: " in algorithm.__doc__ for name in list(options)[1:])
    assert isinstance(algorithm, search.Algorithm)
    assert pickle.loads(pickle.dumps([algorithm, algorithm.steps])) == [algorithm, algorithm.steps]
    with pytest.raises(TypeError, match=f"{algorithm.__name__}.*colour"):
        algorithm(4, colour=1)


@pytest.mark.parametrize("algorithm", [search.min_conflicts, search.simulated_annealing])
def test_h_is_the_number_of_attacking_pairs_at_every_step(algorithm):
    for step in algorithm.steps(7, seed=2, max_steps=300):
        assert step.stats["h"] == oracle.conflicts(step.board)
        assert {type(value) for value in [step.stats["h"], *step.board]} == {int}


def test_annealing_escapes_where_a_cold_search_stays_stuck():
    assert success_rate(search.simulated_annealing, 6, 40) == 1
    assert success_rate(search.simulated_annealing, 6, 40, temperature=0, max_steps=2000) < 0.9


def test_annealing_goes_uphill_as_often_as_the_temperature_says():
    run = search.simulated_annealing.steps(30, seed=1, temperature=2, cooling=1, max_steps=3000)
    expected = taken = 0
    for before, step in itertools.pairwise(run):
        tried = list(before.board)
        tried[step.square[0]] = step.square[1]
        rise = conflicts(tried) - before.stats["h"]
        assert step.board == (before.board if step.action == "reject" else tuple(tried))
        assert (step.action in ("uphill", "reject")) == (rise > 0)
        expected += math.exp(-rise / 2) * (rise > 0)
        taken += step.action == "uphill"
    assert taken == pytest.approx(expected, rel=0.1)


def test_annealing_cools_by_its_factor_down_to_its_floor():
    run = search.simulated_annealing.steps(20, temperature=8, cooling=0.5, coldest=1.5, max_steps=5)
    assert [step.stats["temperature"] for step in run] == [8, 4, 2, 1.5, 1.5]


def test_compare_averages_the_runs_of_its_seeds():
    table = search.compare(6, trials=4, seed=7)
    row = next(row for row in table if row.algorithm == "hill-climbing --sideways 100")
    results = [search.hill_climbing(6, seed=seed, sideways=100) for seed in range(7, 11)]
    assert row[1:4] == (4, sum(r.solved for r in results) / 4, sum(r.steps for r in results) / 4)
    names = {row.algorithm.split()[0].replace("-", "_") for row in table}
    assert names == {algorithm.__name__ for algorithm in SYSTEMATIC + RANDOM}
    assert table._repr_html_().count("<tr>") == len(str(table).splitlines()) == len(table) + 1


@pytest.mark.parametrize("algorithm", [search.min_conflicts, search.hill_climbing])
def test_the_numbers_on_the_squares(algorithm):
    for step in algorithm.steps(7, seed=2):
        is_climbing = algorithm is search.hill_climbing
        assert list(step.scores) == (list(range(7)) if is_climbing else [step.square[0]])
        for row, scores in step.scores.items():
            moved = [[*step.board[:row], c, *step.board[row + 1 :]] for c in range(-1, 7)]
            without, *pairs = conflicts(moved).tolist()
            assert list(scores) == [h if is_climbing else h - without for h in pairs]


def test_a_trace_starts_with_its_first_board(cli):
    line = "search min-conflicts 4 --start 1,3,0,0 --seed 1 --trace"
    first, move, scores, *_ = cli(line).out.splitlines()
    assert cli(f"{line} --html page.html").out == cli(line).out
    assert (first, move[:6]) == ("0 start [1, 3, 0, 0] h=1 restarts=0", "1 move")
    assert scores == "  row 2:[1] 2  1  2"
