"""Shards, merging and audits."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import nqueens
from nqcore.base import AVAILABLE
from nqueens.counting.schemes import checkerboard
from nqueens.jobs import second_count
from nqueens.runner.scheme import Maker
from support import FLAT_METHODS, Q, command, contents_of, plant, recorded


@pytest.fixture
def shards(cli):
    for shard in 1, 2, 3:
        assert cli(f"count 13 --method join --shard {shard}/3 --checkpoint s{shard}").status == 0


def test_a_shard_prints_nothing_like_a_total(cli):
    assert cli("count 13 --shard 1/3").out.startswith("shard 1/3 done, not saved")
    outcomes = [cli(f"count 13 --shard {shard}/3 --json") for shard in (1, 2, 3)]
    assert "cannot be merged" in outcomes[0].err
    assert "count" not in json.loads(outcomes[0].out)
    assert sum(Fraction(json.loads(each.out)["share"]) for each in outcomes) == Q[13]


@pytest.mark.parametrize(
    ("begun", "resumed", "advice"),
    [
        ("--shard 2/3", "", "with --shard 2/3"),
        ("--shard 2/3", "--shard 1/3", "with --shard 2/3"),
        ("", "--shard 1/3", "without --shard"),
    ],
)
def test_resuming_as_another_shard_names_the_right_one(cli, begun, resumed, advice):
    cli(f"count 13 {begun} --checkpoint file")
    refused = cli(f"count 13 {resumed} --checkpoint file")
    assert refused.status != 0
    assert f"resume it {advice}" in refused.err


def test_merge_reads_standard_input(cli, shards):
    with open("s2") as file:
        assert command("merge", "s1", "-", "s3", stdin=file).communicate()[0] == f"{Q[13]}\n"


def test_merge_counts_repeated_units_once(cli, shards):
    assert cli("count 13 --method join --shard 1/2 --checkpoint other").status == 0
    assert cli("merge s3 s1 s2 s1 other")[:2] == (0, f"{Q[13]}\n")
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
    assert cli("merge again s2 s3")[:2] == (0, f"{Q[13]}\n")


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
    assert (status, out) == (1, "")
    assert "do not add up to a whole count, so one is wrong; `nqueens audit`" in err
    assert json.loads(cli("merge s1 s2 s3 --json").out)["count"] is None


def test_subtotals_that_disagree_are_named_by_their_files(cli, shards):
    Path("copy").write_bytes(Path("s2").read_bytes())
    plant("copy", 4, 3)
    assert "disagree, in copy and s2; `nqueens audit" in cli("merge s1 s2 s3 copy").err


def test_a_pattern_may_find_the_leases_too(cli, shards):
    Path("s1.lock").write_text("a running count's")
    assert cli("merge s*").out == f"{Q[13]}\n"


@pytest.mark.parametrize(
    "problem",
    [
        *(f"13 --method {method}" for method in FLAT_METHODS),
        "17 --torus",
        "13 --torus --method orbits",
        "7 --torus --method cells",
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
    assert cli("merge s1 s2")[:2] == (0, cli(f"count {problem}").out)
    clean = cli("audit s1 s2")
    assert clean.status == 0
    assert "100.0%): all agree" in clean.out
    piece = plant("s2", 1, 24)
    status, out, _ = cli("audit s1 s2 --json")
    [mismatch] = json.loads(out)["mismatches"]
    assert (status, mismatch["file"], mismatch["start"]) == (1, "s2", piece.start)
    assert mismatch["recomputed"] == str(piece.subtotal)


@pytest.mark.slow
def test_an_audit_says_when_it_covered_nothing(cli):
    cli("count 22 --method join --shard 1100/5000 --checkpoint slow")
    status, out, err = cli("audit slow --seconds 0 --memory 100kB")
    assert (status, out) == (3, "")
    assert "no record was recomputed" in err


def test_an_audit_takes_shards_and_single_units(cli):
    cli("count 14 --checkpoint c")
    piece = plant("c", 5, 24)
    reports = [json.loads(cli(f"audit c --shard {i}/3 --json").out) for i in (1, 2, 3)]
    assert sum(report["checked_records"] for report in reports) == 48
    assert [len(r["mismatches"]) for r in reports] == [int(i == piece.start % 3) for i in range(3)]
    status, out, _ = cli(f"audit c --units {piece.start}")
    assert (status, out.splitlines()[-1][:25]) == (1, "recomputed 1 of 1 record ")
    assert cli(f"audit c --units 0-{piece.start - 1}").status == 0
    for units in "48", "3-2":
        assert "between 0 and 47" in cli(f"audit c --units {units}").err


@pytest.mark.skipif(len(AVAILABLE) < 2, reason="needs two instruction sets")
def test_a_recount_takes_every_record_on_another_instruction_set(cli, isa, monkeypatch):
    cli("count 15 --checkpoint c")
    piece, used, make = plant("c", 5, 24), set(), checkerboard.CheckerboardKernel
    monkeypatch.setattr(checkerboard, "CheckerboardKernel", lambda *a: used.add(a[1]) or make(*a))
    report = json.loads(cli("audit c --recount --json").out)
    assert report["checked_units"] == report["units"] == 72
    assert [each["start"] for each in report["mismatches"]] == [piece.start]
    assert isa not in used
    assert [report["route"]] == [f"kernel on {name}" for name in used]


def test_a_recount_doubts_an_old_record_of_avx512_from_another_cpu(cli, monkeypatch):
    old = Maker("1.1.0", "avx512", "Intel Xeon Platinum 8275CL")
    monkeypatch.setattr(Maker, "here", lambda: old)
    assert cli("count 13 --checkpoint c").out == "73712\n"
    monkeypatch.setattr(Maker, "here", lambda: old._replace(version="1.2.0"))
    assert cli("count 13 --checkpoint d").out == "73712\n"
    # The counts come first, because this CPU may lack the sets that it now pretends to have.
    monkeypatch.setattr(second_count, "AVAILABLE", ("avx512", "avx2", "portable"))
    for file, name in ("c", "portable"), ("d", "avx2"):
        [(_, scheme)] = second_count.by_other_loops([recorded(file)])
        assert scheme.instruction_set == name


def test_a_recount_that_would_be_no_other_route_is_refused(cli):
    cli("count 9 --symmetry half-turn --checkpoint c")
    assert "backtrack has none" in cli("audit c --recount").err
    Path("clash").write_text('{"n": 14, "placed": [[0, 0], [1, 1]]}')
    cli("count clash --method checkerboard --checkpoint d")
    assert "needed no search" in cli("audit d --recount").err


def test_status_shows_the_share_the_time_and_the_missing_shards(cli, fine_clock):
    for shard in 2, 3, 7:
        cli(f"count 16 --shard {shard}/8 --checkpoint s{shard}")
    with open("s7", "a") as file:
        file.write('{"start":12')
    status, out, _ = cli("status s2 s3 s7")
    assert status == 0
    assert "done: 37.5% (39 of 104 units)" in out
    assert "missing shards, of 8: 1,4-6,8\n" in out
    assert cli("status s2 s3 s7 --missing").out == "1,4-6,8\n"
    report = json.loads(cli("status s2 s3 s7 s7 --json").out)
    pieces = [piece for name in ("s2", "s3", "s7") for piece in contents_of(name).pieces]
    assert report["cpu_seconds"] == pytest.approx(sum(piece.seconds for piece in pieces))
    assert report["cpu_seconds_left"] > 0
    assert (report["complete"], report["made_by"][0]["units"]) == (False, 39)
    assert Path("s7").read_text().endswith('{"start":12')
    cli("count 16 --checkpoint whole")
    assert cli("status whole s2 --missing").out == "\n"


def test_patterns_that_the_shell_left_are_expanded(cli, shards):
    assert cli("merge s*").out == cli("merge s[12] s?").out == f"{Q[13]}\n"
    assert "x*: " in cli("merge s* x*").err
    Path("s3").rename("s[1]")
    assert cli("merge s1 s2 s[1]").out == f"{Q[13]}\n"


def test_status_reads_a_file_that_a_count_has_locked(cli):
    shares = []
    report = lambda *_: shares.append(json.loads(cli("status c --json").out)["share"])  # noqa: E731
    nqueens.count(14, checkpoint="c", progress=report)
    assert shares[0] == 0


def test_an_incomplete_merge_of_many_shards_is_short(cli):
    names = [f"s{shard}" for shard in range(7, 1000, 40)]
    for name in names:
        cli(f"count 14 --method join --shard {name[1:]}/1000 --checkpoint {name}")
    status, out, err = cli(f"merge {' '.join(names)} --json")
    assert status == 2
    assert len(err) < 400
    assert "1-6,8-46,48-86" in err
    report = json.loads(out)
    assert (report["count"], report["missing_shards"][:14]) == (None, "1-6,8-46,48-86")
