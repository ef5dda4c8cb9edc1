"""Shards, merging and audits."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from nqueens.runner.checkpoint import file_format
from support import Q, command


@pytest.fixture
def shards(cli):
    for shard in 1, 2, 3:
        assert cli(f"count 13 --shard {shard}/3 --checkpoint s{shard}").status == 0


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
    cli("count 13 --shard 1/2 --checkpoint other")
    assert cli("merge s3 s1 s2 s1 other") == (0, f"{Q[13]}\n", "")
    assert json.loads(cli("merge s1 s2 s3 --json").out)["count"] == str(Q[13])


def test_merge_names_the_shards_to_rerun(cli, shards):
    Path("s3").write_text("".join(Path("s3").read_text().splitlines(keepends=True)[:-1]))
    Path("killed").touch()
    status, out, err = cli("merge s1 s3 killed")
    assert (status, out) == (2, "")
    assert err.endswith("rerun shards 2/3, 3/3\n")


def test_merge_refuses_disagreement(cli, shards):
    Path("copy").write_bytes(Path("s2").read_bytes())
    plant("copy", 9, 24)
    assert "disagree" in cli("merge s1 s2 s3 copy").err


def test_merge_refuses_mixed_problems(cli, shards):
    cli("count 13 --torus --checkpoint torus")
    assert "mixed problems" in cli("merge s1 s2 s3 torus").err


def test_a_total_that_is_not_whole_is_refused(cli, shards):
    plant("s1", 9, 1)
    assert cli("merge s1 s2 s3")[:2] == (2, "")


@pytest.mark.parametrize(
    "problem",
    [
        "13",
        "11 --method backtrack",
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
    assert cli("merge s1 s2") == cli(f"count {problem}")
    clean = cli("audit s1 s2")
    assert clean.status == 0
    assert "100.0%): all agree" in clean.out
    piece = plant("s2", 1, 24)
    status, out, _ = cli("audit s1 s2 --json")
    [mismatch] = json.loads(out)["mismatches"]
    assert (status, mismatch["file"], mismatch["start"]) == (1, "s2", piece.start)
    assert mismatch["recomputed"] == str(piece.subtotal)


def test_an_audit_says_when_it_covered_nothing(cli):
    cli("count 22 --shard 1100/5000 --checkpoint slow")
    status, out, err = cli("audit slow --seconds 0 --memory 100kB")
    assert (status, out) == (3, "")
    assert "no record was recomputed" in err


def test_plan_forecasts_from_a_sample(cli):
    forecast = json.loads(cli("plan 20 --seconds 0.2 --workers 2 --memory 50MB --json").out)
    assert 0 < forecast["sampled_units"] < forecast["units"] == 92378
    assert 0 < forecast["core_hours_error"] < forecast["core_hours"]
    assert forecast["memory"] <= 50e6
    assert "core-hours" in cli("plan 29 --torus --seconds 0").out
    assert cli("plan 1").status == 0


@pytest.mark.parametrize("problem", ["32", "28 --unique"])
def test_plan_reaches_boards_whose_units_take_hours(cli, problem):
    forecast = json.loads(cli(f"plan {problem} --seconds 0 --memory 8MB --json").out)
    assert forecast["sampled_units"] >= 12
    assert forecast["core_hours"] > 0
