"""Measure the products B * W of a board's states, for the bounds in listing/by_states.py.

python bench/products.py prove 17 18 19             # a bound, from a count of every state
python bench/products.py survey 24 28 --seconds 30  # how those of random states are spread
"""

import argparse
import math
import random
import time

from nqcore.base import AVAILABLE, Signal
from nqcore.checkerboard import CheckerboardKernel, States, StateSampler, memory_range
from nqueens.base.theory import fitted_log10
from nqueens.listing.by_states import BOUNDS


def prove(n: int) -> str:
    kernel = CheckerboardKernel(n, AVAILABLE[0], memory_range(n)[1])
    kernel.watch_products()
    signal = Signal()
    for unit in range(States(n).units):
        kernel.run(unit, unit + 1, signal)
    return f"no product passes {kernel.product_bound}"


def survey(n: int, seconds: float) -> str:
    odd_lines = n // 2
    even_lines = n - odd_lines
    odd_queens = range(odd_lines + 1)
    states = [(math.comb(odd_lines, k) * math.comb(even_lines, k + n % 2)) ** 2 for k in odd_queens]
    mean = 10 ** fitted_log10(n, torus=False) / sum(states)

    sampler = StateSampler(n, 1)
    rng = random.Random(n)

    def pattern(lines: int, queens: int) -> int:
        return sum(1 << line for line in rng.sample(range(lines), queens))

    products = []
    deadline = time.process_time() + seconds
    while time.process_time() < deadline:
        [k] = rng.choices(odd_queens, states)
        rows = pattern(odd_lines, k), pattern(even_lines, k + n % 2)
        columns = pattern(odd_lines, k), pattern(even_lines, k + n % 2)
        products.append(sampler.product(*rows, *columns))

    shares = []
    for means in 4, 8, 16, 32:
        above = sum(product for product in products if product > means * mean)
        shares.append(f"{means} means {above / sum(products):.2g}")
    return (
        f"{len(products):,} states; the mean is {mean:.4g}, the largest {max(products) / mean:.1f} "
        f"means, and the bound {BOUNDS[n] / mean:.0f}; share of solutions above {', '.join(shares)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("how", choices=["prove", "survey"])
    parser.add_argument("sides", type=int, nargs="+")
    parser.add_argument("--seconds", type=float, default=10, help="for each side's survey")
    arguments = parser.parse_args()
    for n in arguments.sides:
        found = prove(n) if arguments.how == "prove" else survey(n, arguments.seconds)
        print(f"n = {n}: {found}", flush=True)


if __name__ == "__main__":
    main()
