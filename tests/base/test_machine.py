import os
import subprocess
import sys

import pytest

from nqueens import count
from nqueens.base import machine
from nqueens.base.arguments import size_in_bytes
from nqueens.runner import tasks
from support import python, scheme_for


@pytest.fixture
def cgroup(tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "_MEMBERSHIP", tmp_path / "membership")
    monkeypatch.setattr(machine, "_CGROUPS", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)

    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)

    return write


@pytest.mark.skipif(os.name != "posix", reason="needs cgroups")
@pytest.mark.parametrize(
    "files",
    [
        {
            "membership": "0::/job/step\n",
            "job/cpu.max": "250000 100000\n",
            "job/memory.max": "2000000\n",
            "job/step/cpu.max": "max 100000\n",
            "job/step/memory.max": "max\n",
        },
        {
            "membership": "0::/job\n",
            "job/cpu.max": "250000 100000\n",
            "job/memory.max": "8000000\n",
            "job/memory.high": "2000000\n",
        },
        {
            "membership": "4:memory:/job\n3:cpu,cpuacct:/job\n",
            "cpu,cpuacct/cpu.cfs_quota_us": "-1\n",
            "cpu,cpuacct/cpu.cfs_period_us": "100000\n",
            "cpu,cpuacct/job/cpu.cfs_quota_us": "300000\n",
            "cpu,cpuacct/job/cpu.cfs_period_us": "100000\n",
            "memory/job/memory.limit_in_bytes": "2000000\n",
        },
    ],
)
def test_defaults_obey_the_cgroup(cgroup, files):
    cgroup(files)
    assert (machine.worker_count(), machine.memory_budget()) == (3, 1000000)


@pytest.mark.skipif(os.name != "posix", reason="needs resource limits")
@pytest.mark.parametrize(
    "variables",
    [
        {"MEM_PER_NODE": "60", "CPUS_ON_NODE": "3"},
        {"MEM_PER_CPU": "20", "CPUS_ON_NODE": "12", "CPUS_PER_TASK": "3", "MEM_PER_NODE": "0"},
    ],
)
def test_defaults_obey_slurm(cgroup, monkeypatch, variables):
    for name, value in variables.items():
        monkeypatch.setenv(f"SLURM_{name}", value)
    assert (machine.worker_count(), machine.memory_budget()) == (3, 30 << 20)


@pytest.mark.skipif(os.name != "posix", reason="Windows has no SLURM")
@pytest.mark.parametrize(
    ("variables", "tasks"),
    [
        ({"SLURM_NTASKS": "8", "SLURM_STEP_TASKS_PER_NODE": "8"}, 8),
        ({"SLURM_NODEID": "12", "SLURM_STEP_TASKS_PER_NODE": "3,4(x12),1"}, 4),
        ({"SLURM_NODEID": "13", "SLURM_STEP_TASKS_PER_NODE": "3,4(x12),1"}, 1),
        ({"SLURM_STEP_TASKS_PER_NODE": "1", "MPI_LOCALNRANKS": "2"}, 2),
        ({"OMPI_COMM_WORLD_LOCAL_SIZE": "8"}, 8),
        # A batch script is one process, however many tasks its job may start.
        ({"SLURM_NTASKS": "64", "SLURM_TASKS_PER_NODE": "64"}, 1),
    ],
)
def test_a_nodes_tasks_share_its_memory_and_its_cpus(cgroup, monkeypatch, variables, tasks):
    node = {"SLURM_MEM_PER_NODE": "160", "SLURM_CPUS_ON_NODE": "64"}
    for name, value in (node | variables).items():
        monkeypatch.setenv(name, value)
    assert machine.memory_budget() == (80 << 20) // tasks
    assert machine.worker_count() == 64 // tasks


@pytest.mark.skipif(os.name != "posix", reason="needs cgroups")
@pytest.mark.parametrize("mask", [range(1), range(32), range(64)], ids=len)
def test_a_ranks_memory_is_divided_once_however_it_is_bound(cgroup, monkeypatch, mask):
    cgroup({"membership": "0::/job\n", "job/memory.max": f"{128 * 10**6}\n"})
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: mask)
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setenv("MPI_LOCALNRANKS", "64")
    budgets = []
    scheme = scheme_for(16, method="join")
    make = scheme.kernel
    scheme.kernel = lambda memory: budgets.append(memory) or make(memory)
    tasks.count_task(scheme, [range(1)], None, f"ranks on {mask}", 0)
    assert budgets == [10**6]


@pytest.mark.skipif(sys.platform != "linux", reason="macOS refuses to set this limit")
def test_the_budget_obeys_the_limit_on_data():
    code = (
        "import resource; resource.setrlimit(resource.RLIMIT_DATA, (15 * 10**8,) * 2)\n"
        "from nqueens.base import machine; print(machine.memory_budget())"
    )
    assert python(code).communicate()[0] == f"{75 * 10**7}\n"


def test_without_a_cgroup_the_affinity_mask_counts(cgroup):
    assert machine.worker_count() == 64


def test_an_unknown_instruction_set_is_refused(monkeypatch):
    monkeypatch.setenv("NQUEENS_ISA", "mmx")
    with pytest.raises(ValueError, match=r"NQUEENS_ISA.*portable"):
        count(14, method="join")


@pytest.mark.parametrize(
    ("text", "size"),
    [("4GB", 4 * 10**9), ("4G", 4 << 30), ("1.5 gib", 3 << 29), ("500mb", 5 * 10**8), ("123", 123)],
)
def test_sizes(text, size):
    assert size_in_bytes("memory", text) == size


@pytest.mark.parametrize(
    ("system", "answer", "name"),
    [
        ("darwin", b"machdep.cpu.brand_string: Apple M1 Pro\n", "Apple M1 Pro"),
        ("linux", b"Vendor ID:   ARM\nModel name:   Neoverse-N1\n", "Neoverse-N1"),
    ],
)
def test_a_cpu_that_only_a_program_can_name(system, answer, name, monkeypatch):
    monkeypatch.setattr(machine, "_CPUS", os.devnull)
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr(
        subprocess, "run", lambda *a, **_: subprocess.CompletedProcess(a, 0, answer)
    )
    assert machine.cpu_name.__wrapped__() == name
