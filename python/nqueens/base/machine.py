"""What this process may use: CPUs, memory and vector instructions."""

import math
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from contextvars import ContextVar
from functools import cache

from nqcore.base import AVAILABLE
from nqueens.base.arguments import integer
from nqueens.errors import InputError

ISA_VARIABLE = "NQUEENS_ISA"
#: Bytes so few that reading the limits, which takes longer than a small count, is not worth it.
_SURELY_FITS = 1 << 24
#: Any machine may start so many.
_FEW_THREADS = 16
_MEMBERSHIP = "/proc/self/cgroup"
_CGROUPS = "/sys/fs/cgroup"
_CPUS = "/proc/cpuinfo"

#: A thread may set this, to overrule the environment.
chosen_instruction_set: ContextVar[str | None] = ContextVar("instruction_set", default=None)


def instruction_set() -> str:
    """The fastest that this CPU has, unless the environment names another."""
    name = chosen_instruction_set.get() or os.environ.get(ISA_VARIABLE, "")
    name = name.strip().lower() or AVAILABLE[0]
    if name not in AVAILABLE:
        raise InputError(f"{ISA_VARIABLE} is {name!r}, but this CPU has {', '.join(AVAILABLE)}")
    return name


@cache
def cpu_name() -> str:
    """The processor's model, as the system gives it."""
    with suppress(OSError), open(_CPUS, encoding="utf-8", errors="replace") as file:
        for line in file:
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    import platform
    import subprocess

    # That file is missing on macOS, and on Arm it has only numbers, which lscpu turns into names.
    is_mac = sys.platform == "darwin"
    command = ["/usr/sbin/sysctl", "machdep.cpu.brand_string"] if is_mac else ["lscpu"]
    with suppress(OSError, subprocess.SubprocessError):
        plain = {**os.environ, "LC_ALL": "C"}
        answer = subprocess.run(command, capture_output=True, env=plain, timeout=5).stdout
        name = re.search(rb"(?:brand_string|Model name): *(\w.*)", answer)
        if name:
            return name[1].decode(errors="replace").strip()
    return platform.processor() or platform.machine()


def most_threads() -> int:
    """More than this could only wait for each other, and would be slow to start and to stop."""
    return max(_FEW_THREADS, 4 * (os.cpu_count() or 1))


def worker_count(workers: int | None = None) -> int:
    """Threads to start: as asked, or else one for each CPU that is this process's to use."""
    if workers is not None:
        workers = integer("workers", workers, least=1)
        return workers if workers <= _FEW_THREADS else min(workers, most_threads())
    cpus = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    cpus = min(cpus, _slurm_cpus() or cpus)
    # The affinity mask of a task that is not bound has the other tasks' CPUs too.
    tasks = _tasks_here()
    shared = list(_cpu_quotas())
    if tasks > 1:
        shared.append(_slurm("CPUS_ON_NODE") or os.cpu_count() or 1)
    return min([cpus, *(max(limit // tasks, 1) for limit in shared)])


def _cpu_quotas() -> Iterator[int]:
    """The CPUs' worth of time that this process's cgroups allow."""
    for folder in _cgroup_folders("cpu"):
        numbers = _numbers(folder, "cpu.max")
        if not numbers:
            numbers = _numbers(folder, "cpu.cfs_quota_us", "cpu.cfs_period_us")
        if len(numbers) == 2 and min(numbers) > 0:
            quota, period = numbers
            yield math.ceil(quota / period)


def memory_budget() -> int:
    """Half of the least of physical memory and the limits of the process, its cgroup and SLURM.

    A limit that a job's tasks on this machine share is divided among them.
    """
    if sys.platform == "win32":
        import psutil

        return int(psutil.virtual_memory().total) // 2
    import resource

    shared = [
        os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"),
        _slurm("MEM_PER_NODE") << 20,
        (_slurm("MEM_PER_CPU") * _slurm("CPUS_ON_NODE")) << 20,
    ]
    for folder in _cgroup_folders("memory"):
        for name in "memory.max", "memory.high", "memory.limit_in_bytes":
            shared += _numbers(folder, name)
    own = [
        min(limit for limit in shared if limit > 0) // _tasks_here(),
        resource.getrlimit(resource.RLIMIT_AS)[0],
        resource.getrlimit(resource.RLIMIT_DATA)[0],
        (_slurm("MEM_PER_CPU") * (_slurm_cpus() or 1)) << 20,
    ]
    return min(limit for limit in own if limit > 0) // 2


def has_memory(size: int) -> bool:
    """Whether so many bytes are within the default budget."""
    return size <= _SURELY_FITS or size <= memory_budget()


def require_memory(size: int, purpose: str, advice: str = "", about: str = "about") -> None:
    """Refuse, before allocating, what would not fit."""
    if not has_memory(size):
        raise MemoryError(
            f"{purpose} would need {about} {size / 1e9:.3g} GB, "
            f"and half of this machine's memory is {memory_budget() / 1e9:.3g} GB{advice}"
        )


def _slurm(name: str) -> int:
    """A number that SLURM gives its jobs, or 0. Memory is in MiB."""
    return _number_in_environment(f"SLURM_{name}")


def _number_in_environment(name: str) -> int:
    text = os.environ.get(name, "")
    return int(text) if text.isdecimal() else 0


def _tasks_here() -> int:
    """How many tasks `srun` or `mpiexec` has started on this machine."""
    names = "MPI_LOCALNRANKS", "OMPI_COMM_WORLD_LOCAL_SIZE"
    return max(1, _step_tasks_here(), *map(_number_in_environment, names))


def _step_tasks_here() -> int:
    """SLURM_TASKS_PER_NODE will not do: `sbatch -n 128` sets it to 128, but starts one process."""
    node = _slurm("NODEID")
    layout = os.environ.get("SLURM_STEP_TASKS_PER_NODE", "")  # 4(x2),3 is 4, 4 and 3 tasks.
    for tasks, repeats in re.findall(r"([0-9]{1,9})(?:\(x([0-9]{1,9})\))?", layout):
        node -= int(repeats or 1)
        if node < 0:
            return int(tasks)
    return 0


def _slurm_cpus() -> int:
    return _slurm("CPUS_PER_TASK") or _slurm("CPUS_ON_NODE")


def _cgroup_folders(controller: str) -> Iterator[str]:
    """This process's cgroup and those above it, in either version of the hierarchy."""
    with suppress(OSError), open(_MEMBERSHIP, encoding="utf-8", errors="replace") as file:
        for line in file.readlines():
            _, controllers, path = line.strip().split(":", 2)
            if not controllers or controller in controllers.split(","):
                parts = path.rstrip("/").split("/")
                for depth in range(1, len(parts) + 1):
                    yield f"{_CGROUPS}/{controllers}{'/'.join(parts[:depth])}"


def _numbers(folder: str, *names: str) -> list[int]:
    """The numbers in some files; none if one is missing or says that there is no limit."""
    numbers: list[int] = []
    for name in names:
        try:
            with open(f"{folder}/{name}", "rb") as file:
                numbers += map(int, file.read().split())
        except (OSError, ValueError):
            return []
    return numbers
