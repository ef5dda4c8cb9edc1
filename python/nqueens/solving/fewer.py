"""Search for one board with fewer queens than rows."""

from functools import partial
from random import Random

import numpy as np

from nqueens.base.arguments import integer
from nqueens.base.limits import MOST_SIDE_WITH_FEWER
from nqueens.base.threads import call
from nqueens.boards.problem import Problem
from nqueens.boards.squares import Integers
from nqueens.boards.walks import walk_maker
from nqueens.solving.timeouts import TimeCheck

#: The steps that the first walk may take. Each later one has a quarter more.
_FIRST_STEPS = 1 << 10


def find_with_fewer(problem: Problem, rng: Random, check_time: TimeCheck) -> Integers | None:
    """Begin again in a new order, with more patience each time, until a walk finds one or ends."""
    integer("n", problem.n, most=MOST_SIDE_WITH_FEWER)
    make_walk = walk_maker(problem)
    if make_walk is None:
        return None
    steps = _FIRST_STEPS
    while True:
        walk = make_walk(rng.getrandbits(64))
        found = call(partial(walk.take, 1, steps), check_time)
        if len(found):
            return np.asarray(found[0], np.int64)
        if walk.finished:
            return None
        steps += steps // 4
        check_time()
