"""Write JSON as its content comes, so that it is valid wherever Ctrl-C or an error ends it."""

import json
import os
import stat
import threading
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO, NamedTuple

from nqueens.base import interrupts

_PATIENCE_SECONDS = 0.6


class JsonPart(NamedTuple):
    text: bytes
    #: What makes the whole valid, if nothing else follows this part.
    ending: bytes = b""


class _Deadline:
    """After a signal, a pipe's reader has only so long. What it has not taken is then dropped."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._timer: threading.Timer | None = None

    def start(self) -> None:
        if self._timer is None:
            self._timer = threading.Timer(_PATIENCE_SECONDS, self._drop_the_rest)
            self._timer.start()

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _drop_the_rest(self) -> None:
        descriptor = self._file.fileno()
        if not stat.S_ISREG(os.fstat(descriptor).st_mode):
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), descriptor)
            interrupts.repeat()


def write_json(file: BinaryIO, parts: Iterable[JsonPart]) -> None:
    """Signals wait while a part is written, since a pipe may take only some of it at a time."""
    deadline = _Deadline(file)
    ending = b""
    try:
        for part in parts:
            with interrupts.deferred(deadline.start):
                file.write(part.text)
                file.flush()
                ending = part.ending
    except KeyboardInterrupt:
        deadline.start()
        raise
    finally:
        with interrupts.deferred(deadline.start):
            try:
                file.write(ending)
                file.flush()
            finally:
                deadline.cancel()


def json_items(lists: Iterable[list[Any]], ending: bytes) -> Iterator[JsonPart]:
    """The items of some lists, none of them empty, as the inside of one array."""
    separator = ""
    for items in lists:
        yield JsonPart((separator + json.dumps(items)[1:-1]).encode(), ending)
        separator = ", "
