"""Run with ``pytest bench``."""

import pytest

import nqueens
from nqcore.base import AVAILABLE
from nqueens import oeis


@pytest.mark.parametrize("isa", AVAILABLE)
@pytest.mark.parametrize("n", [16, 17, 18])
@pytest.mark.parametrize("method", ["checkerboard", "join"])
def test_flat(benchmark, monkeypatch, method, n, isa):
    monkeypatch.setenv("NQUEENS_ISA", isa)
    assert benchmark(nqueens.count, n, method=method, workers=1) == oeis.published("A000170")[n]


@pytest.mark.parametrize("n", [8, 14])
def test_backtrack(benchmark, n):
    assert (
        benchmark(nqueens.count, n, method="backtrack", workers=1) == oeis.published("A000170")[n]
    )


@pytest.mark.parametrize(
    ("name", "index"),
    [("A051906", 23), ("A002562", 17), ("A032522", 22), ("A033148", 41), ("A176186", 14)],
)
def test_other_families(benchmark, name, index):
    assert benchmark(oeis.compute, name, index, workers=1) == oeis.published(name)[index]
