"""The samples in tests/data/format-1/ are real, unfinished checkpoints. Never regenerate them."""

import json
import shutil

import pytest

from nqueens import Puzzle, count
from nqueens.counting import audit, merge
from nqueens.runner.run import Options
from support import DATA

FOLDER = DATA / "format-1"
SAMPLES = {
    "backtrack": 724,
    "checkerboard-even": 365596,
    "checkerboard-odd": 73712,
    "checkerboard-puzzle": 1063,
    "checkerboard-unique": 9233,
    "exact": 207,
    "fewer": 982,
    "formula": 0,
    "join-even": 14200,
    "join-odd": 2680,
    "orbits": 4524,
    "quarter-turn": 480,
    "torus": 88,
    "unique": 92,
}


@pytest.fixture(params=SAMPLES)
def sample(request, tmp_path):
    """A copy of a sample, and its count."""
    path = tmp_path / "sample.jsonl"
    shutil.copy(FOLDER / f"{request.param}.jsonl", path)
    return path, SAMPLES[request.param]


def test_no_sample_is_left_out():
    assert {path.stem for path in FOLDER.iterdir()} == set(SAMPLES)


def test_a_sample_passes_an_audit(sample):
    path, _ = sample
    found = merge.load([path])
    checked, mismatches = audit.audit(found, Options(), 60, 0)
    assert (len(checked), mismatches) == (len(path.read_bytes().splitlines()) - 1, [])


def test_a_sample_resumes_with_no_method_given(sample):
    path, expected = sample
    saved, gaps = path.read_bytes(), merge.load([path]).gaps()
    options = json.loads(saved.splitlines()[0])["problem"]
    del options["method"]
    board = Puzzle(options.pop("n"), **options.pop("puzzle", {}))
    calls = []
    total = count(board, **options, checkpoint=path, progress=lambda *call: calls.append(call))
    done, units = calls[0]
    assert total == merge.merge(merge.load([path])) == expected
    assert units - done == sum(map(len, gaps))
    assert 0 < done < units or done == units == 1  # A formula is a single unit.
    assert path.read_bytes().startswith(saved)
