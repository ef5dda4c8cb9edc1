"""Find the puzzle that all of a file's boards are meant to solve."""

from typing import Any

from nqueens.boards.puzzle import Puzzle, arrays_of, is_blank, queens_of
from nqueens.errors import InputError
from nqueens.reading.found_boards import Found


def common_puzzle(found: Found) -> Puzzle | None:
    """The given queens and the forbidden squares that the boards share, if they have any.

    A grid does not show which of its queens were given, so its puzzle is its blocked squares.
    """
    if found.stated is not None:
        places = [place for place, board in enumerate(found.puzzles) if board.n == found.stated.n]
        places = [place for place in places if place not in found.strays]
    elif any(map(_has_blocks, found.puzzles)):
        places = list(range(len(found)))
    else:
        return None
    if not places:
        return found.stated

    first = _constraints(found.puzzles[places[0]], found.stated)
    for place in places[1:]:
        if _constraints(found.puzzles[place], found.stated) != first:
            raise InputError(
                f"{found.name(place)} does not block the same squares as {found.name(places[0])}, "
                "so they are not the solutions of one puzzle; "
                "if # is an empty square, write . for it"
            )
    return None if is_blank(first) else first


def _has_blocks(board: Puzzle) -> bool:
    """A grid with # on every square that has no queen uses it for an empty one."""
    blocked = len(arrays_of(board)["blocked"])
    return 0 < blocked < board.n**2 - len(queens_of(board))


def _constraints(board: Puzzle, stated: Puzzle | None) -> Puzzle:
    """A board without the queens that a solver added."""
    constraints: dict[str, Any] = arrays_of(board)
    constraints["placed"] = () if stated is None else queens_of(stated)
    return Puzzle(board.n, **constraints)
