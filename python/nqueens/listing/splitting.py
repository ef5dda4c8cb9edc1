"""Choose how to reach some places in a part of a list: by listing the part, or by splitting it.

Splitting counts the part's own parts, so that those with no place can be passed. That pays when the
places are few. If it is chosen only when it is quicker than listing, a small sample never takes
longer than a large one.

The speeds of listing and of counting vary a hundredfold among puzzles, so both are timed as they
run. The choice changes no result.
"""

import math
from typing import NamedTuple

from nqueens.boards.puzzle import Puzzle, is_blank, queens_of
from nqueens.counting.costs import SHARE_WITH_A_QUEEN
from nqueens.listing.sizes import Sizes

#: A blank board's symmetry makes its count about so many times quicker than that of a puzzle.
_BLANK_SAVING = 8
#: Any count or list takes about so many seconds to start.
_START_SECONDS = 2e-3
#: About this share of the open columns is free in the next row.
_FREE_SHARE = 0.7
#: A list starts slowly, and shows its true pace only after so many seconds.
_SETTLING_SECONDS = 0.2
#: A part may be far quicker to list than the whole was. So it is tried for this share of the time
#: that splitting it would take.
_TRIAL_SHARE = 0.2
#: A split's time is only a guess, so it must seem this many times quicker.
_MARGIN = 2.5


class Trial(NamedTuple):
    """How far the list of a part has come."""

    boards: int
    seconds: float


class _Part(NamedTuple):
    """A typical part at some depth, with the number of places that are wanted in it."""

    boards: float
    places: float
    open_rows: int
    count_seconds: float


class Splitter:
    """Chooses for the parts of one list."""

    def __init__(self, sizes: Sizes) -> None:
        self._sizes = sizes
        self._best_pace = math.inf  # in seconds for a board
        self._has_settled = False

    def should_split(self, part: Puzzle, places: int, last_place: int, trial: Trial) -> bool:
        """Whether to give up a part's list, which has yet to reach so many places.

        Until a list has settled, it is expected to reach the best pace that any part has shown.
        """
        pace = trial.seconds / trial.boards
        self._best_pace = min(self._best_pace, pace)
        if trial.seconds >= _SETTLING_SECONDS:
            self._has_settled = True
        elif self._has_settled:
            pace = self._best_pace
        else:
            return False

        count_seconds = self._sizes.seconds_for(part) * (_BLANK_SAVING if is_blank(part) else 1)
        open_rows = part.n - len(queens_of(part))
        whole = _Part(self._sizes.of(part), places, open_rows, count_seconds)
        by_splitting = _split_seconds(whole, pace)
        if trial.seconds < min(_TRIAL_SHARE * by_splitting, _SETTLING_SECONDS):
            return False
        return _MARGIN * by_splitting < (last_place - trial.boards) * pace


def _split_seconds(whole: _Part, pace: float) -> float:
    """To count the parts as far as the last place, and then to list or split those with a place."""
    parts = max(_FREE_SHARE * whole.open_rows, 2)
    parts_with_places = parts * (1 - math.pow(1 - 1 / parts, whole.places))
    part = _Part(
        whole.boards / parts,
        whole.places / parts_with_places,
        whole.open_rows - 1,
        max(SHARE_WITH_A_QUEEN * whole.count_seconds, _START_SECONDS),
    )
    each = _share_to_last_place(part) * part.boards * pace
    if each > _START_SECONDS:
        each = min(each, _split_seconds(part, pace))
    counting = _share_to_last_place(whole) * parts * part.count_seconds
    return counting + parts_with_places * (_START_SECONDS + each)


def _share_to_last_place(part: _Part) -> float:
    return part.places / (part.places + 1)
