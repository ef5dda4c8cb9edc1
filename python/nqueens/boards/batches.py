"""Tell one board from a batch, whatever holds it, and say which board an error is about."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from functools import partial
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nqueens.base.arguments import brief
from nqueens.boards.arrays import HUGE, integers, matrices, require_on_board
from nqueens.boards.puzzle import Puzzle
from nqueens.errors import InputError, InputTypeError

#: What bad input raises.
REFUSALS = (InputError, InputTypeError)


class Batch(NamedTuple):
    """A caller's boards, in a list or an array, and whether it gave one board alone."""

    boards: Any
    is_single: bool
    #: The index of a pandas object.
    labels: Any = None

    def name(self, place: int) -> str:
        """What a message calls one of the boards."""
        label = place if self.labels is None else self.labels.tolist()[place]
        if repr(label) == str(place):
            return f"board {place}"
        return f"board {place} (index {brief(label)})"

    def blame(self, place: int, error: Exception) -> Exception:
        """The same error, but saying which board it is about."""
        return error if self.is_single else type(error)(f"{self.name(place)}: {error}")

    def each(self, function: Callable[[Any], Any]) -> list[Any]:
        """A function's result for each board."""
        results = []
        for place, board in enumerate(self.boards):
            try:
                results.append(function(board))
            except REFUSALS as error:
                raise self.blame(place, error) from None
        return results

    def require_on_board(self, width: int) -> None:
        """Refuse an array of boards if one of them has a column off the board."""
        if not self.boards.size or -1 <= self.boards.min() <= self.boards.max() < width:
            return
        is_off = ((self.boards < -1) | (self.boards >= width)).any(axis=1)
        place = int(is_off.argmax())
        try:
            require_on_board(self.boards[place], width)
        except InputError as error:
            raise self.blame(place, error) from None


def split(given: Any, matrix: bool = False, is_batch: bool = False) -> Batch:
    """The boards in an argument, each still as the caller wrote it.

    It is a batch if the caller knows so, or if its items are boards. They need not all be.
    """
    labels = labels_of(given)
    if _is_array(given):
        given = np.asarray(given)
        if given.ndim > (2 if matrix else 1):
            return Batch(given if matrix else _with_integers(given), False, labels)
        is_batch |= given.dtype == object and given.shape == (0,)
    elif isinstance(given, Iterator):
        given = list(given)
    has_items = is_sequence(given) or isinstance(given, Set)
    if has_items and (is_batch or _holds_boards(given, matrix)):
        return Batch(list(given), False, labels)
    return Batch([given], is_single=True)


def _is_array(given: Any) -> bool:
    """Whether its items are better taken from NumPy than from a loop over it."""
    is_plain_iterable = isinstance(given, Iterable) and not isinstance(given, memoryview)
    return (hasattr(given, "__array__") or not is_plain_iterable) and np.ndim(given) > 0


def labels_of(given: Any) -> Any:
    """The index of a pandas object, or None for anything else."""
    index = getattr(given, "index", None)
    return index if hasattr(index, "equals") else None


def is_sequence(value: Any) -> bool:
    """Whether it has items in an order, and is not text."""
    if isinstance(value, list | tuple):
        return True
    if isinstance(value, str | bytes | Mapping | Set):
        return False
    return isinstance(value, Iterable) and getattr(value, "ndim", 1) > 0


def _holds_boards(items: Any, matrix: bool) -> bool:
    """Whether one item is a board, or else none could be a row of one, as in ``[None, None]``."""
    if _is_plain_integers(items):
        return False
    is_board = _is_matrix if matrix else is_sequence
    is_row = is_sequence if matrix else _is_number
    if any(is_board(item) or isinstance(item, Puzzle) for item in items):
        return True
    return not any(map(is_row, items))


def _is_plain_integers(items: Any) -> bool:
    """Whether it holds nothing else. This is quick even for a board of millions of rows."""
    if isinstance(items, np.ndarray):
        return items.dtype.kind in "biu" or not len(items)
    if isinstance(items, range):
        return True
    return all(issubclass(kind, int | np.integer) for kind in set(map(type, items)))


def _is_matrix(item: Any) -> bool:
    if getattr(item, "ndim", 0) > 1:
        return True
    is_rereadable = is_sequence(item) and not isinstance(item, Iterator)
    return is_rereadable and is_sequence(next(iter(item), None))


def _is_number(item: Any) -> bool:
    return isinstance(item, Real | np.ndarray) and not is_missing(item)


def is_missing(item: Any) -> bool:
    """Whether it is None, NaN, or pandas' NA."""
    if isinstance(item, float | np.floating):
        return math.isnan(item)
    return item is None or type(item).__name__ == "NAType"


def _with_integers(table: NDArray[Any]) -> NDArray[Any]:
    """One missing value makes floats of all the integers in a table. This turns them back."""
    if table.dtype.kind != "f" or not np.isnan(table).any():
        return table
    is_whole = (table == np.floor(table)) & (np.abs(table) < np.float64(HUGE))
    mixed = table.astype(object)
    mixed[is_whole] = table[is_whole].astype(np.int64)
    return mixed


def as_batch(given: Any) -> Batch:
    """One board, or several of one length, as a 2-D array."""
    return _stacked(split(given), partial(integers, "a board"), dimensions=1)


def as_matrices(given: Any, width: int | None) -> Batch:
    """One matrix, or several of one shape, as a 3-D array."""
    return _stacked(split(given, matrix=True), partial(matrices, width=width), dimensions=2)


def _stacked(batch: Batch, as_array: Callable[[Any], NDArray[Any]], dimensions: int) -> Batch:
    """The boards as one array. Only if that fails are they taken one by one, to find the cause."""

    def as_one(board: Any) -> NDArray[Any]:
        if isinstance(board, Set) and not batch.is_single:
            raise InputTypeError("a board must be a sequence, not a set")
        array = as_array(board)
        if array.ndim != dimensions:
            error = InputError if array.ndim else InputTypeError
            wanted = "one sequence of columns" if dimensions == 1 else "one matrix"
            found = f"of shape {array.shape}" if array.ndim else "a number"
            raise error(f"a board must be {wanted}, not {found}")
        return array

    if batch.is_single:
        return batch._replace(boards=as_one(batch.boards[0])[None])
    try:
        whole = as_array(batch.boards)
        if whole.ndim == dimensions + 1:
            return batch._replace(boards=whole)
    except REFUSALS:
        pass
    arrays = batch.each(as_one)
    if not arrays:
        return batch._replace(boards=np.empty((0,) * (dimensions + 1), np.int64))
    _require_one_length(batch, [len(array) for array in arrays])
    return batch._replace(boards=as_array(arrays))


def _require_one_length(batch: Batch, lengths: list[int]) -> None:
    """The odd one out may be the first, so each is compared with the commonest length."""
    usual, _ = Counter(lengths).most_common(1)[0]
    for place, length in enumerate(lengths):
        if length != usual:
            raise InputError(
                f"{batch.name(place)} has length {length:,}, but "
                f"{batch.name(lengths.index(usual))} has {usual:,}; a batch's boards must be of "
                "equal length, unless is_solution is given n="
            )
