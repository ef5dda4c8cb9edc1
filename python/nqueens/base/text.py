"""Take in a user's file: its bytes, its text, and a word on the lines that were skipped."""

import codecs
import io
import itertools
import json
import os
from collections.abc import Iterator, Sequence
from typing import IO

from nqueens.errors import InputError, InputTypeError

#: The largest file: about 58 million queens as a list.
MOST_BYTES = 512 * 2**20
_CHUNK = 2**20

Source = str | os.PathLike[str] | IO[str] | IO[bytes]


def chunks_of(source: Source) -> Iterator[bytes]:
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
    while chunk := source.read(_CHUNK):
        if (size := size + len(chunk)) > MOST_BYTES:
            raise too_large
        yield chunk.encode(errors="replace") if isinstance(chunk, str) else chunk


def decode(data: bytes) -> str:
    return "".join(pieces_of(iter([data])))


def pieces_of(chunks: Iterator[bytes]) -> Iterator[str]:
    """The text in pieces of whole lines, with plain line ends, and never cut inside a short list.

    A byte of Windows-1252 that is not ASCII becomes U+FFFD.
    """
    codec = codecs.getincrementaldecoder(json.detect_encoding(first := next(chunks, b"")))
    decoder, held = io.IncrementalNewlineDecoder(codec("replace"), translate=True), list[str]()
    for chunk in itertools.chain([first], chunks):
        text = decoder.decode(chunk).replace("\ufeff", "")
        end = text.rfind("\n") + 1
        if (opening := text.rfind("[", 0, end)) > text.rfind("]", 0, end):
            end = text.rfind("\n", 0, opening) + 1
        if end:
            yield "".join([*held, text[:end]])
            held.clear()
        held.append(text[end:])
    yield "".join([*held, decoder.decode(b"", final=True)])


def skipped_in_words(lines: Sequence[int]) -> str:
    shown = ", ".join(map(str, lines[:5])) + (", ..." if len(lines) > 5 else "")
    return f"skipped line {shown}" if len(lines) == 1 else f"skipped {len(lines):,} lines: {shown}"
