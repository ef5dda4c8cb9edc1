"""The work units of each method. docs/algorithms.md defines them; checkpoints rely on that.

Kernels are imported when they are used, so that a count loads only its own.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, cast

from nqueens import machine
from nqueens.runner.scheme import Kernel, Scheme

if TYPE_CHECKING:
    from random import Random

    from nqcore.base.kernel import Signal
    from nqcore.flat.join import join
    from nqcore.torus.triples import Triples
    from nqueens.runner.scheme import Subtotal

#: Past this, placing a queen first is as quick as holding longer lists, below n = 28.
MOST_JOIN_MEMORY = 1 << 30
#: From n = 28 more is always quicker, but one pass over longer lists would keep Ctrl-C waiting.
MOST_WIDE_JOIN_MEMORY = 4 << 30


class Known(Scheme):
    """A count that needs no search, such as that of the empty board, as a single unit."""

    name = "formula/1"
    units = 1
    quick = True

    def __init__(self, count: int) -> None:
        self.count = count

    def kernel(self, memory: int) -> Kernel:
        return self

    checker = kernel

    def run(self, start: int, stop: int, signal: Signal) -> tuple[int, Subtotal]:
        return stop, self.count * (stop - start)


class Join(Scheme):
    """Column sets of the half-board join, with subtotals in thirds."""

    name = "join/1"
    divisor = 3

    def __init__(self, n: int) -> None:
        from nqcore.flat.join.column_sets import unit_count

        self.n = n
        self.units = unit_count(n)
        self.quick = n <= 13
        # Up to here the cache holds every strip that neighbouring blocks share.
        self.keep_order = n <= 21
        self._index_memory = 8 << n // 2
        self.least_memory = max(32768, 4 * self._index_memory)
        # A unit's lists grow about sixfold with each two rows.
        useful = max(3 * 6 ** (n // 2) // 2, 2 * self.least_memory)
        self.most_memory = min(useful, MOST_JOIN_MEMORY if n < 28 else MOST_WIDE_JOIN_MEMORY)

    def kernel(self, memory: int) -> Kernel:
        from nqcore.flat.join import join

        memory -= self._index_memory
        cache = memory // 3 if self.keep_order else memory // 6
        return join.JoinKernel(self.n, machine.instruction_set(), cache, memory - cache)

    def checker(self, memory: int) -> Kernel:
        from nqcore.flat.join.recount import RecountKernel

        return RecountKernel(self.n, (memory - self._index_memory) // 32)

    def seconds(self, kernel: Kernel, span: range, rng: Random, signal: Signal) -> float:
        if not self.keep_order:
            return sum(cast("join.JoinKernel", kernel).sample_unit(u, rng, signal)[0] for u in span)
        # In a real count, earlier units would have made the strips.
        kernel.run(span.start, span.stop, signal)
        return super().seconds(kernel, span, rng, signal)


class Backtrack(Scheme):
    """Prefixes of the first rows. ``allowed`` has each row's mask of columns, for a puzzle."""

    name = "backtrack/1"

    def __init__(
        self, n: int, torus: bool, allowed: Sequence[int] | None = None, rows: int | None = None
    ) -> None:
        self.n, self.torus = n, torus
        self.rows = n if rows is None else rows
        self.allowed = list(allowed or [(1 << n) - 1] * n)
        self.mirror = allowed is None and self.rows > 2 and not torus
        # A unit has about eleven rows left: enough nodes to fill the kernel's batches.
        self.depth = min(max(self.rows - 11, 2), 7, self.rows - 1)
        self.units = n**self.depth
        self.quick = n <= 11
        if self.mirror:
            self.multiplier = 2
            self.units = self.units // n * ((n + 1) // 2)
        elif allowed is None and torus:
            # Each column shift of a solution is another, so the first queen is fixed.
            self.allowed[0], self.multiplier = 1, n
            self.depth = min(self.depth + 1, self.rows - 1)
            self.units = n ** (self.depth - 1)

    def kernel(self, memory: int) -> Kernel:
        from nqcore.backtrack import backtrack

        return backtrack.BacktrackKernel(
            self.allowed, self.torus, self.rows, self.depth, self.mirror
        )

    def checker(self, memory: int) -> Kernel:
        from nqueens.counting.schemes.recount import BacktrackChecker

        return BacktrackChecker(self)


class Orbits(Scheme):
    """An orbit of triples and the next queens, on the torus. Subtotals are fractions."""

    name = "orbits/1"

    def __init__(self, n: int, unique: bool | str) -> None:
        self.n = n
        self.turns = {False: 0, "shifts": 1, True: 8}[unique]
        self.depth = 1 if n < 23 else 2 if n < 29 else 3 if n < 31 else 4
        self._triples: Triples | None = None
        self.units = self.triples().count * n**self.depth
        self.quick = n <= 17
        self.least_memory = self.most_memory = 6 * n**4
        # Classes are stabilisers over the group's order, n^2 * turns.
        self.multiplier, self.divisor = (1, 6 * self.turns) if unique else (n * n, 6)

    def __getstate__(self) -> dict[str, object]:
        return {**self.__dict__, "_triples": None}

    def triples(self) -> Triples:
        from nqcore.torus.triples import Triples

        self._triples = self._triples or Triples(self.n)
        return self._triples

    def kernel(self, memory: int) -> Kernel:
        from nqcore.torus import orbits

        return orbits.OrbitsKernel(self.triples(), self.depth, self.turns)

    def checker(self, memory: int) -> Kernel:
        from nqueens.counting.schemes.recount import OrbitsChecker

        return OrbitsChecker(self)


class Symmetric(Scheme):
    """The innermost pairs, or fours, of a board that a turn leaves unchanged."""

    def __init__(self, n: int, quarter: bool) -> None:
        half = n // 2
        self.name = "quarter-turn/1" if quarter else "half-turn/1"
        self.n, self.quarter = n, quarter
        self.sets = half // 2 if quarter else half
        self.depth = min(max(self.sets - (6 if quarter else 7), 1), 5)
        self.units = half * (half if quarter else 2 * half) ** (self.depth - 1)
        self.multiplier = 2**self.sets if quarter else 2
        self.quick = self.sets <= 7

    def kernel(self, memory: int) -> Kernel:
        from nqcore.backtrack import symmetric

        return symmetric.SymmetricKernel(self.n, self.quarter, self.depth)

    def checker(self, memory: int) -> Kernel:
        from nqueens.counting.schemes.recount import SymmetricChecker

        return SymmetricChecker(self)


class Sum(Scheme):
    """A weighted sum of counts, over a divisor. Their units follow one another."""

    def __init__(self, terms: Sequence[tuple[int, Scheme]], divisor: int) -> None:
        self.parts = [part for _, part in terms]
        common = math.lcm(*(part.divisor for part in self.parts))
        self.weights = [weight * part.multiplier * common // part.divisor for weight, part in terms]
        self.divisor = divisor * common
        self.name = "+".join(part.name for part in self.parts)
        self.units = sum(part.units for part in self.parts)
        self.quick = all(part.quick for part in self.parts)
        self.keep_order = any(part.keep_order for part in self.parts)
        self.least_memory = sum(part.least_memory for part in self.parts)
        self.most_memory = sum(part.most_memory for part in self.parts)

    def kernel(self, memory: int) -> Kernel:
        return _SumCounter(self, [part.kernel(memory) for part in self.parts])

    def checker(self, memory: int) -> Kernel:
        return _SumCounter(self, [part.checker(memory) for part in self.parts])

    def seconds(self, kernel: Kernel, span: range, rng: Random, signal: Signal) -> float:
        counters = cast(_SumCounter, kernel).counters
        return sum(
            self.parts[index].seconds(counters[index], units, rng, signal)
            for index, units in self.cut(span)
        )

    def cut(self, span: range) -> Iterator[tuple[int, range]]:
        """Each part that the span meets, and the span's units as that part numbers them."""
        first = 0
        for index, part in enumerate(self.parts):
            if units := range(max(span.start - first, 0), min(span.stop - first, part.units)):
                yield index, units
            first += part.units


class _SumCounter:
    def __init__(self, scheme: Sum, counters: list[Kernel]) -> None:
        self._scheme, self.counters = scheme, counters

    def run(self, start: int, stop: int, signal: Signal) -> tuple[int, Subtotal]:
        total: Subtotal = 0
        for index, units in self._scheme.cut(range(start, stop)):
            end, subtotal = self.counters[index].run(units.start, units.stop, signal)
            start += end - units.start
            total += self._scheme.weights[index] * subtotal
            if end < units.stop:
                break
        return start, total
