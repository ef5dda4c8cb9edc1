import os
import time
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from nqcore.base import AVAILABLE
from nqueens.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(params=AVAILABLE)
def isa(request, monkeypatch):
    """Run the test on each instruction set that this CPU has."""
    monkeypatch.setenv("NQUEENS_ISA", request.param)
    return request.param


@pytest.fixture(autouse=True)
def outside_any_job(monkeypatch):
    """The tests may themselves run under SLURM."""
    for name in [name for name in os.environ if name.startswith(("SLURM_", "MPI_", "OMPI_"))]:
        monkeypatch.delenv(name)


@pytest.fixture
def fine_clock(monkeypatch):
    """Windows counts a thread's time in sixty-fourths of a second."""
    monkeypatch.setattr(time, "thread_time", time.perf_counter)


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capfd, tmp_path, monkeypatch):
    """Run the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        with pytest.raises(SystemExit) as end:
            main(line.split())
        return Outcome(end.value.code, *capfd.readouterr())

    return run
