"""The samples in tests/data/ are real, unfinished checkpoints. Never regenerate them."""

import json
import shutil

import pytest

from nqcore.base import Signal
from nqueens import Puzzle, audit, count, counts_by_queens, merge
from support import DATA, contents_of, recorded

SAMPLES = {
    "format-1/backtrack": 724,
    "format-1/exact": 207,
    "format-1/fewer": 982,
    "format-1/formula": 0,
    "format-1/join-even": 14200,
    "format-1/join-odd": 2680,
    "format-1/orbits": 4524,
    "format-1/quarter-turn": 480,
    "format-1/torus": 88,
    "format-1/unique": 92,
    "format-2/backtrack-puzzle": 1063,
    "format-2/backtrack-puzzle-2": 1063,
    "format-2/cells": 28,
    "format-2/checkerboard-even": 365596,
    "format-2/checkerboard-even-unique": 45752,
    "format-2/checkerboard-folded": 365596,
    "format-2/checkerboard-folded-unique": 45752,
    "format-2/checkerboard-odd": 73712,
    "format-2/checkerboard-puzzle": 1063,
    "format-2/checkerboard-unique": 9233,
    "format-2/cover": 275742,
    "format-2/exact-torus": 55,
    "format-2/fewer-by-orbit": 131248,
    "format-2/fewer-puzzle": 466,
    "format-2/half-turn": 18104,
    "format-2/orbits-shifts": 36,
    "format-2/orbits-unique": 97,
    "format-2/patterns": 128850048,
    "format-2/patterns-unique": 97,
    "format-2/subsets-all": [
        *(1, 144, 7700, 199400, 2739386, 20609544, 84871680),
        *(186506000, 207667564, 107305664, 22146756, 1375368, 14200),
    ],
    "format-2/subsets-rectangle": 44148,
}


@pytest.fixture(params=SAMPLES)
def sample(request, tmp_path):
    """A copy of a sample, and its count."""
    path = tmp_path / "sample.jsonl"
    shutil.copy(DATA / f"{request.param}.jsonl", path)
    return path, SAMPLES[request.param]


def test_no_sample_is_left_out():
    assert {f"{path.parent.name}/{path.stem}" for path in DATA.glob("format-[12]/*")} == set(
        SAMPLES
    )


def test_a_sample_passes_an_audit(sample):
    path, _ = sample
    found = audit(path)
    assert (found.checked_records, found.mismatches) == (
        len(path.read_bytes().splitlines()) - 1,
        [],
    )


def test_a_sample_resumes_with_no_method_given(sample):
    path, expected = sample
    saved, gaps = path.read_bytes(), recorded(path).gaps
    options = json.loads(saved.splitlines()[0])["problem"]
    del options["method"]
    board = Puzzle(options.pop("n"), **options.pop("puzzle", {}))
    calls = []
    options |= {"checkpoint": path, "progress": lambda *call: calls.append(call)}
    if options.get("queens") == "all":
        del options["queens"]
        assert counts_by_queens(board, **options) == expected
    else:
        assert count(board.n if "columns" in options else board, **options) == expected
    assert merge(path) == expected
    done, units = calls[0]
    assert units - done == sum(map(len, gaps))
    assert 0 < done < units or done == units == 1  # A formula is a single unit.
    assert path.read_bytes().startswith(saved)


def test_format_1_merges_with_format_2_and_keeps_its_version(cli):
    shutil.copy(DATA / "format-1" / "join-even.jsonl", "old")
    assert "CPU time spent: not recorded" in cli("status old").out
    for shard in 1, 2:
        cli(f"count 12 --method join --shard {shard}/2 --checkpoint s{shard}")
    assert cli("merge old s1 s2").out == cli("count 12 --checkpoint old").out == "14200\n"
    assert [contents_of(name).header["version"] for name in ("old", "s1")] == [1, 2]


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(DATA.glob("part-of-*")), ids=lambda path: path.stem)
def test_records_of_long_counts_are_still_what_the_kernel_gives(path, isa):
    found = recorded(path)
    kernel = found.scheme.kernel(found.scheme.share_memory(1, 200_000_000)[1])
    assert len(found.pieces) == len(path.read_bytes().splitlines()) - 1
    for piece in found.pieces:
        assert kernel.run(piece.start, piece.stop, Signal()) == (piece.stop, piece.subtotal)
