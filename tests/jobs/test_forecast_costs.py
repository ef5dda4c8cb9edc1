"""Each scheme's forecast is held to the true cost of its units, on a clock that counts work.

A real clock would make these fail at random. bench/targets.py makes the same test with real times.
"""

import itertools
import random
import statistics

import pytest

import nqueens
from nqcore import clock
from nqcore.base import Signal
from nqueens.counting.methods import TABLE
from nqueens.counting.schemes import backtrack, checkerboard
from nqueens.jobs.forecast import forecast
from nqueens.runner.run import Options
from nqueens.runner.scheme import DIGIT
from support import scheme_for

TORUS = {"torus": True}
SEARCH = {"method": "backtrack"}
#: What a call of `sample` costs on its way down to a branch. A real count does not pay it.
OVERHEAD = 1000


class Metered:
    """A kernel whose time is the placements that it finds, and the boxes that it counts."""

    now = 0.0

    def __init__(self, kernel):
        vars(self).update(kernel=kernel)

    def __getattr__(self, name):
        return getattr(self.kernel, name)

    def __setattr__(self, name, value):
        setattr(self.kernel, name, value)

    def run(self, start, stop, signal):
        end, subtotal = self.kernel.run(start, stop, signal)
        Metered.now += float(subtotal % (DIGIT - 1))
        return end, subtotal

    def sample(self, unit, levels, seed, signal):
        """A unit's time is spread evenly among its branches."""
        found = self.kernel.sample(unit, levels, seed, signal)
        Metered.now += OVERHEAD
        if found[0] and not signal.stopped:
            Metered.now += float(self.kernel.run(unit, unit + 1, Signal())[1]) / found[0]
        return found


def mean_forecast(scheme, seeds=4):
    scheme.empty_seconds = 0
    return statistics.mean(
        forecast([scheme], Options(workers=1), 0, seed).core_seconds for seed in range(seeds)
    )


@pytest.fixture(autouse=True)
def every_unit_is_sampled(monkeypatch):
    monkeypatch.setattr("nqueens.jobs.timing.FEWEST_SAMPLES", 10**9)
    monkeypatch.setattr("nqueens.jobs.timing.MOST_OVERTIME", 10**9)


BY_PLACEMENTS = {
    "backtrack/1": (12, SEARCH),
    "backtrack/2": (nqueens.Puzzle(13, placed={0: 3}), SEARCH),
    "cells/1": (7, TORUS | {"method": "cells"}),
    "cover/1": (nqueens.Puzzle(19, placed={0: 0}), TORUS),
    "fewer/1": (8, SEARCH | {"queens": 6}),
    "fewer/2": (12, SEARCH | {"queens": 4}),
    "half-turn/1": (18, {"symmetry": "half-turn"}),
    "orbits/1": (17, TORUS | {"method": "orbits"}),
    "patterns/1": (19, TORUS),
    "quarter-turn/1": (32, {"symmetry": "quarter-turn"}),
}


@pytest.mark.parametrize("name", BY_PLACEMENTS)
def test_searches(name, monkeypatch):
    board, options = BY_PLACEMENTS[name]
    scheme = scheme_for(board, **options)
    assert scheme.name == name
    make = scheme.kernel
    cost = make(scheme.most_memory).run(0, scheme.units, Signal())[1]
    monkeypatch.setattr(clock, "now", lambda: Metered.now)
    # A timer that fires would drop a sample at random. It is then taken again, one level deeper.
    monkeypatch.setattr("nqueens.counting.schemes.random_paths.LONGEST_SECONDS", 1.0)
    scheme.kernel = lambda memory: Metered(make(memory))
    scheme._levels = 2
    assert mean_forecast(scheme, 1) == pytest.approx(float(cost), rel=0.01)


def test_the_parts_of_a_torus_unit_stand_for_it(monkeypatch):
    scheme = scheme_for(17, torus=True, method="patterns")
    scheme.parts = 3
    make = scheme.kernel
    cost = make(scheme.most_memory).run(0, scheme.units, Signal())[1]
    monkeypatch.setattr(clock, "now", lambda: Metered.now)
    scheme.kernel = lambda memory: Metered(make(memory))
    assert mean_forecast(scheme, 40) == pytest.approx(float(cost), rel=0.15)


def test_a_box_stands_for_its_unit(monkeypatch):
    scheme = scheme_for(13, all_queens=True)
    kernel = scheme.kernel(scheme.least_memory)
    boxes = kernel.boxes
    counted = []

    class Counting:
        def count(self, *box):
            counted.append(box)
            return boxes.count(*box)

    kernel.boxes = Counting()
    kernel.run(0, scheme.units, Signal())
    cost = len(counted)
    assert cost > scheme.units
    monkeypatch.setattr(clock, "now", lambda: len(counted))
    scheme.kernel = lambda memory: kernel
    assert mean_forecast(scheme, 1) == pytest.approx(cost, rel=0.01)


@pytest.fixture
def ticks(monkeypatch):
    """Every search that a native kernel times takes one second."""
    for module in "join", "puzzles":
        monkeypatch.setattr(f"nqcore.{module}.now", itertools.count().__next__)
    monkeypatch.setattr(clock, "now", lambda: 0)


def test_the_join_in_order(monkeypatch):
    scheme = scheme_for(12, method="join")
    make = scheme.kernel
    monkeypatch.setattr(clock, "now", lambda: Metered.now)
    scheme.kernel = lambda memory: Metered(make(memory))
    assert mean_forecast(scheme, 1) == pytest.approx(3 * nqueens.count(12), rel=0.01)


def test_the_join_by_parts_of_units(ticks):
    scheme = scheme_for(12, method="join")
    scheme.keep_order = False
    kernel = scheme.kernel(scheme.most_memory)
    rng = random.Random(0)
    searches = sum(kernel.sample_unit(unit, rng, Signal())[0] for unit in range(scheme.units))
    found = sum(kernel.run(unit, unit + 1, Signal())[1] > 0 for unit in range(scheme.units))
    assert found <= searches <= scheme.units
    assert mean_forecast(scheme, 1) == pytest.approx(searches, rel=0.01)


def test_the_exact_search(ticks, monkeypatch):
    puzzle = nqueens.Puzzle(40, placed=list(enumerate(nqueens.solve(40, seed=1)))[12:])
    scheme = scheme_for(puzzle, **SEARCH)
    assert scheme.name == "exact/1"
    monkeypatch.setattr(backtrack, "TIMED_LEAVES", 10**9)
    # A unit is searched if its two queens stand on free squares, and do not attack each other.
    searched = 0
    for first, second in itertools.product(range(40), repeat=2):
        queens = [(0, first), (1, second), *puzzle.placed]
        searched += nqueens.conflicts(nqueens.Puzzle(40, placed=queens)) == 0
    assert searched
    assert mean_forecast(scheme, 1) == pytest.approx(searched, rel=0.01)


@pytest.mark.parametrize(("n", "name"), [(15, "checkerboard/1"), (16, "checkerboard/2")])
@pytest.mark.parametrize("most_timed_side", [0, 22], ids=["in parts", "whole"])
def test_the_checkerboard(n, name, most_timed_side, monkeypatch):
    scheme = scheme_for(n)
    assert scheme.name == name
    kernel = scheme.kernel(scheme.most_memory)
    kernel.run(0, scheme.units, Signal())
    cost = kernel.stems_counted
    for clock_name in "nqcore.clock.now", "nqcore.checkerboard.now":
        monkeypatch.setattr(clock_name, lambda: kernel.stems_counted)
    monkeypatch.setattr(checkerboard, "MOST_TIMED_SIDE", most_timed_side)
    scheme.kernel = lambda memory: kernel
    assert mean_forecast(scheme) == pytest.approx(cost, rel=0.05)


def test_every_scheme_is_here():
    others = {"checkerboard/1", "checkerboard/2", "exact/1", "join/1", "subsets/1", "tried/1"}
    assert {*BY_PLACEMENTS, *others} == {row.scheme for row in TABLE}
