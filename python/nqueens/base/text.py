"""Take in a user's file: its bytes, and its text."""

import codecs
import io
import itertools
import json
import os
from collections.abc import Iterator
from typing import IO

from nqueens.errors import InputError, InputTypeError

#: The largest file: about 58 million queens as a list.
MOST_BYTES = 512 * 2**20
_CHUNK = 2**20
_BYTE_ORDER_MARK = "\ufeff"

Source = str | os.PathLike[str] | IO[str] | IO[bytes]


def chunks_of(source: Source) -> Iterator[bytes]:
    """The bytes of a path or an open file, a part at a time."""
    too_large = InputError(f"the file is larger than the limit of {MOST_BYTES // 2**20} MiB")
    if isinstance(source, str | os.PathLike):
        if os.path.getsize(source) > MOST_BYTES:
            raise too_large
        with open(source, "rb") as file:
            yield from chunks_of(file)
        return
    if not hasattr(source, "read"):
        raise InputTypeError(f"source must be a path or an open file, not {type(source).__name__}")
    size = 0
    while True:
        chunk = source.read(_CHUNK)
        if not chunk:
            return
        size += len(chunk)
        if size > MOST_BYTES:
            raise too_large
        yield chunk.encode(errors="replace") if isinstance(chunk, str) else chunk


def decode(data: bytes) -> str:
    """The text of UTF-8, UTF-16 or UTF-32, with plain line ends."""
    return "".join(pieces_of(iter([data])))


def pieces_of(chunks: Iterator[bytes]) -> Iterator[str]:
    """The text in pieces of whole lines, with plain line ends, and never cut inside a short list.

    A byte of Windows-1252 that is not ASCII becomes U+FFFD.
    """
    first = next(chunks, b"")
    make_decoder = codecs.getincrementaldecoder(json.detect_encoding(first))
    decoder = io.IncrementalNewlineDecoder(make_decoder("replace"), translate=True)
    held: list[str] = []
    for chunk in itertools.chain([first], chunks):
        text = decoder.decode(chunk).replace(_BYTE_ORDER_MARK, "")
        end = _last_safe_cut(text)
        if end:
            yield "".join([*held, text[:end]])
            held.clear()
        held.append(text[end:])
    yield "".join([*held, decoder.decode(b"", final=True)])


def _last_safe_cut(text: str) -> int:
    """The end of the last whole line, or of the line before a bracket that is still open there."""
    end = text.rfind("\n") + 1
    opening = text.rfind("[", 0, end)
    if opening > text.rfind("]", 0, end):
        return text.rfind("\n", 0, opening) + 1
    return end
