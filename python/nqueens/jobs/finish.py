"""The one way through a job: run each count that is not finished, and judge the total.

What a checkpoint needs loads only when there is one, as it takes longer than a small count.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from nqueens.base import machine
from nqueens.boards.problem import Problem
from nqueens.counting.selection import select
from nqueens.errors import CheckpointError
from nqueens.jobs.job import Job, weight
from nqueens.jobs.outcome import Outcome
from nqueens.runner.progress import reporter, shares
from nqueens.runner.run import Options, choose_backend, run
from nqueens.runner.scheme import Scheme, Shard, Subtotal

if TYPE_CHECKING:
    from nqueens.jobs.records import Records
    from nqueens.jobs.stores import Store


class Counted(NamedTuple):
    """One of a job's counts, or a shard of one, that has been run to its end."""

    #: With the method that counted it.
    problem: Problem
    scheme: Scheme
    #: What its units add up to, if it has no checkpoint.
    subtotal: Subtotal = 0
    #: All that its checkpoints hold, if it has any and is whole.
    records: Records | None = None


def finish(job: Job, options: Options) -> Outcome:
    """Do what is left of a job."""
    return outcome_of(job, run_counts(job, options), options)


def finish_in_turn(job: Job, options: Options) -> Iterator[tuple[int, Outcome]]:
    """The same, but with an outcome for each result, as soon as its own counts are finished."""
    counts: dict[Problem, Counted] = {}
    waiting = list(reversed(job.results))

    def ready() -> Iterator[tuple[int, Outcome]]:
        while waiting and counts.keys() >= set(job.results[waiting[-1]].problems):
            key = waiting.pop()
            yield key, outcome_of(job.only(key), counts, options)

    for problem, counted in _counts_in_turn(job, options):
        counts[problem] = counted
        yield from ready()
    yield from ready()


def run_counts(job: Job, options: Options) -> dict[Problem, Counted]:
    """Run each of a job's counts, or the same shard of each."""
    return dict(_counts_in_turn(job, options))


def _counts_in_turn(job: Job, options: Options) -> Iterator[tuple[Problem, Counted]]:
    machine.worker_count(options.workers)
    store = None
    if options.checkpoint is not None:
        from nqueens.jobs.stores import store_for

        store = store_for(job, options.checkpoint)
        store.begin(options.shard)
    problems = job.problems
    with reporter(options.progress) as report:
        for problem, tell in zip(problems, shares(report, [*map(weight, problems)]), strict=True):
            own = options._replace(progress=tell) if options.progress else options
            if store is None:
                yield problem, _run_unsaved(problem, own)
            elif options.shard.parts > 1:
                yield problem, _run_shard(problem, store, own)
            else:
                yield problem, _complete(problem, store, own)


def outcome_of(job: Job, counts: dict[Problem, Counted], options: Options) -> Outcome:
    """Only a total from stored records is judged. Any other is what the kernels just gave."""
    own = {problem: counts[problem] for problem in job.problems}
    if options.checkpoint is None:
        totals = {problem: each.scheme.total(each.subtotal) for problem, each in own.items()}
        return Outcome(job.describe(each.problem for each in own.values()), job.total(totals))
    from nqueens.jobs.judging import judge

    return judge(job, {problem: each.records for problem, each in own.items() if each.records})


def _run_unsaved(problem: Problem, options: Options) -> Counted:
    chosen, scheme = select(problem, options)
    return Counted(chosen, scheme, run(scheme, options))


def _run_shard(problem: Problem, store: Store, options: Options) -> Counted:
    chosen, scheme = store.choose(problem, options)
    path = store.path_of(problem, options.shard)
    run(scheme, options._replace(checkpoint=path), chosen.describe())
    return Counted(chosen, scheme)


def _complete(problem: Problem, store: Store, options: Options) -> Counted:
    """Count the units that no file has, in the shards that they belong to.

    A finished count is only read, so it needs no lock and no room on the disk.
    """
    records = store.records_of(problem, options)
    choose_backend(records.scheme, options)  # Bad options are refused, with work to do or not.
    shards = [Shard(number, records.parts) for number in records.missing_shards]
    with reporter(options.progress) as report:
        for shard, tell in zip(shards, shares(report, [1] * len(shards)), strict=True):
            path = store.path_of(problem, shard)
            own = options._replace(checkpoint=path, shard=shard, progress=tell)
            run(records.scheme, own, records.problem.describe(), elsewhere=records.pieces)
        if shards:
            records = store.records_of(problem, options)
        else:
            report(records.scheme.units, records.scheme.units)
    if records.gaps:
        raise CheckpointError(f"{store.path} changed just as the count ended; run it again")
    return Counted(records.problem, records.scheme, records=records)
