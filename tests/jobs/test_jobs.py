"""Jobs of several counts: their folders, shards, forecasts and reports."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import nqueens
from nqcore.base import Signal
from nqueens import CheckpointError, Puzzle, oeis
from nqueens.boards.problem import Problem
from nqueens.counting.schemes import tried
from support import Q, Stop, command, plant, recorded, records_in, wait_until

CLASSES = oeis.published("A260320")


@pytest.mark.parametrize(
    ("job", "resumed", "out"),
    [
        ("square-counts 8 --rows 0,3", "", "4 8 16 18 18 16 8 4\n18 8 12 8 8 12 8 18\n"),
        ("oeis A260320 --from 12 --to 13", "--b-file", "12 1765\n13 9197\n"),
        ("oeis A059963 --from 29 --to 31", "--b-file", "29 4\n30 8\n31 16\n"),
        ("oeis A140450 --from 20 --to 20", "--b-file", "20 3992510\n"),
    ],
)
def test_a_job_in_shards(cli, monkeypatch, job, resumed, out):
    assert cli(f"{job} --shard 2/2 --checkpoint two").out.startswith("shard 2/2 done")
    assert cli("merge two").err.endswith("rerun shard 1/2\n")
    assert cli("status two --missing").out == "1\n"
    cli(f"{job} --shard 1/2 --checkpoint one")
    assert cli("merge one two")[:2] == cli("merge one/* two/*")[:2] == (0, out)
    cli(f"{job} --shard 1/2 --checkpoint two")
    monkeypatch.setattr("nqueens.jobs.finish.run", None)
    assert cli(f"{job} --checkpoint two {resumed}").out.split() == out.split()


def test_a_job_is_audited_and_a_wrong_count_is_found(cli):
    nqueens.square_counts(9, rows=[0], checkpoint="job")
    assert "100.0%): all agree" in cli("audit job --checkpoint job").out
    state = nqueens.status("job")
    assert state.confirmed_units == state.units
    assert "for each row, the total equals term 9 of A000170" in state.passed
    plant(path := str(min(Path("job").glob("n9-*[!t].jsonl"))), 0, 4)
    assert f"MISMATCH in {path}" in cli("audit job").out
    for line in "merge job", "status job", "square-counts 9 --rows 0 --checkpoint job":
        status, out, err = cli(line)
        assert (status, "differs from 352" in out + err) == (1, True)


def test_the_whole_job_finishes_the_shards_that_have_begun(cli):
    nqueens.run_shard("A260320", (2, 3), "job", indices=[13])
    assert oeis.compute("A260320", 13, checkpoint="job") == CLASSES[13]
    state = nqueens.status("job")
    assert records_in("job") == state.units


def test_a_stopped_job_resumes_under_one_bar(cli):
    calls = []

    def stop_midway(done, total):
        if done > total // 2:
            raise Stop

    with pytest.raises(Stop):
        nqueens.square_counts(14, rows=[0], checkpoint="job", progress=stop_midway)
    assert 0.5 < nqueens.status("job").share < 1
    with ThreadPoolExecutor(2) as pool:
        options = {"checkpoint": "job", "executor": pool, "progress": lambda *c: calls.append(c)}
        [row] = nqueens.square_counts(14, rows=[0], **options).tolist()
    assert (sum(row), nqueens.merge("job")) == (Q[14], {0: row})
    assert calls == sorted(calls)
    assert {total for _, total in calls} == {calls[-1][0]}


def test_a_wide_puzzle_is_counted_square_by_square_in_a_folder(tmp_path):
    puzzle = Puzzle(70, placed=list(enumerate(nqueens.solve(70, seed=1).tolist()))[9:])
    kept = nqueens.square_counts(puzzle, rows=[2, 40], checkpoint=tmp_path)
    assert (kept == nqueens.square_counts(puzzle, rows=[2, 40])).all()
    assert nqueens.merge(tmp_path)[2] == kept[0].tolist()


def test_a_folder_gains_terms_and_refuses_another_job(cli):
    for n in 9, 8:
        assert oeis.compute("A260320", n, checkpoint="job") == CLASSES[n]
    assert nqueens.merge("job") == {8: 11, 9: 42}
    assert json.loads(cli("merge job --json").out)["counts"] == {"8": "11", "9": "42"}
    with pytest.raises(CheckpointError, match="another job"):
        oeis.compute("A000170", 8, checkpoint="job")
    nqueens.count(7, checkpoint="stranger")
    assert "mixed problems" in cli("merge job stranger").err


def test_python_plans_shards_and_merges(cli):
    for shard in 1, 2:
        state = nqueens.run_shard(6, (shard, 2), f"s{shard}", queens="all", method="checkerboard")
    assert (state.missing_shards, state.total) == ([1], None)
    assert nqueens.merge(["s1", Path("s2")]) == nqueens.counts_by_queens(6)
    assert nqueens.plan("s1", seconds=0).problem["queens"] == "all"
    nqueens.run_shard("A260320", (1, 2), "job", indices=[13, 14])
    units = nqueens.status("job").units
    for words in "job", "oeis A260320 --from 13 --to 14":
        assert json.loads(cli(f"plan {words} --seconds 0 --json").out)["units"] == units
    one = nqueens.plan(Puzzle(16, placed=[(0, 0)]), seconds=0).units
    assert f"of {8 * one:,} units" in cli("plan square-counts 16 --rows 0 --seconds 0").out


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("square-counts 26 --shard 1/2", "needs --checkpoint"),
        ("square-counts 26 --shard 1/2 --checkpoint d -o out", "cannot be combined"),
        ("square-counts 26 --checkpoint file", "needs a folder"),
        ("oeis A170 --checkpoint d", "--to"),
        ("oeis A170 --to 26 --shard 1/2", "needs --checkpoint"),
        ("oeis A170 --to 999999999999 --checkpoint d", "at most 32"),
        ("plan oeis A140450 --to 46", "cannot be forecast"),
        ("plan oeis A170", "--to"),
        ("plan oeis A170 --to 9 --torus", "torus"),
        ("plan 8 --rows 0", "square-counts"),
        ("plan list 8", "plan takes"),
        ("merge .", "holds no checkpoint"),
    ],
)
def test_refusals(cli, line, words):
    Path("file").touch()
    status, out, err = cli(line)
    assert (status, out, words in err, os.listdir()) == (2, "", True, ["file"])


@pytest.mark.parametrize("open_rows", [0, 3, 6])
def test_squares_tried_resume_from_any_unit(monkeypatch, open_rows):
    monkeypatch.setattr(tried, "OPEN_ROWS", open_rows)
    for n in range(2, 11):
        scheme, signal = tried.TriedScheme(Problem(n, "backtrack", tried=True)), Signal()
        first = nqueens.solutions(n, limit=1)[:, : scheme.depth].ravel().tolist()
        last = sum(column * n**i for i, column in enumerate(first[::-1]))
        for make in scheme.kernel, scheme.audit_kernel:
            for cut in {0, last // 3, last // 2, last}:
                parts = make(0).run(0, cut, signal), make(0).run(cut, scheme.units, signal)
                assert parts[0][1] + parts[1][1] == oeis.published("A140450")[n]


def test_squares_tried_take_no_executor_and_report_past_64_bits(cli):
    with ThreadPoolExecutor(1) as pool, pytest.raises(ValueError, match="no executor"):
        oeis.compute("A140450", 20, executor=pool)

    def stop_soon(*_, calls=[]):  # noqa: B006
        if calls.append(0) or len(calls) > 2:
            raise Stop

    with pytest.raises(Stop):
        oeis.compute("A140450", 46, checkpoint="job", progress=stop_soon)
    assert "CPU time left: not known" in cli("status job").out
    assert "units are missing" in cli("merge job").err


def kill_twice(cli, job):
    def done():
        return json.loads(cli("status job --json").out or "{}").get("done_units", 0)

    for _ in range(2):
        before, process = done(), command(*job.split(), "--checkpoint", "job", "--workers", 1)
        wait_until(lambda: done() > before)  # noqa: B023
        process.kill()
        process.communicate()
    assert not nqueens.status("job").complete


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
class TestAKilledJobResumes:
    def test_squares(self, cli):
        kill_twice(cli, "square-counts 18 --rows 0")
        assert nqueens.square_counts(18, rows=[0], checkpoint="job").sum() == Q[18]

    def test_terms(self, cli):
        kill_twice(cli, job := "oeis A260320 --from 19 --to 20")
        assert cli(f"{job} --checkpoint job").status == 0
        assert nqueens.merge("job") == {19: CLASSES[19], 20: CLASSES[20]}

    def test_squares_tried(self, cli):
        kill_twice(cli, "oeis A140450 --from 46 --to 46")
        found = recorded("job/n46-tried.jsonl")
        [(start, stop, subtotal, *_)] = found.settled
        assert (start, found.scheme.kernel(0).run(0, stop, Signal())) == (0, (stop, subtotal))
