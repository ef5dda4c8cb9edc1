"""The lines of a checkpoint. docs/checkpoint-format.md is their specification."""

from __future__ import annotations

import json
import os
import re
import zlib
from contextlib import suppress
from fractions import Fraction
from typing import Any, BinaryIO, NamedTuple

from nqueens.base.text import decode
from nqueens.errors import CheckpointError
from nqueens.runner.scheme import Maker, Piece, Scheme, Shard

FORMAT = "nqueens-checkpoint"
#: A count's file keeps version 2, which older releases can resume. Audits and jobs need version 3.
COUNT_VERSION = 2
VERSION = 3
#: Every header starts so. A file that ends within these characters was cut off at its birth.
OPENING = f'{{"format":"{FORMAT}"'
#: So many bytes show whether a file can be a checkpoint.
_FIRST_BYTES = 4096
_SUBTOTAL = re.compile(r"[0-9]+(/[1-9][0-9]*)?")
_SECONDS = re.compile(r"[0-9]{1,12}\.[0-9]+")

Header = dict[str, Any]


class Contents(NamedTuple):
    """What a checkpoint holds. The header is None if the file ends before it does."""

    header: Header | None
    pieces: list[Piece]
    #: The bytes before a torn last line, and whether they end a line.
    size: int
    ends_line: bool
    encoding: str


def make_header(problem: dict[str, Any], scheme: Scheme, shard: Shard) -> Header:
    units = {"scheme": scheme.name, "units": scheme.units, "block": scheme.block}
    return _header(problem, units, shard, scheme.audit)


def job_header(name: dict[str, Any], results: list[int], shard: Shard, audit: str | None) -> Header:
    """The one line that says which rows or terms a folder is for."""
    return _header(name, {"results": results}, shard, audit)


def _header(problem: dict[str, Any], work: Header, shard: Shard, audit: str | None) -> Header:
    version = VERSION if audit or "results" in work else COUNT_VERSION
    fields = {"format": FORMAT, "version": version, "problem": problem, **work}
    fields["shard"] = list(shard)
    if audit:
        fields["audit"] = audit
    return {**fields, "crc": _checksum(fields, 0)}


def same_count(one: Header, other: Header) -> bool:
    """Whether two headers differ at most in their format's version."""
    return {**one, "version": 0, "crc": 0} == {**other, "version": 0, "crc": 0}


def problem_key(problem: dict[str, Any]) -> str:
    """It is the same for two descriptions if they differ at most in their method."""
    return json.dumps({**problem, "method": None}, sort_keys=True)


def header_line(header: Header) -> str:
    return json.dumps(header, separators=(",", ":")) + "\n"


def record_line(header: Header, piece: Piece) -> str:
    """Format 1 allows further fields, so its files get them too."""
    fields = {"start": piece.start, "stop": piece.stop, "subtotal": str(piece.subtotal)}
    if piece.maker:
        fields |= {"seconds": f"{piece.seconds:.6f}", **piece.maker.fields()}
    fields["crc"] = _checksum(fields, int(header["crc"], 16))
    # Only a line's last character is a closing brace, so that a torn one can be told.
    return json.dumps(fields, separators=(",", ":"))[:-1].replace("}", "\\u007d") + "}\n"


def describe(header: Header) -> str:
    """The header's problem and shard in a few words, for messages."""
    words = describe_problem(header["problem"])
    if "audit" in header:
        words = f"the {header['audit']} of {words}"
    number, parts = header["shard"]
    return words if parts == 1 else f"{words}, shard {number}/{parts}"


def describe_problem(fields: dict[str, Any]) -> str:
    problem = dict(fields)
    if "puzzle" in problem:
        problem["puzzle"] = _checksum(problem, 0)
    return ", ".join(key if value is True else f"{key}={value}" for key, value in problem.items())


def parse(data: bytes, name: str) -> Contents:
    """Read a checkpoint. Only an unfinished last line may be unreadable; it is left out."""
    encoding = _encoding_to_append(data)
    *lines, last = decode(data).split("\n")
    header = None
    pieces: list[Piece] = []
    for number, line in enumerate([*lines, last], start=1):
        if not line.strip():
            continue
        fields = _load(line)
        if fields is None and number > len(lines) and _is_torn(line, header):
            size = _size_of_whole_lines(data, encoding) if lines else 0
            return Contents(header, pieces, size, True, encoding)
        if header is None:
            header = _check_header(fields, line, name)
        else:
            pieces.append(_check_record(fields, header, f"{name} is damaged at line {number}"))
    return Contents(header, pieces, len(data), not last, encoding)


def _size_of_whole_lines(data: bytes, encoding: str) -> int:
    line_ends = [end.encode(encoding) for end in "\r\n"]
    return max(map(data.rfind, line_ends)) + len(line_ends[0])


def read_bytes(file: BinaryIO, name: str) -> bytes:
    """All of a checkpoint. A stranger is refused by its first bytes, as it may be large."""
    start = file.read(_FIRST_BYTES)
    _check_opening(start, name)
    return start + file.read()


def peek_header(path: str | os.PathLike[str]) -> Header | None:
    """A file's header, or None if it has no sound one. Reading the file then says why."""
    name = os.fspath(path)
    if not os.path.isfile(name):
        return None
    try:
        with open(name, "rb") as file:
            line = _first_line(file, name)
        return _check_header(_load(line), line, name)
    except (OSError, CheckpointError):
        return None


def _first_line(file: BinaryIO, name: str) -> str:
    data = file.read(_FIRST_BYTES)
    _check_opening(data, name)
    while True:
        line, line_end, _ = decode(data).lstrip().partition("\n")
        more = b"" if line_end else file.read(len(data))
        if not more:
            return line
        data += more


def is_checkpoint(path: str) -> bool:
    """Whether a file begins as one, even if it is damaged or of a later format."""
    with suppress(OSError):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                line = decode(file.read(_FIRST_BYTES)).lstrip().partition("\n")[0]
            return line.startswith("{") and f'"{FORMAT}"' in line
    return False


def _check_opening(start: bytes, name: str) -> None:
    if decode(start).lstrip()[:1] not in ("", "{", "\0"):
        raise CheckpointError(f"{name} is not an nqueens checkpoint")


def _encoding_to_append(data: bytes) -> str:
    """The file's own, but with no byte-order mark."""
    encoding = json.detect_encoding(data).removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):
        return encoding + ("-le" if data.startswith(b"\xff") else "-be")
    return encoding


def _checksum(fields: dict[str, Any], seed: int) -> str:
    content = {key: value for key, value in fields.items() if key != "crc"}
    text = json.dumps(content, sort_keys=True, separators=(",", ":"))
    return f"{zlib.crc32(text.encode(), seed):08x}"


def _load(line: str) -> dict[str, Any] | None:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return fields if isinstance(fields, dict) else None


def _is_torn(line: str, header: Header | None) -> bool:
    """Whether a line could be the start of one of ours. A crash can pad it with zero bytes."""
    if header is not None:
        return "}" not in line or line.endswith(("\0", "\ufffd"))
    line = line.rstrip("\0\ufffd")
    return bool(line) and (OPENING.startswith(line) or line.startswith(OPENING))


def _check_header(fields: Header | None, line: str, name: str) -> Header:
    if FORMAT not in line:
        raise CheckpointError(f"{name} is not an nqueens checkpoint")
    version = fields.get("version") if fields else None
    if isinstance(version, int) and version > VERSION:
        raise CheckpointError(f"{name} has format version {version}, so it needs a newer nqueens")
    if fields is None or fields.get("crc") != _checksum(fields, 0):
        raise CheckpointError(f"{name} is damaged: its header fails its checksum")
    if not (_names_a_shard(fields) and _names_its_work(fields)):
        raise CheckpointError(f"{name} is damaged: its header lacks a field")
    return fields


def _names_a_shard(header: Header) -> bool:
    match header:
        case {"problem": dict(), "shard": [int(number), int(parts)]}:
            return 1 <= number <= parts
    return False


def _names_its_work(header: Header) -> bool:
    """A count's header names its units, and a job's its results."""
    match header:
        case {"scheme": str(), "units": int(), "block": int()} | {"results": list()}:
            return header.get("audit") in (None, "audit", "recount")
    return False


def _check_record(fields: dict[str, Any] | None, header: Header, where: str) -> Piece:
    if fields is None:
        raise CheckpointError(f"{where}: it is not a JSON object")
    if "format" in fields:
        raise CheckpointError(f"{where}: a second header; combine files with `nqueens merge`")
    if fields.get("crc") != _checksum(fields, int(header["crc"], 16)):
        raise CheckpointError(f"{where}: it fails its checksum")
    match fields:
        case {"start": int(start), "stop": int(stop), "subtotal": str(text)} if (
            0 <= start < stop <= header.get("units", 0) and _SUBTOTAL.fullmatch(text)
        ):
            subtotal = Fraction(text) if "/" in text else int(text)
            return Piece(start, stop, subtotal, *_provenance(fields))
    raise CheckpointError(f"{where}: it is not a subtotal of this problem's units")


def _provenance(fields: dict[str, Any]) -> tuple[float, Maker | None]:
    match fields:
        case {
            "seconds": str(text),
            "version": str(version),
            "kernel": str(instruction_set),
            "cpu": str(cpu),
        }:
            if _SECONDS.fullmatch(text):
                return float(text), Maker(version, instruction_set, cpu)
    return 0, None
