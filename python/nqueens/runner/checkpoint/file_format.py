"""The lines of a checkpoint. docs/checkpoint-format.md is their specification."""

from __future__ import annotations

import hashlib
import json
import os
import re
import sys
import zlib
from contextlib import nullcontext, suppress
from fractions import Fraction
from typing import Any, NamedTuple

from nqueens.base.text import decode
from nqueens.errors import CheckpointError
from nqueens.runner.scheme import Maker, Piece, Scheme, Shard

FORMAT = "nqueens-checkpoint"
#: A count's file keeps version 2, which older releases can resume. Audits and jobs need version 3.
COUNT_VERSION, VERSION = 2, 3
#: Every header starts so. A file that ends within these characters was cut off at its birth.
OPENING = f'{{"format":"{FORMAT}"'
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
    sha256: str = ""


def make_header(problem: dict[str, Any], scheme: Scheme, shard: Shard) -> Header:
    units = {"scheme": scheme.name, "units": scheme.units, "block": scheme.block}
    return _header(problem, units, shard, scheme.audit)


def job_header(name: dict[str, Any], results: list[int], shard: Shard, audit: str | None) -> Header:
    """The one line that says which rows or terms a folder is for."""
    return _header(name, {"results": results}, shard, audit)


def _header(problem: dict[str, Any], work: Header, shard: Shard, audit: str | None) -> Header:
    version = VERSION if audit or "results" in work else COUNT_VERSION
    fields = {"format": FORMAT, "version": version, "problem": problem, **work}
    fields |= {"shard": list(shard)} | ({"audit": audit} if audit else {})
    return {**fields, "crc": _checksum(fields, 0)}


def same_count(one: Header, other: Header) -> bool:
    """Whether two headers differ at most in their format's version."""
    return {**one, "version": 0, "crc": 0} == {**other, "version": 0, "crc": 0}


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
    problem, (number, parts) = describe_problem(header["problem"]), header["shard"]
    problem = f"the {header['audit']} of {problem}" if "audit" in header else problem
    return problem if parts == 1 else f"{problem}, shard {number}/{parts}"


def describe_problem(fields: dict[str, Any]) -> str:
    problem = dict(fields)
    if "puzzle" in problem:
        problem["puzzle"] = _checksum(problem, 0)
    return ", ".join(key if value is True else f"{key}={value}" for key, value in problem.items())


def parse(data: bytes, name: str) -> Contents:
    """Read a checkpoint. Only an unfinished last line may be unreadable; it is left out."""
    encoding = _encoding_to_append(data)
    *lines, last = decode(data).split("\n")
    header, pieces = None, list[Piece]()
    for number, line in enumerate([*lines, last], start=1):
        if not line.strip():
            continue
        fields = _load(line)
        if fields is None and number > len(lines) and _is_torn(line, header):
            ends = [end.encode(encoding) for end in "\r\n"]
            size = max(map(data.rfind, ends)) + len(ends[0]) if lines else 0
            return Contents(header, pieces, size, True, encoding)
        if header is None:
            header = _check_header(fields, line, name)
        else:
            pieces.append(_check_record(fields, header, f"{name} is damaged at line {number}"))
    return Contents(header, pieces, len(data), not last, encoding)


def load(path: str | os.PathLike[str]) -> Contents:
    """Read a file, or standard input for ``-``."""
    with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
        start = file.read(4096)
        check_opening(start, os.fspath(path))
        data = start + file.read()
    return parse(data, os.fspath(path))._replace(sha256=hashlib.sha256(data).hexdigest())


def peek_header(path: str | os.PathLike[str]) -> Header | None:
    """A file's header, or None if it has no sound one. Opening it as a recorder then says why."""
    name = os.fspath(path)
    if not os.path.isfile(name):
        return None
    try:
        with open(name, "rb") as file:
            data = file.read(4096)
            check_opening(data, name)
            while "\n" not in (text := decode(data).lstrip()) and (more := file.read(len(data))):
                data += more
        line = text.partition("\n")[0]
        return _check_header(_load(line), line, name)
    except (OSError, CheckpointError):
        return None


def is_checkpoint(path: str) -> bool:
    """Whether a file begins as one, even if it is damaged or of a later format."""
    with suppress(OSError):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                line = decode(file.read(4096)).lstrip().partition("\n")[0]
            return line.startswith("{") and f'"{FORMAT}"' in line
    return False


def check_opening(start: bytes, name: str) -> None:
    """Refuse a file by its first bytes, so that a large stranger is never read whole."""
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
    match fields:
        case {"problem": dict(), "shard": [int(number), int(parts)]} if 1 <= number <= parts:
            match fields:
                case {"scheme": str(), "units": int(), "block": int()} | {"results": list()} if (
                    fields.get("audit") in (None, "audit", "recount")
                ):
                    return fields
    raise CheckpointError(f"{name} is damaged: its header lacks a field")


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
