"""Every function and command finishes a job in the same way, and judges what its files hold."""

import json
import shutil
from functools import partial
from pathlib import Path

import pytest

import nqueens
from nqcore.base import AVAILABLE
from nqueens import CheckpointError, oeis
from support import Q, plant, records_in

two_sets = pytest.mark.skipif(len(AVAILABLE) < 2, reason="needs two instruction sets")


def checkpoint_of(path):
    """The file itself, or the first count in a folder."""
    return path if path.is_file() else min(path.glob("n*.jsonl"))


def keep_records(path, count):
    Path(path).write_text("".join(Path(path).read_text().splitlines(keepends=True)[: 1 + count]))


@pytest.mark.parametrize(
    ("function", "line"),
    [
        (partial(nqueens.count, 13), "count 13"),
        (partial(nqueens.counts_by_queens, 6), "count 6 --queens all"),
        (partial(nqueens.square_counts, 8, rows=[0]), "square-counts 8 --rows 0"),
        (partial(nqueens.square_counts, 8), "square-counts 8"),
        (partial(oeis.compute, "A000170", 13), "oeis A170 --from 13 --to 13"),
        (partial(oeis.compute, "A260320", 13), "oeis A260320 --from 13 --to 13 --b-file"),
        (partial(oeis.compute, "A000170", 13), "oeis A170 --from 13 --to 13 --json"),
    ],
)
@pytest.mark.parametrize("change", [1, 48])
def test_an_altered_record_is_never_a_result(cli, function, line, change):
    function(checkpoint="c")
    plant(checkpoint_of(Path("c")), 0, change)
    with pytest.raises(ArithmeticError):
        function(checkpoint="c")
    with pytest.raises(ArithmeticError):
        nqueens.merge("c")
    status, _, err = cli(f"{line} --checkpoint c")
    assert status == 1
    assert "WRONG" in err


def test_a_file_counts_for_what_it_holds_and_not_for_its_name(cli):
    job = "oeis A036464 --from 40 --to 41 --checkpoint job"
    for shard in 1, 2:
        cli(f"{job} --shard {shard}/2")
    for path in Path("job").glob("n40-*"):
        shutil.copy(path, str(path).replace("n40", "n41"))
    assert "units are missing" in cli("merge job").err
    assert "belongs to another problem" in cli(f"{job} --shard 1/2").err
    right = [nqueens.count(n, queens=2) for n in (40, 41)]
    assert cli(f"{job} --b-file") == (0, f"40 {right[0]}\n41 {right[1]}\n", "")


def test_a_renamed_file_keeps_its_work(cli):
    oeis.compute("A000170", 13, checkpoint="job")
    Path("job/n13.jsonl").rename("job/from-another-node.jsonl")
    assert oeis.compute("A000170", 13, checkpoint="job") == Q[13]
    assert not Path("job/n13.jsonl").exists()


def test_a_damaged_file_in_a_folder_is_reported_whatever_its_name(cli):
    oeis.compute("A000170", 13, checkpoint="job")
    Path("job/notes.jsonl").write_text("not a checkpoint")
    assert oeis.compute("A000170", 13, checkpoint="job") == Q[13]
    Path("job/copy.jsonl").write_text(Path("job/n13.jsonl").read_text().replace("13", "14", 1))
    with pytest.raises(CheckpointError, match=r"copy\.jsonl is damaged"):
        oeis.compute("A000170", 13, checkpoint="job")


def test_an_audits_mismatch_outweighs_a_total_that_nothing_else_refutes(cli):
    puzzle = nqueens.Puzzle(8, blocked=[(2, 5)])
    Path("puzzle").write_text('{"n": 8, "blocked": [[2, 5]]}')
    job = "square-counts puzzle --rows 0 --checkpoint job"
    right = cli(job).out
    path = checkpoint_of(Path("job"))
    plant(path, 0, 1)
    assert cli("audit job --checkpoint job").status == 1
    status, _, err = cli(job)
    assert status == 1
    assert "MISMATCH" in err
    with pytest.raises(ArithmeticError, match="MISMATCH"):
        nqueens.square_counts(puzzle, rows=[0], checkpoint="job")
    keep_records(path, 0)
    assert cli(job) == (0, right, "")


@pytest.mark.parametrize("kept", [36, 30])
def test_no_unit_is_counted_again_because_a_shard_has_run_since(cli, kept):
    oeis.compute("A000170", 13, checkpoint="job")
    keep_records("job/n13.jsonl", kept)
    nqueens.run_shard("A000170", (1, 4), "job", indices=[13])
    state = nqueens.status("job")
    before = records_in("job")
    assert oeis.compute("A000170", 13, checkpoint="job") == Q[13]
    assert records_in("job") - before == state.units - state.done_units <= 36 - kept


def test_a_finished_count_still_reports_and_refuses_bad_options(tmp_path):
    nqueens.count(13, checkpoint=tmp_path / "c")
    calls = []
    nqueens.count(13, checkpoint=tmp_path / "c", progress=lambda *call: calls.append(call))
    assert calls == [(36, 36)]
    with pytest.raises(ValueError, match="memory"):
        nqueens.count(13, checkpoint=tmp_path / "c", memory="much")


def test_a_callback_may_change_the_current_folder(cli, monkeypatch):
    Path("elsewhere").mkdir()
    elsewhere = Path("elsewhere").resolve()
    assert (
        nqueens.count(13, checkpoint="c", progress=lambda *_: monkeypatch.chdir(elsewhere)) == Q[13]
    )


@two_sets
def test_a_recount_does_not_claim_units_that_have_no_vector_loops(cli):
    cli("count 13 --unique --checkpoint c")
    found = nqueens.audit("c", recount=True, checkpoint="r")
    assert found.checked_units == found.units == 36 < found.recorded_units
    state = nqueens.status(["c", "r"])
    assert state.confirmed_units == 36
    assert state.audits["recount"].complete
    assert "these units have none" in cli("audit c --recount --units 36").err


@two_sets
def test_nor_does_the_file_of_a_recount_that_ran_them(cli, monkeypatch):
    cli("count 13 --unique --checkpoint c")
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("nqueens.jobs.second_count.can_recount", lambda *_: True)
        assert nqueens.audit("c", recount=True, checkpoint="r").checked_units > 36
    assert nqueens.status(["c", "r"]).confirmed_units == 36


@pytest.mark.parametrize("units", [range(0, 36, 5), range(3, 40, 8), range(7, 8, 100)])
def test_an_audit_takes_just_the_units_of_its_range(cli, units):
    cli("count 13 --checkpoint c")
    assert nqueens.audit("c", units=units, checkpoint="a").checked_units == len(units)
    _, *records = map(json.loads, Path("a").read_text().splitlines())
    assert sorted(record["start"] for record in records) == list(units)


@pytest.mark.parametrize("units", [range(0), range(5, 0, -1), range(0, 41, 5)])
def test_a_range_that_is_empty_falls_or_runs_past_the_units_is_refused(cli, units):
    cli("count 13 --checkpoint c")
    with pytest.raises(ValueError, match="between 0 and 35"):
        nqueens.audit("c", units=units)


def test_a_new_shard_follows_the_others_beside_it(cli):
    cli("count 13 --method join --shard 1/2 --checkpoint q13-1.jsonl")
    cli("count 13 --shard 2/2 --checkpoint q13-2.jsonl")
    assert nqueens.merge(["q13-1.jsonl", "q13-2.jsonl"]) == Q[13]
    for other in "--shard 2/3 --checkpoint q13-3.jsonl", "--shard 2/2 --checkpoint other.jsonl":
        assert json.loads(cli(f"count 13 {other} --json").out)["method"] == "checkerboard"


def test_a_second_whole_count_follows_nothing(cli):
    cli("count 13 --method join --checkpoint run1")
    assert json.loads(cli("count 13 --checkpoint run2 --json").out)["method"] == "checkerboard"


def test_a_shard_does_not_follow_another_run(cli):
    for shard in 1, 2:
        cli(f"count 13 --method join --shard {shard}/2 --checkpoint run1-{shard}")
    for shard in 1, 2:
        begun = cli(f"count 13 --shard {shard}/2 --checkpoint run2-{shard} --json")
        assert json.loads(begun.out)["method"] == "checkerboard"


def test_a_finished_job_writes_nothing(cli):
    for shard in 1, 2:
        nqueens.run_shard("A000170", (shard, 2), "job", indices=[12, 13])
    before = {path: path.read_bytes() for path in Path("job").iterdir()}
    assert cli("oeis A000170 --from 12 --to 13 --checkpoint job").status == 0
    assert oeis.compute("A000170", 13, checkpoint="job") == Q[13]
    assert {path: path.read_bytes() for path in Path("job").iterdir()} == before


def test_the_only_shard_is_judged_as_the_whole_is(cli):
    cli("count 13 --checkpoint c")
    plant("c", 0, 48)
    assert cli("count 13 --checkpoint c --shard 1/1").status == 1
    with pytest.raises(ArithmeticError):
        nqueens.run_shard(13, (1, 1), "c")


def test_a_name_that_is_empty_or_a_folders_is_no_file(cli):
    with pytest.raises(ValueError, match="empty"):
        oeis.compute("A000170", 8, checkpoint="")
    assert cli("count 8 --checkpoint out/").status == 2
    assert not list(Path().iterdir())
