"""The commands as one program. They import what they need when they run, to start quickly."""

import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import click

from nqueens import __version__
from nqueens.base import files, interrupts
from nqueens.cli import (
    bench,
    boards,
    check,
    checkpoints,
    counting,
    estimate,
    failures,
    oeis,
    prefixes,
    search,
    squares,
)
from nqueens.cli.exit_status import ExitStatus

#: A shell sets this variable to ask for completions.
_COMPLETION = "_NQUEENS_COMPLETE"


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="nqueens")
def group() -> None:
    """Count, list, solve and study the n-queens problem.

    Exit status: 0 yes, 1 no, 2 bad usage or input, 3 timed out, 70 internal error, 130 interrupted.
    """


for _module in (
    bench,
    boards,
    check,
    checkpoints,
    counting,
    estimate,
    oeis,
    prefixes,
    search,
    squares,
):
    for _command in _module.COMMANDS:
        # By default, Click cuts a summary off at the end of the line.
        _command.short_help = " ".join((_command.help or "").partition("\n\n")[0].split())
        group.add_command(_command)


def run(arguments: Sequence[str]) -> int:
    """Run the command, and turn any failure into a message and an exit status."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # The caller closed it.
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    status: int = ExitStatus.BAD_INPUT
    try:
        with interrupts.noticed(), _whole("stdout", "output"), _whole("stderr", "error"):
            status = _invoke(arguments)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
    except (Exception, KeyboardInterrupt) as error:
        status, message = failures.explain(error, arguments)
        with suppress(OSError):  # Standard error may be on the same full disk.
            click.echo(f"nqueens: {message}", err=True)
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except OSError:  # Python would try again as it exits, and change the status to 120.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return int(status)


@contextmanager
def _whole(name: str, title: str) -> Iterator[None]:
    """Make a standard stream take all that is written, or raise an error.

    If a pipe's reader has gone, the rest is dropped, so that the command still reaches its verdict.
    Lines end in LF on every system, as the OEIS asks of b-files.
    """
    stream = getattr(sys, name)
    if not hasattr(stream, "buffer"):
        yield
        return
    stream.flush()
    output = files.whole_writer(stream.buffer, f"standard {title}")
    try:
        with io.TextIOWrapper(
            output, stream.encoding, stream.errors, "\n", line_buffering=name == "stderr"
        ) as text:
            setattr(sys, name, text)
            yield
    finally:
        setattr(sys, name, stream)


def _invoke(arguments: Sequence[str]) -> int:
    request = os.environ.get(_COMPLETION)
    if request:
        from click.shell_completion import shell_complete

        return shell_complete(group, {}, "nqueens", _COMPLETION, request)
    # The value of --unique is optional, and must not swallow the N that may follow it.
    words = [
        "--unique=all" if word == "--unique" and following not in ("all", "shifts") else word
        for word, following in zip(arguments, [*arguments[1:], None], strict=False)
    ]
    try:
        with group.make_context("nqueens", words) as context:
            return int(group.invoke(context) or ExitStatus.YES)
    except click.exceptions.Exit as end:
        return end.exit_code
