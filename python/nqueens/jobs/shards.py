"""The public ``run_shard``."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from nqueens.base.arguments import brief
from nqueens.errors import InputTypeError
from nqueens.jobs import saved
from nqueens.jobs.finish import finish, run_counts
from nqueens.jobs.kinds import job_from_arguments
from nqueens.jobs.status import Status, status
from nqueens.runner.run import Options
from nqueens.runner.scheme import Shard

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from nqueens.boards.problem import Board
    from nqueens.runner.progress import Callback


def run_shard(
    n: Board | str,
    shard: tuple[int, int],
    checkpoint: saved.Path,
    *,
    rows: Iterable[int] | None = None,
    indices: Iterable[int] | None = None,
    workers: int | None = None,
    memory: int | str | None = None,
    progress: bool | Callback = False,
    executor: Executor | None = None,
    **options: Any,
) -> Status:
    """Do part I of K of a job, where ``shard`` is ``(I, K)``, and return its checkpoint's `status`.

    The job is given as in `plan`, and the other options are those of `count`. The same call resumes
    from the checkpoint, which is a folder for ``rows`` or ``indices``. `merge` totals the shards.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     run_shard(12, (1, 3), f"{folder}/q12-1.jsonl").missing_shards
    [2, 3]
    """
    if not isinstance(checkpoint, str | os.PathLike):
        raise InputTypeError(f"checkpoint must be a path, not {brief(checkpoint)}")
    how = Options(workers, memory, progress, checkpoint, executor, Shard.of(shard))
    job = job_from_arguments(n, rows, indices, options)
    if how.shard.parts == 1:
        finish(job, how).trusted_total()
    else:
        run_counts(job, how)
    return status(checkpoint)
