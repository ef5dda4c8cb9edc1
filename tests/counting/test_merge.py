"""Shards, merging and audits."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import nqueens
from nqueens.counting.plan import plan
from nqueens.counting.schemes.formula import FormulaScheme
from nqueens.runner.checkpoint import file_format
from nqueens.runner.run import Options
from support import FLAT_METHODS, Q, command


@pytest.fixture
def shards(cli):
    for shard in 1, 2, 3:
        assert cli(f"count 13 --method join --shard {shard}/3 --checkpoint s{shard}").status == 0


def plant(path, place, change):
    """Alter one subtotal, and give it a valid checksum."""
    found = file_format.load(path)
    piece = found.pieces[place]
    found.pieces[place] = piece._replace(subtotal=piece.subtotal + change)
    lines = [file_format.record_line(found.header, each) for each in found.pieces]
    Path(path).write_text(file_format.header_line(found.header) + "".join(lines))
    return piece


def test_a_shard_prints_nothing_like_a_total(cli):
    assert cli("count 13 --shard 1/3").out.startswith("shard 1/3 done, not saved")
    outcomes = [cli(f"count 13 --shard {shard}/3 --json") for shard in (1, 2, 3)]
    assert "cannot be merged" in outcomes[0].err
    assert "count" not in json.loads(outcomes[0].out)
    assert sum(Fraction(json.loads(each.out)["share"]) for each in outcomes) == Q[13]


def test_merge_reads_standard_input(cli, shards):
    with open("s2") as file:
        assert command("merge", "s1", "-", "s3", stdin=file).communicate()[0] == f"{Q[13]}\n"


def test_merge_counts_repeated_units_once(cli, shards):
    assert cli("count 13 --method join --shard 1/2 --checkpoint other").status == 0
    assert cli("merge s3 s1 s2 s1 other") == (0, f"{Q[13]}\n", "")
    assert json.loads(cli("merge s1 s2 s3 --json").out)["count"] == str(Q[13])


def test_merge_names_the_shards_to_rerun(cli, shards):
    Path("s3").write_text("".join(Path("s3").read_text().splitlines(keepends=True)[:-1]))
    Path("killed").touch()
    status, out, err = cli("merge s1 s3 killed")
    assert (status, out) == (2, "")
    assert "units are missing; rerun shards 2/3, 3/3" in err


@pytest.mark.parametrize(
    ("method", "advice"), [("auto", "shard 2/2\n"), ("backtrack", "2/2 with --method backtrack\n")]
)
def test_a_missing_shard_is_told_its_method_if_auto_would_take_another(cli, method, advice):
    cli(f"count 13 --method {method} --shard 1/2 --checkpoint s1")
    assert cli("merge s1").err.endswith(advice)


@pytest.mark.parametrize(("most", "other"), [("join", "backtrack"), ("backtrack", "join")])
def test_a_mix_of_methods_names_the_one_that_would_finish_the_set(cli, most, other):
    for shard, method in (1, other), (2, most), (3, most):
        cli(f"count 13 --method {method} --shard {shard}/3 --checkpoint s{shard}")
    status, out, err = cli("merge s1 s2 s3")
    assert (status, out) == (2, "")
    assert err == (
        f"nqueens: mixed methods (s1 by {other}, s2 by {most}): "
        f"set aside s1; run shard 1/3 with --method {most}\n"
    )
    cli(f"count 13 --method {most} --shard 1/3 --checkpoint again")
    assert cli("merge s1 again s2 s3").err.endswith(f"--method {most} are complete\n")
    assert cli("merge again s2 s3") == (0, f"{Q[13]}\n", "")


def test_merge_refuses_disagreement(cli, shards):
    Path("copy").write_bytes(Path("s2").read_bytes())
    plant("copy", 9, 24)
    assert "disagree" in cli("merge s1 s2 s3 copy").err


def test_merge_refuses_mixed_problems(cli, shards):
    cli("count 13 --torus --checkpoint torus")
    assert "mixed problems" in cli("merge s1 s2 s3 torus").err


def test_a_total_that_is_not_whole_is_refused(cli, shards):
    plant("s1", 9, 1)
    status, out, err = cli("merge s1 s2 s3")
    assert (status, out) == (2, "")
    assert "do not add up to a whole count" in err


@pytest.mark.parametrize(
    "problem",
    [
        *(f"13 --method {method}" for method in FLAT_METHODS),
        "17 --torus",
        "12 --unique",
        "16 --symmetry half-turn",
        "7 --queens 4",
        "puzzle",
    ],
)
def test_every_method_shards_and_an_audit_catches_a_planted_subtotal(cli, problem):
    Path("puzzle").write_text("-1 -1 3 -1 -1 -1 -1 -1 -1 -1")
    for shard in 1, 2:
        cli(f"count {problem} --shard {shard}/2 --checkpoint s{shard}")
    assert cli("merge s1 s2") == (0, cli(f"count {problem}").out, "")
    clean = cli("audit s1 s2")
    assert clean.status == 0
    assert "100.0%): all agree" in clean.out
    piece = plant("s2", 1, 24)
    status, out, _ = cli("audit s1 s2 --json")
    [mismatch] = json.loads(out)["mismatches"]
    assert (status, mismatch["file"], mismatch["start"]) == (1, "s2", piece.start)
    assert mismatch["recomputed"] == str(piece.subtotal)


def test_an_audit_says_when_it_covered_nothing(cli):
    cli("count 22 --method join --shard 1100/5000 --checkpoint slow")
    status, out, err = cli("audit slow --seconds 0 --memory 100kB")
    assert (status, out) == (3, "")
    assert "no record was recomputed" in err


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


@pytest.mark.parametrize("problem", ["23", "32", "30 --unique", "corner", "half", "wide"])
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
