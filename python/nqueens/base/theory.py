"""What is known of the number of solutions without counting. docs/estimating.md has the sources."""

import math

#: The middle of ``asymptotics.constant_bounds(16384)``.
ALPHA = 1.94400102
#: Fitted factors. The first is for the published terms at n = 20, 24 and 27, and the second for
#: those at 29 and 31. To fit one again, divide the newest terms by its formula without it.
_FLAT_FACTOR = 2.53
_TORUS_FACTOR = 0.235


def has_torus_solution(n: int) -> bool:
    """Pólya's condition."""
    return n == 0 or math.gcd(n, 6) == 1


def limit_log10(n: int) -> float:
    """Simkin's formula for the flat board, without its o(1). It is too low at every known size."""
    return n * (math.log(n) - ALPHA) / math.log(10)


def fitted_log10(n: int, torus: bool) -> float:
    """A formula that has the proved limit and fits the known terms, for n from 1."""
    factorial = math.lgamma(n + 1)
    if torus:
        log = math.log(_TORUS_FACTOR) + (3 - 2 * n) * math.log(n) + 3 * factorial
    else:
        log = math.log(_FLAT_FACTOR) + factorial + (1 - ALPHA) * n
    return log / math.log(10)
