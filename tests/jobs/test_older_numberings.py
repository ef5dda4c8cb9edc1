"""What was begun with an older numbering of units can be finished with it."""

import json
import shutil
from pathlib import Path

import pytest

import nqueens
from nqueens.counting import methods
from support import DATA, Q

PROBLEMS = [
    ("14", "checkerboard/1", Q[14]),
    ("14 --unique", "checkerboard/1", 45752),
    ("20 --queens 3", "fewer/1", nqueens.oeis.published("A047659")[20]),
]


@pytest.fixture
def earlier_release(cli, monkeypatch):
    """Run a command without the newer numberings."""

    def run(line):
        with monkeypatch.context() as patch:
            newer = "checkerboard/2", "fewer/2"
            patch.setattr(methods, "TABLE", [r for r in methods.TABLE if r.scheme not in newer])
            assert cli(line).status == 0

    return run


def scheme_in(path):
    return json.loads(Path(path).read_text().splitlines()[0])["scheme"].partition("+")[0]


@pytest.mark.parametrize(("problem", "old", "total"), PROBLEMS)
def test_a_shard_that_had_not_started_follows_the_others(cli, earlier_release, problem, old, total):
    earlier_release(f"count {problem} --shard 10/10 --checkpoint q-10.jsonl")
    for shard in range(1, 10):
        cli(f"count {problem} --shard {shard}/10 --checkpoint q-{shard}.jsonl")
    assert {scheme_in(path) for path in Path().iterdir()} == {old}
    assert nqueens.merge(".") == total


@pytest.mark.parametrize(("problem", "old", "total"), PROBLEMS)
def test_merge_says_how_to_run_one_elsewhere(cli, earlier_release, problem, old, total):
    earlier_release(f"count {problem} --shard 1/3 --checkpoint first")
    earlier_release(f"count {problem} --shard 2/3 --checkpoint second")
    assert cli("merge first second").err.endswith(f"rerun shard 3/3 with --method {old}\n")
    cli(f"count {problem} --shard 3/3 --checkpoint new")
    assert cli("merge first second new").err.endswith(
        f"set aside new; run shard 3/3 with --method {old}\n"
    )
    refusal = cli(f"count {problem} --shard 3/3 --checkpoint new --method {old}").err
    assert "in another way" in refusal
    for _ in "begin", "resume":
        assert cli(f"count {problem} --shard 3/3 --checkpoint third --method {old}").status == 0
    assert nqueens.merge(["first", "second", "third"]) == total


@pytest.mark.parametrize("next_step", ["--shard 2/3", ""])
def test_a_jobs_folder_keeps_its_numbering(cli, earlier_release, next_step):
    job = "oeis A000170 --from 14 --to 14 --b-file --checkpoint job"
    earlier_release(f"{job} --shard 1/3")
    assert "in a folder that has the other shards' files" in cli("merge job").err
    cli(f"{job} {next_step}")
    assert cli(job) == (0, f"14 {Q[14]}\n", "")
    assert {scheme_in(path) for path in Path("job").glob("n14*")} == {"checkerboard/1"}


def test_a_real_sample_resumes_when_its_numbering_is_named(cli):
    shutil.copy(DATA / "format-2" / "checkerboard-even.jsonl", "old")
    assert cli("count 14 --checkpoint old --method checkerboard/1").out == f"{Q[14]}\n"
