import json
from pathlib import Path

import pytest

import nqueens
from nqueens.counting.plan import plan
from nqueens.counting.schemes.formula import FormulaScheme
from nqueens.runner.run import Options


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
    assert forecast["sampled_units"] >= 12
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


def test_a_forecast_weighs_its_sample_by_cost():
    class Uneven(FormulaScheme):
        units = 3000

        def cost(self, span):
            return sum(1 + unit**2 for unit in span)

        def seconds(self, kernel, span, rng, signal):
            return self.cost(span) * rng.uniform(0.5, 1.5)

    scheme, total = Uneven(0), Uneven(0).cost(range(3000))
    forecasts = [plan(scheme, Options(workers=1), 0, seed) for seed in range(0, 10**6, 25000)]
    assert {forecast.sampled_units for forecast in forecasts} == {12}
    mean = sum(forecast.core_seconds for forecast in forecasts) / len(forecasts)
    assert mean == pytest.approx(total, rel=0.05)
    assert sum(abs(each.core_seconds - total) < 2 * each.error for each in forecasts) >= 32
