"""Results that are made of several counts, such as a row of squares or the terms of a sequence.

A job's checkpoint is a folder. It has an ordinary checkpoint for each count and shard, and a file
of one line that says which results were asked for.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from nqueens.base import machine
from nqueens.boards.problem import Problem
from nqueens.counting.count import count_problem
from nqueens.counting.schemes.formula import known_count
from nqueens.errors import CheckpointError, InputError
from nqueens.runner.progress import Callback, reporter
from nqueens.runner.run import Options
from nqueens.runner.scheme import Shard

#: Progress has this many steps for the whole job.
_STEPS = 10**6
#: About how many times longer a count takes on a board of the next side.
_GROWTH = 5


class Result(NamedTuple):
    """Some counts, and the function that makes a result from their totals."""

    problems: list[Problem]
    value: Callable[[list[int]], Any] = sum


class Job(NamedTuple):
    #: As JSON values. It is empty if the job is one plain count, whose checkpoint is a file.
    name: dict[str, Any]
    #: By row, or by index.
    results: dict[int, Result]

    @classmethod
    def of(cls, problem: Problem) -> Job:
        return cls({}, {0: Result([problem])})

    @property
    def problems(self) -> list[Problem]:
        """Each just once, though several results may need it."""
        return list({each: 0 for result in self.results.values() for each in result.problems})


def weight(problem: Problem) -> int:
    """A rough guess at a count's time, beside that of the other counts in its job."""
    if known_count(problem) is not None:
        return 1
    rows = problem.side // {None: 1, "half-turn": 2, "quarter-turn": 4}[problem.symmetry]
    return int(min(_GROWTH ** min(rows, 64), problem.side ** (2 * min(problem.wanted[-1], 64))))


def shares(report: Callback, weights: Iterable[int]) -> Iterator[Callback]:
    """A callback for each of some counts in turn, which reports the progress of them all."""
    whole, before = sum(weights := list(weights)), 0

    def tell(before: int, own: int, done: int, total: int) -> None:
        report(_STEPS * (before + own * done // total if total else before + own) // whole, _STEPS)

    for own in weights:
        yield partial(tell, before, own)
        before += own


def run_job(job: Job, options: Options) -> Iterator[tuple[int, Any]]:
    """Each result as it is finished. A shard has only a part of each count, and yields nothing."""
    machine.worker_count(options.workers)
    if options.checkpoint is not None:
        begin_folder(job, options.checkpoint, options.shard)
    elif options.shard.parts > 1:
        raise InputError("a shard of this job needs a checkpoint, to be merged")
    totals: dict[Problem, int] = {}
    with reporter(options.progress) as report:
        callbacks = shares(report, map(weight, job.problems))
        for key, result in job.results.items():
            for problem in (each for each in result.problems if each not in totals):
                progress = next(callbacks) if options.progress else False
                totals[problem] = _count(problem, options._replace(progress=progress))
            if options.shard.parts == 1:
                yield key, result.value([totals[problem] for problem in result.problems])
        report(_STEPS, _STEPS)


def _count(problem: Problem, options: Options) -> int:
    """A count that shards have begun is finished in those shards."""
    if (folder := options.checkpoint) is None:
        return count_problem(problem, options)
    from nqueens.jobs import records as merge

    def count(problem: Problem, shard: Shard, progress: bool | Callback | None) -> int:
        file = file_for(problem, folder, shard)
        own = options._replace(checkpoint=file, shard=shard, progress=progress)
        return count_problem(problem, own)

    def shards_files() -> list[merge.File]:
        stem = os.path.basename(file_for(problem, folder, Shard())).removesuffix(".jsonl")
        names = filter(re.compile(rf"{stem}\.\d+of\d+\.jsonl").fullmatch, os.listdir(folder))
        return merge.read([os.path.join(folder, name) for name in names])

    if options.shard.parts > 1 or not (files := shards_files()):
        return count(problem, options.shard, options.progress)
    found = merge.combine(files)
    if not (missing := found.shards_of(found.gaps)):
        return merge.merge(found)
    with reporter(options.progress) as report:
        for number, progress in zip(missing, shares(report, [1] * len(missing)), strict=True):
            count(found.problem, Shard(number, found.parts), progress)
    return merge.merge(merge.combine(shards_files()))


def file_for(
    problem: Problem, folder: str | os.PathLike[str], shard: Shard, audit: str | None = None
) -> str:
    """Where a job keeps one count, or its audit."""
    from nqueens.runner.checkpoint.file_format import describe_problem

    words = describe_problem(problem.describe(method=False))
    return _path(folder, re.sub("symmetry=|=", "", words).replace(", ", "-"), shard, audit)


def begin_folder(
    job: Job, folder: str | os.PathLike[str], shard: Shard, audit: str | None = None
) -> None:
    """Say in the folder what the job is. Asking for more rows or terms later adds to it."""
    from nqueens.runner.checkpoint import file_format
    from nqueens.runner.checkpoint.locked_file import LockedFile

    if os.path.exists(folder) and not os.path.isdir(folder):
        raise CheckpointError(f"{folder} is a file, but a job of several counts needs a folder")
    os.makedirs(folder, exist_ok=True)
    for name in (name for name in os.listdir(folder) if name.startswith("job-")):
        other = file_format.peek_header(os.path.join(folder, name))
        if other and other["problem"] != job.name:
            raise CheckpointError(
                f"{folder} belongs to another job ({file_format.describe(other)})"
            )
    header = file_format.job_header(job.name, list(job.results), shard, audit)
    LockedFile(_path(folder, f"job-{header['crc']}", shard, audit), header, lambda: None).close()


def _path(folder: str | os.PathLike[str], stem: str, shard: Shard, audit: str | None = None) -> str:
    part = "{}of{}".format(*shard) if shard.parts > 1 else None
    return os.path.join(folder, ".".join(filter(None, [stem, audit, part, "jsonl"])))
