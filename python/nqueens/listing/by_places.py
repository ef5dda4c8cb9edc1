"""Draw solutions exactly uniformly: draw places in the list, and find the boards there."""

import time
from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nqueens.boards.problem import Problem
from nqueens.boards.squares import Columns
from nqueens.errors import NoSolutionError
from nqueens.listing.batches import Boards
from nqueens.listing.places import Cursor
from nqueens.listing.splitting import Splitter, Trial
from nqueens.listing.stream import Listing
from nqueens.runner.progress import Callback

#: Draws that are made, sorted and looked up together. This bounds the wait for Ctrl-C.
_CHUNK = 1 << 20


def fill_by_places(boards: Columns, listing: Listing, rng: Random, report: Callback) -> None:
    """Draw a solution for each row of ``boards``, and report how many have been found."""
    problem = listing.problem
    found = 0
    cursor = Cursor(listing, lambda _: report(found, len(boards)))
    total = cursor.sizes.of(cursor.whole)
    if not total:
        raise NoSolutionError("this board has no solution to draw")

    # One random number names both a place among the first boards, and an image of the board there.
    images_each = _images_each(problem)
    for start in range(0, len(boards), _CHUNK):
        chunk = boards[start : start + _CHUNK]
        drawn = [rng.randrange(total) for _ in range(len(chunk))]
        numbers = np.array(drawn, np.int64 if total < 2**63 else object)
        places = numbers // images_each
        images = (numbers % images_each).astype(boards.dtype)
        for rows, batch in _boards_at(places, cursor, listing):
            chunk[rows] = _images_of(batch.astype(boards.dtype), images[rows, None], problem)
            found += len(rows)
            report(found, len(boards))


def _images_each(problem: Problem) -> int:
    """A blank board's solutions are its first boards, with their shifts or their mirror images."""
    if problem.puzzle or problem.n < 2:
        return 1
    return problem.n if problem.torus else 2


def _images_of(boards: Columns, images: Columns, problem: Problem) -> Columns:
    """Each board's image of that number. Number 0 is the board itself."""
    if problem.torus:
        return (boards + images) % problem.n
    return np.where(images, problem.n - 1 - boards, boards)


def _boards_at(
    places: NDArray[Any], cursor: Cursor, listing: Listing
) -> Iterator[tuple[NDArray[np.intp], Boards]]:
    """Some of the places' indices, and the boards at those places, until all are found.

    A part that has places is listed, until its pace shows that splitting it would be quicker.
    """
    order = np.argsort(places)
    places = places[order]
    done = 0

    def places_before(place: int) -> int:
        return int(np.searchsorted(places, place))

    splitter = Splitter(cursor.sizes)
    cursor.rewind()
    for part in cursor:
        size = cursor.sizes.of(part)
        done_after_part = places_before(cursor.passed + size)
        batches = listing.batches(part)
        listed = 0
        began = time.perf_counter()
        while done < done_after_part:
            batch = next(batches)
            batch_start = cursor.passed + listed
            in_batch = slice(done, max(done, places_before(batch_start + len(batch))))
            yield order[in_batch], batch[(places[in_batch] - batch_start).astype(np.intp)]
            done = in_batch.stop
            listed += len(batch)
            if done < done_after_part:
                trial = Trial(listed, time.perf_counter() - began)
                last = int(places[done_after_part - 1]) - cursor.passed
                if splitter.should_split(part, done_after_part - done, last, trial):
                    break

        if done == len(places):
            return
        if done < done_after_part:
            cursor.split(part)
        else:
            cursor.passed += size
    raise ArithmeticError("the parts of the board have fewer solutions than the whole")
