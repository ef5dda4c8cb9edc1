"""What the readers assume of a board's side, where a file does not state it."""

import numpy as np

from nqueens.boards.squares import Integers

#: The smallest board with a solution, but for the trivial ones. Fewer numbers than this are more
#: likely a label, a pair or a total than a board.
LEAST_SIDE = 4


def usual_size(sizes: Integers | list[int]) -> int:
    """The commonest size, and the largest of those that tie. It is 0 if there is none."""
    values, counts = np.unique(sizes, return_counts=True)
    if not len(values):
        return 0
    return int(values[counts == counts.max()][-1])
