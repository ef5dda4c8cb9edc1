"""Turn a command's exception into an exit status and a message."""

import re
import sys
import traceback
from collections.abc import Sequence

import click

from nqueens.base.arguments import shortened
from nqueens.cli.exit_status import ExitStatus
from nqueens.errors import InputError, InputTypeError

#: A message quotes no more than these in full. They leave any likely path whole.
_LONGEST_ARGUMENT = 300
_LONG_WORD = re.compile(r"[^\s/\\]{100,}")
#: How Python refuses a number that has too many digits.
_TOO_LONG = "integer string conversion"


def explain(error: BaseException, arguments: Sequence[str]) -> tuple[ExitStatus, str]:
    """The message is one line, unless the fault is our own, which gets its traceback."""
    if isinstance(error, KeyboardInterrupt):
        return ExitStatus.INTERRUPTED, "interrupted"
    if isinstance(error, TimeoutError):
        return ExitStatus.TIMED_OUT, _one_line(f"timed out: {error}", arguments)
    cause = _cause(error)
    if cause is not None:
        return ExitStatus.BAD_INPUT, _one_line(cause, arguments)
    trace = "".join(traceback.format_exception(error)).rstrip()
    return ExitStatus.INTERNAL_ERROR, f"internal error, which is no fault of your input:\n{trace}"


def _cause(error: BaseException) -> str | None:
    """What the user should know, or None for an error that nobody foresaw."""
    if isinstance(error, click.NoSuchOption) and error.option_name[1:].isdigit():
        parameters = error.ctx.command.params if error.ctx else []
        if any(parameter.name in ("n", "board") for parameter in parameters):
            return "n must be at least 0"
    if isinstance(error, click.ClickException):
        return error.format_message()
    if isinstance(error, OSError):
        cause = error.strerror or str(error)
        return f"{error.filename}: {cause}" if error.filename else cause
    if isinstance(error, MemoryError | ImportError) or type(error) is ArithmeticError:
        return str(error) or "out of memory"
    if isinstance(error, InputError | InputTypeError):
        return str(error)
    if isinstance(error, ValueError) and _TOO_LONG in str(error):
        return str(error)
    return None


def _one_line(message: str, arguments: Sequence[str]) -> str:
    """Messages quote what was typed or read, which may be of any length."""
    most = sys.get_int_max_str_digits()
    refused = re.search(r"'(\d+)' is not a valid integer", message)
    if _TOO_LONG in message or (refused and 0 < most < len(refused[1])):
        return f"a number of more than {most:,} digits is too large"
    for argument in arguments:
        if len(argument) > _LONGEST_ARGUMENT:
            message = message.replace(argument, shortened(argument))
    return _LONG_WORD.sub(lambda word: shortened(word[0]), " ".join(message.split()))
