"""The public ``audit``: count recorded units a second time, and compare."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING

from nqueens.base.arguments import flag
from nqueens.jobs import saved
from nqueens.jobs.auditor import Audit, Auditor
from nqueens.runner.run import Options
from nqueens.runner.scheme import Shard

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from nqueens.runner.progress import Callback


def audit(
    files: saved.Files,
    *,
    recount: bool = False,
    seconds: float | None = None,
    seed: int = 0,
    units: range | None = None,
    shard: tuple[int, int] = (1, 1),
    workers: int | None = None,
    memory: int | str | None = None,
    progress: bool | Callback = False,
    checkpoint: saved.Path | None = None,
    executor: Executor | None = None,
) -> Audit:
    """Recompute the records in checkpoints by a second algorithm, in a random order.

    A mismatch is logged as a warning as soon as it is found.

    Args:
        files: The checkpoints of one count, or the folder of a job.
        recount: Use the fast kernel, but with other vector instructions than made the records.
            Units that have no vector loops are left out.
        seconds: When to stop. By default that is after a minute, or with ``recount``, ``units`` or
            ``checkpoint``, at the end.
        seed: Chooses the order.
        units: Take only the records that hold any of these units.
        shard: ``(I, K)``, to take only part I of K of the records.
        checkpoint: Keeps the audit's own work, for resuming, and for `status` and `merge`. For a
            job it is a folder, which may be the job's own.
        workers, memory, progress, executor: As in `count`.

    Raises:
        TimeoutError: No record was recomputed in the time.

    >>> import tempfile, nqueens
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     total = nqueens.count(13, checkpoint=f"{folder}/q13.jsonl")
    ...     print(audit(f"{folder}/q13.jsonl"))
    recomputed 36 of 36 records (36 of 36 recorded units, 100.0%): all agree
    """
    options = Options(workers, memory, progress, checkpoint, executor, Shard.of(shard))
    auditor = Auditor(files, flag("recount", recount), units, options.shard)
    auditor.run(options, seconds, seed, logging.getLogger("nqueens").warning)
    return auditor.result()
