"""Write JSON as its content comes, so that it is valid wherever Ctrl-C or an error ends it."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO, NamedTuple

from nqueens.base import interrupts


class JsonPart(NamedTuple):
    text: bytes
    #: What makes the whole valid, if nothing else follows this part.
    ending: bytes = b""


def write_json(file: BinaryIO, parts: Iterable[JsonPart]) -> None:
    """Signals wait while a part is written, since a pipe may take only some of it at a time."""
    ending = b""
    try:
        for part in parts:
            with interrupts.deferred():
                file.write(part.text)
                file.flush()
                ending = part.ending
    finally:
        with interrupts.deferred():
            file.write(ending)
            file.flush()


def json_items(lists: Iterable[list[Any]], ending: bytes) -> Iterator[JsonPart]:
    """The items of some lists, none of them empty, as the inside of one array."""
    separator = ""
    for items in lists:
        yield JsonPart((separator + json.dumps(items)[1:-1]).encode(), ending)
        separator = ", "
