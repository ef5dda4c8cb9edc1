"""Boards in a notation: algebraic squares, FEN and CSPLib parameter files."""

import json
import re
from itertools import accumulate
from typing import Any

from nqueens.boards.puzzle import Puzzle
from nqueens.errors import InputError
from nqueens.reading.found import Found, pictures, usual_size
from nqueens.reading.lines import FEN
from nqueens.reading.tokens import holds

_SQUARE = re.compile(r"[Q♛♕]?([A-Za-z])(\d+)")
_PARAMETER = re.compile(r"^[ \t]*(?:letting\s++)?(\w++)\s*+(?:=|\bbe\b)", re.MULTILINE)
_NUMBER = r"(?!0\d)\d{1,18}"
_VALUES = {"whole number": _NUMBER, "list of pairs": rf"\[(?>\[-?{_NUMBER},-?{_NUMBER},?\],?)*+\]"}


def is_parameter_file(text: str) -> bool:
    """Conjure also writes a solution with ``letting``, and that is read as a list."""
    if not holds(text, "letting", "init", "blocks", "diags"):
        return False
    starts = list(_PARAMETER.finditer(text))
    if any(start[1] in ("init", "blocks", "diags") for start in starts):
        return True
    return "[" not in text and any("letting" in start[0] for start in starts)


def read_algebraic(lines: list[tuple[int, str]], n: int | None) -> Found:
    """Squares such as b4, with a1 at the bottom left. Several full lines are a board each."""
    boards = {
        number: [(ord(a.lower()) - ord("a"), int(b)) for a, b in _SQUARE.findall(line)]
        for number, line in lines
    }
    usual = usual_size([len(squares) for squares in boards.values()])
    reaches = [max(max(column + 1, rank) for column, rank in some) for some in boards.values()]
    are_whole = [len(some) for some in boards.values()] == reaches and min(reaches) > 3
    side = n or (usual if usual == max(reaches) > 3 and (len(boards) > 1 or usual > 8) else 8)
    sides = reaches if are_whole and len(boards) > 1 and not n else [side] * len(boards)
    for (number, squares), side in zip(boards.items(), sides, strict=True):
        for c, rank in (each for each in squares if not (0 < each[1] <= side > each[0])):
            cause = f"{chr(ord('a') + c)}{rank} is off the {side} x {side} board"
            raise InputError(f"line {number}: {cause}; give its side with n= or --size")
    if usual not in sides:
        boards = {min(boards): [square for squares in boards.values() for square in squares]}
    pairs = zip(sides, boards.values(), strict=False)
    puzzles = [Puzzle(side, placed=[(side - rank, c) for c, rank in some]) for side, some in pairs]
    found = pictures("algebraic", list(boards), puzzles)
    found.choices += ["--size gives another side"] * (n is None and not side == usual == 8)
    return found


def read_fen(lines: list[tuple[int, str]], _: int | None) -> Found:
    """The placement field of each line."""
    puzzles = []
    for number, line in lines:
        if not (placement := FEN.fullmatch(line)):
            raise InputError(f"line {number}: this is not a position in FEN")
        ranks, queens = placement[1].split("/"), []
        if piece := placement[1].strip("0123456789/Qq"):
            raise InputError(f"line {number}: {piece[0]!r} is a piece other than a queen")
        for row, rank in enumerate(ranks):
            gaps = [int(gap[:9] or 0) + 1 for gap in rank.upper().split("Q")]
            queens += [(row, end - 1) for end in accumulate(gaps[:-1])]
            if (width := sum(gaps) - 1) != (n := len(ranks)):
                raise InputError(f"line {number}: row {row + 1} has {width} squares, and not {n}")
        puzzles.append(Puzzle(len(ranks), placed=queens))
    return pictures("fen", [number for number, _ in lines], puzzles)


def read_parameters(text: str) -> Found:
    """CSPLib problems 079 and 080: ``init`` and ``diags`` count from 0, and ``blocks`` from 1."""
    text = re.sub(r"[$#].*|;\s*+int\([^()]*\)", "", text)  # Comments, and matrices' index domains.
    values, lines = dict[str, Any](), dict[str, int]()
    _, *parts = _PARAMETER.split(text)
    for start, value in zip(_PARAMETER.finditer(text), parts[1::2], strict=True):
        name, line = start[1], text.count("\n", 0, start.start()) + 1
        if name in values or name not in ("n", "numdiags", "init", "blocks", "diags"):
            fault = "repeated" if name in values else "unknown"
            raise InputError(f"line {line}: {name!r} is {fault}")
        value = re.sub(r"(?<!\d)\s++|\s++(?!\d)", "", value)
        wanted = "whole number" if name in ("n", "numdiags") else "list of pairs"
        if not re.fullmatch(_VALUES[wanted], value) or "][" in value:
            raise InputError(f"line {line}: {name} must be a {wanted}")
        values[name], lines[name] = json.loads(value.replace(",]", "]")), line
    if "n" not in values:
        raise InputError("line 1: the parameter n is missing")
    n, diagonals = values["n"], values.get("diags", [])
    if values.get("numdiags", 0) > len(diagonals):
        raise InputError(f"line {lines['numdiags']}: numdiags exceeds the {len(diagonals)} listed")
    ranges = {"init": (0, n - 1, n - 1), "blocks": (1, n, n), "diags": (0, 2 * n - 2, 1)}
    for name, (least, most_first, most_second) in ranges.items():
        for pair in values.get(name, []):
            if not (least <= pair[0] <= most_first and least <= pair[1] <= most_second):
                cause = f"{pair} in {name}, which counts from {least}, is off the {n} x {n} board"
                raise InputError(f"line {lines[name]}: {cause}")
    diagonals = diagonals[: values.get("numdiags")]
    puzzle = Puzzle(
        n,
        placed=values.get("init", []),
        blocked=[(row - 1, column - 1) for row, column in values.get("blocks", [])],
        excluded_diagonals=[value - n + 1 for value, kind in diagonals if kind == 0],
        excluded_antidiagonals=[value for value, kind in diagonals if kind == 1],
    )
    return pictures("csplib", [lines["n"]], [puzzle])
