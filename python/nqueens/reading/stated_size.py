"""Hold the boards that were read to the rows and the columns that the options give."""

from nqueens.errors import InputError
from nqueens.reading.found_boards import Found
from nqueens.reading.hints import Hints


def require_stated_size(found: Found, hints: Hints) -> Found:
    """The same boards, unless none has the side that was given, or the only one is too wide.

    Among several boards, a few of the wrong size are a solver's faults, and are left to be graded.
    """
    require_side(found, hints.n)
    if found.width is None:  # They were read as squares.
        require_side(found, hints.columns)
    if len(found) == 1:
        _require_narrow_enough(found, hints)
    return found


def require_side(found: Found, wanted: int | None) -> None:
    if wanted is not None and wanted not in found.sizes:
        side = found.sizes[0]
        raise InputError(f"{found.name(0)}: the board's side is {side}, not {wanted}")


def _require_narrow_enough(found: Found, hints: Hints) -> None:
    width = found.sizes[0] if found.width is None else found.width
    if found.puzzles or found.columns.max(initial=-1) < width:
        return
    advice = hints.advice_on_width
    if found.form == "pairs" and hints.n is None and hints.columns is None:
        advice = "; if it has empty rows, give its --size"
    raise InputError(f"{found.name(0)}: {found.stray_entry(0)}{advice}")
