"""The options that say how to run a long job: here or on Dask, whole or as a shard."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from nqueens.cli import flags, outputs
from nqueens.cli.exit_status import ExitStatus
from nqueens.jobs.finish import run_counts
from nqueens.jobs.job import Job
from nqueens.runner.run import Options

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from nqueens.jobs.outcome import Outcome

_CONNECT_SECONDS = 10


def run_options(kept_in: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """The command gets them together, as ``how``. ``kept_in`` is FILE or FOLDER."""
    declared = flags.together(
        flags.workers_option,
        flags.memory_option,
        flags.progress_option,
        flags.file_option(
            "--checkpoint", metavar=kept_in, help="Keep finished work here, and resume from it."
        ),
        click.option("--shard", metavar="I/K", help="Do only part I of K; merge adds them up."),
        click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
    )

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(command)
        def with_how(**given: Any) -> Any:
            how = How(*map(given.pop, How._fields))
            flags.shard(how.shard)
            if how.checkpoint == "-":
                raise click.UsageError("--checkpoint must be a file, and not standard output")
            return command(how=how, **given)

        return declared(with_how)

    return decorate


class How(NamedTuple):
    workers: int | None
    memory: str | None
    progress: bool | None
    checkpoint: str | None
    shard: str | None
    scheduler: str | None

    @property
    def is_shard(self) -> bool:
        return flags.shard(self.shard).parts > 1

    @contextmanager
    def connected(self) -> Iterator[Options]:
        bar = outputs.bar(self.progress)
        shard = flags.shard(self.shard)
        with _connect(self.scheduler) as executor:
            yield Options(self.workers, self.memory, bar, self.checkpoint, executor, shard)

    def show_saved(self, name: dict[str, Any], as_json: bool) -> None:
        """What a shard prints, having no total."""
        text = (
            f"shard {self.shard} done, saved in {self.checkpoint}; `nqueens merge` gives the total"
        )
        fields = {"shard": list(flags.shard(self.shard)), "checkpoint": self.checkpoint}
        outputs.show(as_json, text, name | fields)


def run_shard(job: Job, how: How, as_json: bool) -> ExitStatus:
    """Do the shard, and say where it is saved. It has no total."""
    if how.checkpoint is None:
        raise click.UsageError("--shard needs --checkpoint FOLDER, to be merged")
    with how.connected() as options:
        run_counts(job, options)
    how.show_saved(job.name, as_json)
    return ExitStatus.YES


def show_doubts(outcome: Outcome) -> ExitStatus:
    """Say why a total that was added up from records cannot be right, or might not be."""
    for doubt in outcome.doubts():
        outputs.say(doubt)
    return ExitStatus.NO if outcome.is_wrong else ExitStatus.YES


@contextmanager
def _connect(address: str | None) -> Iterator[Executor | None]:
    """The executor of the scheduler at the address, if there is an address."""
    if address is None:
        yield None
        return
    try:
        import distributed
    except ImportError:
        raise ImportError("--scheduler needs Dask: install nqueens-engine[cluster]") from None
    dask: Any = distributed

    # A client that fails to start is slow and noisy to close, so look at the address first.
    try:
        dask.comm.get_address_host_port(address)
    except (ValueError, NotImplementedError):
        raise click.UsageError(
            f"--scheduler must be an address such as tcp://HOST:8786, not {address!r}"
        ) from None
    is_secure = address.startswith(("tls:", "wss:"))
    if is_secure and dask.Security().get_connection_args("client")["ssl_context"] is None:
        raise click.UsageError(f"{address} needs certificates in Dask's configuration")

    with dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False) as client:
        try:
            if not client.nthreads():
                outputs.say("waiting for the cluster's first worker")
            with client.as_current():
                yield client.get_executor(pure=False)
        except (ValueError, OSError):
            raise
        except Exception as error:
            cause = "its scheduler has gone" if client.status != "running" else repr(error)
            raise click.ClickException(f"the cluster failed: {cause}") from error
