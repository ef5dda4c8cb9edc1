"""Read a job's files: which results were asked for, and how far each count and audit has come."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from nqueens import oeis
from nqueens.base.arguments import brief
from nqueens.boards.problem import Problem
from nqueens.counting.selection import select
from nqueens.errors import CheckpointError, InputError, InputTypeError
from nqueens.jobs import records as merge
from nqueens.jobs.job import Job
from nqueens.jobs.records import Checkpoints, File
from nqueens.runner.checkpoint.file_format import describe
from nqueens.runner.run import Options

Path = str | os.PathLike[str]
#: Checkpoints of counts and of audits, or folders of them.
Files = Path | Iterable[Path]


class Saved(NamedTuple):
    job: Job
    #: By the job's problems. A count that has not begun has no records.
    counts: dict[Problem, Checkpoints]
    files: list[File]

    def describe(self) -> dict[str, Any]:
        return self.job.name or self.job.problems[0].describe()

    def hashes(self) -> dict[str, str]:
        return {file.name: file.sha256 for file in self.files}


def load(paths: Files) -> Saved:
    paths = list(paths) if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]
    if not all(isinstance(path, str | os.PathLike) for path in paths):
        raise InputTypeError(f"files must be a path or a list of paths, not {brief(paths)}")
    if not paths:
        raise InputError("no files were given")
    if not (files := merge.read(paths)):
        raise CheckpointError(f"{os.fspath(paths[0])} holds no checkpoint")
    if not (requests := [file for file in files if "results" in file.header]):
        found = merge.combine(files)
        return Saved(Job.of(found.problem), {found.problem: found}, files)

    job, groups = _job_of(requests), dict[Problem, list[File]]()
    for file in (file for file in files if "results" not in file.header):
        groups.setdefault(merge.problem_of(file)._replace(method="auto"), []).append(file)
    for stranger in groups.keys() - job.problems:
        raise merge.mixed_problems(requests[0], groups[stranger][0])
    parts = max((f.header["shard"][1] for f in files if "audit" not in f.header), default=1)
    counts = {
        problem: replace(merge.combine(groups[problem]), parts=parts)
        if problem in groups
        else Checkpoints(*select(problem, Options()), {}, parts, [])
        for problem in job.problems
    }
    return Saved(job, counts, files)


def _job_of(requests: list[File]) -> Job:
    first = requests[0]
    for other in requests:
        if other.header["problem"] != first.header["problem"]:
            raise merge.mixed_problems(first, other)
    keys = sorted({key for file in requests for key in file.header["results"]})
    name = first.header["problem"]
    if name.get("job") == "oeis":
        return oeis.job_of(name["sequence"], keys)
    if name.get("job") == "square-counts":
        from nqueens.counting import square_counts  # It loads NumPy.

        return square_counts.job_of(Problem.from_description(name), keys)
    raise CheckpointError(f"{first.name} holds an unknown job: {describe(first.header)}")
