"""Read whatever files a user names, and find out which job they belong to."""

import os
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from nqueens.base.arguments import brief
from nqueens.boards.problem import Problem
from nqueens.counting.selection import select
from nqueens.errors import CheckpointError, InputError, InputTypeError
from nqueens.jobs import merging
from nqueens.jobs.job import Job
from nqueens.jobs.kinds import job_from_name
from nqueens.jobs.records import File, Records, read_file, recorded_problem
from nqueens.runner.checkpoint import file_format
from nqueens.runner.run import Options

Path = str | os.PathLike[str]
#: Checkpoints of counts and of audits, or folders of them.
Files = Path | Iterable[Path]


class Saved(NamedTuple):
    job: Job
    #: By the job's problems. A count that has not begun has no records.
    counts: dict[Problem, Records]
    files: list[File]

    def describe(self) -> dict[str, Any]:
        return self.job.describe(records.problem for records in self.counts.values())

    def hashes(self) -> dict[str, str]:
        return {file.name: file.sha256 for file in self.files}

    def refuse_gaps(self) -> None:
        merging.refuse_gaps(list(self.counts.values()), self.job.kept_in == "folder")


def load(paths: Files) -> Saved:
    files = _read(paths)
    requests = [file for file in files if "results" in file.header]
    if not requests:
        records = merging.combine(files)
        return Saved(Job.of(records.problem), {records.problem: records}, files)

    job = _job_of(requests)
    groups: dict[Problem, list[File]] = {problem: [] for problem in job.problems}
    for file in files:
        if "results" not in file.header:
            problem = recorded_problem(file.header, file.name)._replace(method="auto")
            if problem not in groups:
                raise merging.mixed_problems(requests[0], file)
            groups[problem].append(file)
    parts = max((file.parts for file in files if not file.audit), default=1)
    counts = {}
    for problem, own in groups.items():
        counts[problem] = merging.combine(own) if own else Records(*select(problem, Options()))
        counts[problem].parts = parts
    return Saved(job, counts, files)


def _read(paths: Files) -> list[File]:
    given = list(paths) if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]
    if not all(isinstance(path, str | os.PathLike) for path in given):
        raise InputTypeError(f"files must be a path or a list of paths, not {brief(given)}")
    if not given:
        raise InputError("no files were given")
    names = dict.fromkeys(name for path in given for name in _names_in(os.fspath(path)))
    locks = {f"{name}.lock" for name in names}  # A pattern such as shards/* finds these too.
    found = (read_file(name, name == "-") for name in names if name not in locks)
    files = [file for file in found if file]
    if not files:
        raise CheckpointError(f"{os.fspath(given[0])} holds no checkpoint")
    return files


def _names_in(path: str) -> Iterator[str]:
    """A folder stands for its checkpoints."""
    if not os.path.isdir(path):
        yield path
        return
    for name in sorted(os.listdir(path)):
        inside = os.path.join(path, name)
        if name.endswith(".jsonl") or file_format.is_checkpoint(inside):
            yield inside


def _job_of(requests: list[File]) -> Job:
    """The job with every result that any of its headers asks for."""
    first = requests[0]
    for other in requests:
        if other.header["problem"] != first.header["problem"]:
            raise merging.mixed_problems(first, other)
    keys = sorted({key for file in requests for key in file.header["results"]})
    job = job_from_name(first.header["problem"], keys)
    if job is None:
        unknown = file_format.describe(first.header)
        raise CheckpointError(f"{first.name} holds an unknown job: {unknown}")
    return job
