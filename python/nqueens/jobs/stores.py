"""Where a job keeps its work: one file for a single count, or a folder for several.

A file's name only says where to write. What it holds is always taken from its header.
"""

from __future__ import annotations

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from nqueens.base.limits import MOST_RECORDED
from nqueens.boards.problem import Problem
from nqueens.counting.selection import select
from nqueens.errors import CheckpointError, InputError
from nqueens.jobs import merging
from nqueens.jobs.job import Job
from nqueens.jobs.records import Records, read_file, recorded_scheme
from nqueens.runner.checkpoint import file_format
from nqueens.runner.checkpoint.file_format import Header, problem_key
from nqueens.runner.checkpoint.locked_file import LockedFile
from nqueens.runner.run import Options
from nqueens.runner.scheme import Scheme, Shard

_NUMBER = re.compile(r"[0-9]+")


def store_for(job: Job, path: str | os.PathLike[str]) -> Store:
    for problem in job.problems:
        if max(problem.side, problem.wanted.start) > MOST_RECORDED:
            raise InputError("a checkpoint cannot hold a number of more than 4,300 digits")
    name = os.fsdecode(path)
    if not name:
        raise InputError("checkpoint needs a name, but got an empty one")
    if not os.path.isabs(name):
        name = os.path.join(os.getcwd(), name)  # The program may change its folder meanwhile.
    return OneFile(job, name) if job.kept_in == "file" else Folder(job, name)


class Store(ABC):
    def __init__(self, job: Job, path: str) -> None:
        self.job = job
        self.path = path

    @abstractmethod
    def begin(self, shard: Shard, audit: str | None = None) -> None:
        """Make it ready for a shard of the job, or of an audit of the job."""

    @abstractmethod
    def path_of(self, problem: Problem, shard: Shard, audit: str | None = None) -> str:
        """The file for a shard of one count, or of its audit."""

    @abstractmethod
    def _files_of(self, problem: Problem) -> list[str]:
        """The files whose records belong to the whole of a count, or to its audits."""

    @abstractmethod
    def _other_shards(self, problem: Problem, shard: Shard) -> Iterator[str]:
        """Files that a shard would be merged with, if they are of the same problem."""

    def records_of(self, problem: Problem, options: Options) -> Records:
        """All that it holds of a count. If that is nothing, the scheme is a new count's."""
        files = [file for file in map(read_file, self._files_of(problem)) if file]
        return merging.combine(files) if files else Records(*self.choose(problem, options))

    def choose(self, problem: Problem, options: Options) -> tuple[Problem, Scheme]:
        """The method and the scheme for a shard.

        It follows its own file, or else that of another shard. So a count keeps its numbering of
        units through a new release, and on nodes with more memory or less.
        """
        own = self.path_of(problem, options.shard)
        for name in chain([own], self._other_shards(problem, options.shard)):
            header = file_format.peek_header(name)
            if header and _can_resume(header, problem):
                return recorded_scheme(header, name)
        return select(problem, options)


def _can_resume(header: Header, problem: Problem) -> bool:
    """Whether a file holds a count of this problem, by a method that the problem allows."""
    if "scheme" not in header or "audit" in header:
        return False
    methods = "auto", header["problem"].get("method"), header["scheme"].partition("+")[0]
    is_same = problem_key(header["problem"]) == problem_key(problem.describe())
    return is_same and problem.method in methods


class OneFile(Store):
    """A file that holds anything else is left for the runner, which says why it is refused."""

    def begin(self, shard: Shard, audit: str | None = None) -> None:
        pass

    def path_of(self, problem: Problem, shard: Shard, audit: str | None = None) -> str:
        return self.path

    def _files_of(self, problem: Problem) -> list[str]:
        header = file_format.peek_header(self.path)
        is_whole = header and _can_resume(header, problem) and Shard(*header["shard"]) == Shard()
        return [self.path] if is_whole else []

    def _other_shards(self, problem: Problem, shard: Shard) -> Iterator[str]:
        """Those beside it whose names differ from its own just as their shards' numbers do."""
        if shard.parts == 1:
            return
        folder, own = os.path.split(self.path)
        with suppress(OSError):
            for name in sorted(os.listdir(folder)):
                step = _step_between(own, name)
                path = os.path.join(folder, name)
                header = file_format.peek_header(path) if step else None
                if header and header["shard"] == [shard.number + step, shard.parts]:
                    yield path


def _step_between(name: str, other: str) -> int:
    """If two names differ in just one number, by how much; and otherwise 0.

    >>> _step_between("q24-3.jsonl", "q24-10.jsonl"), _step_between("q24-3.jsonl", "q25-4.jsonl")
    (7, 0)
    """
    if _NUMBER.split(name) != _NUMBER.split(other):
        return 0
    pairs = zip(_NUMBER.findall(name), _NUMBER.findall(other), strict=True)
    steps = [int(theirs) - int(ours) for ours, theirs in pairs if ours != theirs]
    return steps[0] if len(steps) == 1 else 0


def _say_as_much(headers: list[Header], ours: Header) -> bool:
    """Whether a job's new header would add nothing. A finished job then writes nothing at all."""
    is_whole = Shard(*ours["shard"]) == Shard()
    alike = [
        header
        for header in headers
        if header.get("audit") == ours.get("audit")
        if is_whole or header["shard"] == ours["shard"]
    ]
    asked = {key for header in alike for key in header.get("results", [])}
    return bool(alike) and asked.issuperset(ours["results"])


class Folder(Store):
    """It has a file for each count and shard, and files of one line that say what the job is."""

    def __init__(self, job: Job, path: str) -> None:
        super().__init__(job, path)
        #: The names of the files that have been looked at, and their paths by problem.
        self._known: set[str] = set()
        self._by_problem: dict[str, list[str]] = {}

    def begin(self, shard: Shard, audit: str | None = None) -> None:
        """Asking for more rows or terms later adds to the job."""
        if os.path.exists(self.path) and not os.path.isdir(self.path):
            raise CheckpointError(
                f"{self.path} is a file, but a job of several counts needs a folder"
            )
        os.makedirs(self.path, exist_ok=True)
        names = [name for name in os.listdir(self.path) if name.startswith("job-")]
        peeked = (file_format.peek_header(os.path.join(self.path, name)) for name in names)
        headers = [header for header in peeked if header]
        for header in headers:
            if header["problem"] != self.job.name:
                other = file_format.describe(header)
                raise CheckpointError(f"{self.path} belongs to another job ({other})")
        ours = file_format.job_header(self.job.name, list(self.job.results), shard, audit)
        if not _say_as_much(headers, ours):
            LockedFile(self._path(f"job-{ours['crc']}", shard, audit), ours, lambda: None).close()

    def path_of(self, problem: Problem, shard: Shard, audit: str | None = None) -> str:
        words = file_format.describe_problem(problem.describe(method=False))
        stem = re.sub("symmetry=|=", "", words).replace(", ", "-")
        return self._path(stem, shard, audit)

    def _path(self, stem: str, shard: Shard, audit: str | None) -> str:
        words = [stem]
        if audit:
            words.append(audit)
        if shard.parts > 1:
            words.append(f"{shard.number}of{shard.parts}")
        return os.path.join(self.path, ".".join(words) + ".jsonl")

    def _files_of(self, problem: Problem) -> list[str]:
        for path in self._look_at_new_files():
            if file_format.is_checkpoint(path):
                read_file(path)  # It may be this count's, so its damage must be reported.
        return self._paths_of(problem)

    def _other_shards(self, problem: Problem, shard: Shard) -> Iterator[str]:
        self._look_at_new_files()
        yield from self._paths_of(problem)

    def _paths_of(self, problem: Problem) -> list[str]:
        return sorted(self._by_problem.get(problem_key(problem.describe()), []))

    def _look_at_new_files(self) -> list[str]:
        """Sort them by their problems, and return those that have no sound header."""
        unsorted = []
        for name in set(os.listdir(self.path)) - self._known:
            path = os.path.join(self.path, name)
            header = file_format.peek_header(path)
            if header:
                self._known.add(name)
                self._by_problem.setdefault(problem_key(header["problem"]), []).append(path)
            else:
                unsorted.append(path)
        return unsorted
