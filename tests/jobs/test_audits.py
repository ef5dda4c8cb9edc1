"""An audit is a second count: it stops, resumes and shards, and never hides a mismatch."""

import hashlib
import itertools
import json
import os
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nqueens
from nqcore.base import AVAILABLE, Signal
from nqueens.runner.checkpoint import file_format
from nqueens.runner.scheme import Piece
from support import DATA, Q, Stop, command, contents_of, plant, scheme_for, wait_until

two_sets = pytest.mark.skipif(len(AVAILABLE) < 2, reason="needs two instruction sets")
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals")


def test_the_shards_of_an_audit_add_up(cli):
    cli("count 14 --checkpoint c")
    assert cli("audit c --shard 1/4 --checkpoint a1").out == (
        "shard 1/4: recomputed 12 of 12 records (12 of 48 recorded units, 25.0%): all agree\n"
    )
    report = json.loads(cli("audit c --shard 3/4 --checkpoint a3 --json").out)
    assert (report["n"], report["shard"], list(report["files"])) == (14, [3, 4], ["c"])
    assert report["made_by"][0]["version"] == nqueens.__version__
    status, out, err = cli("merge a1 c a3")
    assert (status, out) == (0, f"{Q[14]}\n")
    for words in "50.0% (24 of 48", "24 units by the second alg", "of 4: 2,4", "term 14 of A000170":
        assert words in err
    assert cli("status --missing c a1 a3").out == cli("status --missing a1 a3").out == "2,4\n"
    sha256 = hashlib.sha256(Path("a3").read_bytes()).hexdigest()
    assert json.loads(cli("merge c a1 a3 --json").out)["files"]["a3"] == sha256
    assert f"total: {Q[14]}\n" in (whole := cli("merge c a1 a3 --report").out)
    assert f"{sha256}  a3\n" in whole


def test_an_audits_records_are_never_the_counts(cli):
    cli("count 13 --checkpoint c")
    cli("audit c --checkpoint a")
    before = Path("a").read_bytes(), Path("c").read_bytes()
    for line, words in [
        ("merge a", "not the count's"),
        ("count 13 --checkpoint a", "the audit of n=13"),
        ("audit c --checkpoint c", "the audit of n=13"),
        ("audit a", "no finished work"),
        ("list 4 -o a", "is a checkpoint"),
    ]:
        status, out, err = cli(line)
        assert (status, out, words in err) == (2, "", True)
    assert before == (Path("a").read_bytes(), Path("c").read_bytes())
    assert nqueens.status("a").done_units == 0


def test_a_mismatch_stays_known_until_the_record_is_redone(cli, caplog):
    cli("count 13 --checkpoint c")
    piece = plant("c", 3, 24)
    [mismatch] = nqueens.audit("c", checkpoint="a").mismatches
    assert mismatch == ("c", piece.start, piece.stop, piece.subtotal + 24, piece.subtotal)
    assert str(mismatch) in caplog.text
    for line in "audit c a --checkpoint a", "status c a", "merge c a":
        status, out, err = cli(line)
        assert (status, (out + err).count("MISMATCH in c")) == (1, 1)
    with pytest.raises(ArithmeticError, match="MISMATCH"):
        nqueens.merge(["c", "a"])
    lines = Path("c").read_text().splitlines(keepends=True)
    Path("c").write_text("".join(lines[:4] + lines[5:]))
    assert nqueens.count(13, checkpoint="c") == nqueens.merge(["c", "a"]) == Q[13]
    assert nqueens.status(["c", "a"]).confirmed_units == 36


@settings(max_examples=25)
@given(st.sets(st.integers(1, 7)), st.sets(st.integers(1, 7)), st.integers(0, 1))
def test_the_two_counts_may_be_cut_differently(tmp_path_factory, first, second, fault):
    """The units of one block, which are cut one way when they are audited, and another later."""
    folder = tmp_path_factory.mktemp("cuts")
    nqueens.run_shard(16, (90, 1000), folder / "c", method="join")
    header, [piece], *_ = contents_of(folder / "c")
    scheme = scheme_for(16, method="join")
    run, start = scheme.kernel(scheme.least_memory).run, piece.start

    def cut(places, change):
        ends = sorted(start + place for place in {0, 8, *places})
        pairs = itertools.pairwise(ends)
        pieces = [Piece(a, b, run(a, b, Signal())[1]) for a, b in pairs]
        pieces[-1] = pieces[-1]._replace(subtotal=pieces[-1].subtotal + change)
        lines = (file_format.record_line(header, each) for each in pieces)
        (folder / "c").write_text(file_format.header_line(header) + "".join(lines))
        found = nqueens.audit(folder / "c", checkpoint=folder / "a")
        return found.checked_units, bool(found.mismatches)

    assert cut(first, 0) == (8, False)
    assert cut(second, fault) == (8, bool(fault))


@two_sets
def test_a_recount_on_an_executor_names_its_instruction_set(cli):
    cli("count 15 --checkpoint c")
    with ThreadPoolExecutor(2) as pool:
        found = nqueens.audit("c", recount=True, executor=pool, checkpoint="r")
    [maker] = found.made_by
    assert maker.instruction_set == AVAILABLE[1]
    assert nqueens.status(["c", "r"]).confirmed_by == {f"kernel on {AVAILABLE[1]}": 72}


@two_sets
def test_each_record_is_recounted_on_a_set_that_did_not_make_it(cli, monkeypatch):
    for shard, name in enumerate(AVAILABLE[:2], 1):
        monkeypatch.setenv("NQUEENS_ISA", name)
        cli(f"count 14 --shard {shard}/2 --checkpoint s{shard}")
    cli("count 14 --checkpoint second")
    assert nqueens.audit(["s1", "s2"], recount=True, checkpoint="r").checked_units == 48
    assert list(nqueens.status(["s1", "s2", "r"]).confirmed_by.values()) == [24, 24]
    assert nqueens.status(["second", "r"]).confirmed_units == 24
    cli("audit second --checkpoint a")
    cli("audit second --recount --shard 1/4 --checkpoint r1")
    assert cli("status --missing second a r1").out == "2-4\n"


def test_a_saved_mismatch_counts_even_if_time_runs_out_before_its_turn(cli):
    cli("oeis A000170 --to 12 --checkpoint job")
    plant("job/n12.jsonl", 0, 24)
    for seconds in "inf", 0:
        found = nqueens.audit("job", checkpoint="job", seconds=float(seconds))
        assert (len(found.mismatches), found.checked_units) == (1, found.units)


def test_a_stopped_audit_resumes(cli):
    cli("count 17 --shard 1/8 --checkpoint c")
    calls = []

    def stop_midway(done, total):
        if 0 < done < total:
            raise Stop

    with pytest.raises(Stop):
        nqueens.audit("c", checkpoint="a", workers=1, progress=stop_midway)
    found = nqueens.audit("c", checkpoint="a", progress=lambda *call: calls.append(call))
    assert calls[0][0] > 0
    assert found.checked_records == found.records == len(contents_of("a").pieces)


@posix
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("SIGINT", ""),
        pytest.param("SIGINT", "--checkpoint a --json", marks=pytest.mark.slow),
        pytest.param("SIGTERM", "", marks=pytest.mark.slow),
        pytest.param("SIGTERM", "--checkpoint a --json", marks=pytest.mark.slow),
    ],
)
def test_a_mismatch_is_printed_at_once_and_outlasts_a_signal(cli, name, options):
    cli("count 20 --shard 1/16 --checkpoint c")
    for place in range(len(contents_of("c").pieces)):
        plant("c", place, 3)
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background job ignores it.
    process = command("audit", "c", "--workers", 1, *options.split(), preexec_fn=listen)
    assert (process.stderr if options else process.stdout).readline().startswith("MISMATCH in c")
    process.send_signal(getattr(signal, name))
    out, err = process.communicate(timeout=60)
    assert (process.returncode, err.endswith("interrupted\n")) == (1, True)
    assert json.loads(out)["mismatches"] if options else out.endswith(" wrong\n")


@posix
@pytest.mark.slow
def test_a_killed_audit_resumes(cli):
    cli("count 18 --checkpoint c")
    for lines in 5, 20:
        process = command("audit", "c", "--checkpoint", "a", "--workers", 1)
        wait_until(lambda: Path("a").exists() and Path("a").read_text().count("\n") > lines)  # noqa: B023
        process.kill()
        process.communicate()
    assert not nqueens.status(["c", "a"]).audits["audit"].complete
    assert cli("audit c --checkpoint a").out.endswith("100.0%): all agree\n")
    assert (state := nqueens.status(["c", "a"])).confirmed_units == state.units


def test_the_sample_of_a_job_and_its_audit_resumes(cli):
    shutil.copytree(DATA / "format-3", "job", copy_function=shutil.copy)  # Wine lacks CopyFile2.
    state = nqueens.status("job")
    assert (state.missing_shards, state.audits["audit"].missing_shards) == ([2], [2, 3, 4])
    assert (state.confirmed_units, state.mismatches) == (state.audits["audit"].done_units, [])
    assert cli("oeis A260320 --from 13 --to 13 --shard 2/2 --checkpoint job").status == 0
    assert cli("audit job --shard 1/4 --checkpoint job").status == 0
    assert nqueens.merge("job") == {13: 9197}
