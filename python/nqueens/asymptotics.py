"""How the count grows: the n-queens constant, the queenon, and the random greedy process.

Simkin proved that Q(n) = ((1 ± o(1)) n e^-alpha)^n. docs/estimating.md gives the equations that
are solved here, and says what the bounds do and do not prove.
"""

from nqueens.estimates.bounds import constant_bounds
from nqueens.estimates.greedy import random_greedy
from nqueens.estimates.queenon import queenon

__all__ = ["constant_bounds", "queenon", "random_greedy"]
