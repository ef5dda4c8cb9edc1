import json
import math
import random
import statistics
import time
from pathlib import Path

import pytest

import nqueens
from nqcore import clock
from nqcore.base import Signal
from nqueens.base import machine
from nqueens.counting.methods import TABLE
from nqueens.counting.schemes.formula import FormulaScheme
from nqueens.counting.schemes.join import JoinScheme
from nqueens.jobs.forecast import forecast as plan
from nqueens.runner.run import Options
from nqueens.runner.scheme import DIGIT
from support import scheme_for


def test_plan_forecasts_from_a_sample(cli):
    line = "plan 20 --method join --seconds 0.2 --workers 2 --memory 50MB --json"
    forecast = json.loads(cli(line).out)
    assert 0 < forecast["sampled_units"] < forecast["units"] == 92378
    assert 0 < forecast["core_hours_error"] < forecast["core_hours"]
    assert forecast["memory"] <= 50e6
    assert "core-hours" in cli("plan 29 --torus --seconds 0").out
    assert cli("plan 1").status == 0


@pytest.mark.parametrize("problem", ["32", "28 --unique"])
def test_plan_reaches_boards_whose_joins_take_hours(cli, problem):
    line = f"plan {problem} --method join --seconds 0 --memory 8MB --json"
    forecast = json.loads(cli(line).out)
    assert forecast["sampled_units"] >= 2
    assert forecast["core_hours"] > 0


@pytest.mark.parametrize(
    "problem", ["35 --torus", "37 --torus", "23", "32", "30 --unique", "corner", "half", "wide"]
)
@pytest.mark.slow
def test_plan_reaches_the_largest_boards_and_puzzles(cli, problem):
    board = list(enumerate(nqueens.solve(32, seed=1).tolist()))
    Path("corner").write_text(json.dumps({"n": 32, "placed": [[0, 0]]}))
    Path("half").write_text(json.dumps({"n": 32, "placed": board[::3]}))
    Path("wide").write_text(json.dumps({"n": 40, "placed": [[0, 0]]}))
    forecast = json.loads(cli(f"plan {problem} --seconds 0 --memory 1GB --json").out)
    assert forecast["core_hours"] > 0


class Even(FormulaScheme):
    """Each unit takes two seconds, and each worker needs 10 MB."""

    units = 500
    single_units = True
    least_memory = most_memory = 10**7

    def seconds(self, kernel, span, rng, signal):
        return 2.0 * len(span)


@pytest.mark.parametrize(("workers", "seconds"), [(1, 1000), (100, 10), (500, 2), (5000, 2)])
def test_no_count_ends_before_its_longest_unit(workers, seconds):
    for counts in 1, 3:
        forecast = plan([Even(0)] * counts, Options(workers), 0, 0)
        assert forecast.seconds == pytest.approx(counts * seconds, rel=0.01)


def test_more_workers_than_this_machine_has_bring_their_own_memory(monkeypatch):
    monkeypatch.setattr(machine, "memory_budget", lambda: 3 * 10**7)
    forecast = plan([Even(0)], Options(workers=400), 0, 0)
    assert (forecast.workers, forecast.memory) == (400, 400 * 10**7)
    assert plan([Even(0)], Options(workers=400, memory="1GB"), 0, 0).workers == 100


def test_a_forecast_weighs_its_sample_by_cost():
    class Uneven(FormulaScheme):
        units = 3000

        def cost(self, span):
            return sum(1 + unit**2 for unit in span)

        def seconds(self, kernel, span, rng, signal):
            return self.cost(span) * rng.uniform(0.5, 1.5)

    scheme, total = Uneven(0), Uneven(0).cost(range(3000))
    forecasts = [plan([scheme], Options(workers=1), 0, seed) for seed in range(0, 10**6, 25000)]
    assert {forecast.sampled_units for forecast in forecasts} == {12}
    mean = sum(forecast.core_seconds for forecast in forecasts) / len(forecasts)
    assert mean == pytest.approx(total, rel=0.05)
    assert sum(abs(each.core_seconds - total) < 2 * each.error for each in forecasts) >= 32


TORUS, SEARCH = {"torus": True}, {"method": "backtrack"}
#: For each scheme, a problem with enough units to sample.
PROBLEMS = {
    "backtrack/1": (14, SEARCH),
    "backtrack/2": (nqueens.Puzzle(16, placed={0: 3, 5: 2}), SEARCH),
    "cells/1": (25, TORUS | {"method": "cells"}),
    "checkerboard/1": (17, {}),
    "checkerboard/2": (18, {}),
    "cover/1": (nqueens.Puzzle(25, placed={0: 0, 1: 2, 2: 7}), TORUS),
    "exact/1": (nqueens.Puzzle(30, placed=list(enumerate(nqueens.solve(30, seed=1)))[:14]), SEARCH),
    "fewer/1": (13, SEARCH | {"queens": 6}),
    "fewer/2": (40, {"queens": 4}),
    "half-turn/1": (20, {"symmetry": "half-turn"}),
    "join/1": (16, {"method": "join"}),
    "orbits/1": (23, TORUS | {"method": "orbits"}),
    "patterns/1": (25, TORUS),
    "quarter-turn/1": (37, {"symmetry": "quarter-turn"}),
    "subsets/1": (14, {"all_queens": True}),
}


def test_every_scheme_has_its_forecast_tested():
    assert {*PROBLEMS, "tried/1"} == {row.scheme for row in TABLE}


@pytest.mark.slow
@pytest.mark.parametrize("name", PROBLEMS)
def test_the_stated_error_covers_the_true_cost(name, monkeypatch):
    """A clock would make this fail at random, so a unit's cost is taken from its placements, which
    are as unevenly spread. bench/targets.py makes the same test with real times."""
    scheme = scheme_for(PROBLEMS[name][0], **PROBLEMS[name][1])
    kernel, units = scheme.kernel(scheme.most_memory), range(scheme.units)
    weights = [scheme.weigh(kernel, range(unit, unit + 1)) for unit in units]
    found = [float(kernel.run(unit, unit + 1, Signal())[1] % (DIGIT - 1)) for unit in units]
    assert not any(some for some, weight in zip(found, weights, strict=True) if not weight)
    whole = sum(found)
    times = [10 * some / whole for some in found]
    scheme.weigh = lambda kernel, span: sum(weights[span.start : span.stop])
    scheme.seconds = lambda kernel, span, *_: sum(times[span.start : span.stop])
    scheme.kernel, scheme.empty_seconds = lambda memory: None, 0
    monkeypatch.setattr("nqueens.jobs.timing.FEWEST_SAMPLES", 40)
    forecasts = [plan([scheme], Options(workers=1), 0, seed) for seed in range(40)]
    fooled = [f for f in forecasts if abs(f.core_seconds - 10) > 3 * f.error and not f.thin]
    assert (scheme.name, len(fooled) <= 4) == (name, True)


@pytest.mark.parametrize("name", ["backtrack/1", "fewer/1", "half-turn/1", "orbits/1"])
def test_a_random_branch_stands_for_its_siblings(name):
    scheme = scheme_for(PROBLEMS[name][0], **PROBLEMS[name][1])
    kernel = scheme.kernel(scheme.most_memory)
    unit = next(u for u in range(scheme.units) if scheme.weigh(kernel, range(u, u + 1)) > 100)
    expected = kernel.run(unit, unit + 1, Signal())
    assert kernel.sample(unit, 0, 0, Signal())[::2] == (1, False)
    [(children, nodes, _)] = {kernel.sample(unit, 1, seed, Signal()) for seed in range(9)}
    assert 1 < children < nodes
    assert kernel.sample(unit, 99, 0, Signal())[2]
    assert kernel.run(unit, unit + 1, Signal()) == expected


@pytest.mark.parametrize("queens", [2, 3, 4, 5])
def test_units_with_no_tree_to_sample_are_run_whole(queens, monkeypatch):
    """Time is replaced by the placements found, so that no work can be taken off as overhead."""
    scheme = scheme_for(12, queens=queens, method="backtrack")
    kernel = scheme.kernel(scheme.most_memory)
    monkeypatch.setattr(clock, "now", lambda: kernel.total.value)
    found = scheme.seconds(kernel, range(scheme.units), random.Random(0), Signal())
    assert scheme.total(found) == nqueens.count(12, queens=queens)


@pytest.mark.parametrize("problem", ["30 --queens 7", "32 --method backtrack"])
def test_units_that_take_hours_are_sampled_in_part(cli, problem):
    assert json.loads(cli(f"plan {problem} --seconds 0 --json").out)["core_hours"] > 0.1


def test_a_sample_that_one_unit_dominates_is_called_thin(cli, monkeypatch):
    class Lopsided(FormulaScheme):
        units = 10**6

        def seconds(self, kernel, span, rng, signal):
            return math.exp(rng.gauss(0, 4))

    assert statistics.mode(plan([Lopsided(0)], Options(1), 0, seed).thin for seed in range(5))
    # On a real clock, one unit that the machine held up could make this one thin too.
    monkeypatch.setattr(JoinScheme, "seconds", lambda self, kernel, span, *_: len(span))
    assert cli("plan 12 --json")[::2] == (0, "")


def test_a_coarse_clock_is_not_used(monkeypatch):
    fine = time.thread_time
    monkeypatch.setattr(time, "thread_time", lambda: fine() * 64 // 1 / 64)
    assert len({clock.now() for _ in range(1000)}) > 10
