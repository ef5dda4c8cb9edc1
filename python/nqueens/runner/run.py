"""Count a scheme's units, or one shard of them.

Checkpoints and executors load only when they are used, as they take longer than a small count.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING, Any, NamedTuple

from nqcore.base import Signal
from nqueens.base import machine
from nqueens.base.arguments import integer, size_in_bytes
from nqueens.errors import InputError, InputTypeError
from nqueens.runner.progress import Callback, reporter
from nqueens.runner.scheme import Piece, Scheme, Shard, Subtotal, size
from nqueens.runner.spans import count_on_threads

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from nqueens.runner.checkpoint.recorder import Recorder


class Options(NamedTuple):
    """How to run a count. None of these changes a subtotal."""

    workers: int | None = None
    memory: int | str | None = None
    progress: bool | Callback | None = False
    checkpoint: str | os.PathLike[str] | None = None
    executor: Executor | None = None
    shard: Shard = Shard()


_PLAIN = Options()


def local_workers(scheme: Scheme, options: Options) -> tuple[int, int]:
    """How many threads to run here, and the bytes for each."""
    return share_budget(scheme, options, machine.worker_count(options.workers))


def share_budget(scheme: Scheme, options: Options, workers: int) -> tuple[int, int]:
    """How many of these workers the budget holds, and the bytes for each."""
    if options.memory is None:
        budget = scheme.default_budget()
    else:
        budget = size_in_bytes("memory", options.memory)
    return scheme.share_memory(workers, budget)


def workers_used(scheme: Scheme, options: Options) -> int:
    """How many threads a count on this machine keeps busy."""
    if _runs_inline(scheme, options):
        return 1
    return min(local_workers(scheme, options)[0], len(scheme.blocks(options.shard)))


def _runs_inline(scheme: Scheme, options: Options) -> bool:
    return scheme.quick and options._replace(workers=None) == _PLAIN


def run(
    scheme: Scheme,
    options: Options,
    problem: dict[str, Any] | None = None,
    *,
    elsewhere: Mapping[Piece, str] | None = None,
    spans: list[range] | None = None,
    watch: Callable[[list[Piece]], None] | None = None,
) -> Subtotal:
    """Count the shard's units, and return the sum of the subtotals that were found just now.

    Args:
        problem: What a checkpoint's header should say is counted.
        elsewhere: The records of other checkpoints, with their files. Their units are left out, as
            are those that the checkpoint has.
        spans: Count only these of the shard's units, in this order.
        watch: Gets all finished work, beginning with what the checkpoint has.
    """
    if _runs_inline(scheme, options):
        if options.workers is not None:
            machine.worker_count(options.workers)
        return scheme.kernel(scheme.most_memory).run(0, scheme.units, Signal())[1]

    count_spans = choose_backend(scheme, options)
    if spans is None:
        spans = scheme.blocks(options.shard)
    finished = _Finished(scheme, size(spans), watch)
    with ExitStack() as stack:
        report = stack.enter_context(reporter(options.progress))
        check_signals = None
        if options.checkpoint is not None:
            from nqueens.base import interrupts
            from nqueens.runner.checkpoint import coverage, file_format
            from nqueens.runner.checkpoint.recorder import Recorder

            check_signals = stack.enter_context(interrupts.deferred())
            header = file_format.make_header(problem or {}, scheme, options.shard)
            ends = {span.stop for span in spans}
            recorder = Recorder(options.checkpoint, header, check_signals, ends)
            finished.recorder = stack.enter_context(closing(recorder))
            saved = dict.fromkeys(recorder.pieces, os.fspath(options.checkpoint))
            saved.update(elsewhere or {})
            spans = list(coverage.missing(spans, coverage.settle(saved)))
            finished.done = finished.units - size(spans)
            if watch:
                watch(recorder.pieces)

        def tick() -> None:
            if finished.recorder and check_signals:
                check_signals()
                finished.recorder.sync_if_due()
            report(finished.done, finished.units)

        tick()
        count_spans(spans, finished.add, tick)
        if finished.done != finished.units:
            raise ArithmeticError(f"{finished.done} units were counted, and not {finished.units}")
        report(finished.done, finished.units)
    return finished.subtotal


class _Finished:
    """The work finished so far."""

    def __init__(
        self, scheme: Scheme, units: int, watch: Callable[[list[Piece]], None] | None
    ) -> None:
        self.scheme = scheme
        self.units = units
        self.watch = watch
        self.done = 0
        self.subtotal: Subtotal = 0
        self.recorder: Recorder | None = None

    def add(self, pieces: Iterable[Piece]) -> None:
        if self.recorder or self.watch:
            here = self.scheme.maker()
            pieces = [piece._replace(maker=piece.maker or here) for piece in pieces]
        for piece in pieces:
            self.done += piece.stop - piece.start
            self.subtotal += piece.subtotal
            if self.recorder:
                self.recorder.add(piece)
        if self.watch:
            self.watch(list(pieces))


_Backend = Callable[[list[range], Callable[[Iterable[Piece]], None], Callable[[], None]], None]


def choose_backend(scheme: Scheme, options: Options) -> _Backend:
    """Check the options, and return a function of (spans, record, tick) that does the work."""
    executor = options.executor
    if executor is None:
        workers, memory = local_workers(scheme, options)
        return lambda spans, record, tick: count_on_threads(
            lambda: scheme.kernel(memory), spans, workers, record, tick
        )

    from nqueens.runner.executors import count_on_executor

    if scheme.sequential:
        raise InputError("this search must run in order on one thread, so it takes no executor")
    is_client_or_class = hasattr(executor, "get_executor") or isinstance(executor, type)
    if is_client_or_class or not callable(getattr(executor, "submit", None)):
        raise InputTypeError(
            "executor must be a concurrent.futures.Executor, such as a Dask client's "
            f"get_executor(pure=False), not {type(executor).__name__}"
        )
    most_tasks = None if options.workers is None else integer("workers", options.workers, 1)
    each = None if options.memory is None else size_in_bytes("memory", options.memory)
    if each is not None:
        scheme.share_memory(1, each)
    return lambda spans, record, tick: count_on_executor(
        scheme, spans, executor, most_tasks, each, record, tick
    )
