"""Counts that are sums of others, such as a flat board's classes under rotation and reflection."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from nqcore.base import Signal
from nqueens.runner.scheme import Kernel, PythonKernel, Scheme, Subtotal
from nqueens.runner.spans import subtotal_of


def classes_scheme(plain: Scheme, half: Scheme, quarter: Scheme) -> Scheme:
    """Burnside's lemma. No reflection fixes a solution, and the two quarter turns fix the same."""
    if plain.long_units:
        most_bundles = plain.units // 8 + 1
        half = BundledScheme(half, most_bundles)
        quarter = BundledScheme(quarter, most_bundles)
    return SumScheme([(1, plain), (1, half), (2, quarter)], divisor=8)


class BundledScheme(Scheme):
    """Another scheme's units, in at most so many bundles. Left as they are, its many short units
    would make the blocks of a sum too large for the long ones."""

    def __init__(self, part: Scheme, most: int) -> None:
        self.part = part
        self.size = -(-part.units // most)
        self.name = f"{part.name}*{self.size}"
        self.units = -(-part.units // self.size)
        self.multiplier = part.multiplier
        self.divisor = part.divisor
        self.quick = part.quick
        self.keep_order = part.keep_order
        self.vectorised = part.vectorised
        self.least_memory = part.least_memory
        self.most_memory = part.most_memory

    def kernel(self, memory: int) -> Kernel:
        return _BundledKernel(self, self.part.kernel(memory))

    def audit_kernel(self, memory: int) -> Kernel:
        return _BundledKernel(self, self.part.audit_kernel(memory))

    def terms(self) -> list[Scheme]:
        return self.part.terms()


class _BundledKernel(PythonKernel):
    def __init__(self, scheme: BundledScheme, kernel: Kernel) -> None:
        self._units = range(scheme.part.units)
        self._size = scheme.size
        self._kernel = kernel

    def count_unit(self, unit: int, signal: Signal) -> Subtotal:
        bundle = self._units[unit * self._size : (unit + 1) * self._size]
        return subtotal_of(self._kernel, bundle, signal)


class SumScheme(Scheme):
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
        self.vectorised = any(part.vectorised for part in self.parts)
        self.long_units = any(part.long_units for part in self.parts)
        self.least_memory = sum(part.least_memory for part in self.parts)
        self.most_memory = sum(part.most_memory for part in self.parts)

    def kernel(self, memory: int) -> Kernel:
        return _SumKernel(self, [part.kernel(share) for part, share in self._shares(memory)])

    def audit_kernel(self, memory: int) -> Kernel:
        return _SumKernel(self, [part.audit_kernel(share) for part, share in self._shares(memory)])

    def _shares(self, memory: int) -> Iterator[tuple[Scheme, int]]:
        """Each part gets the least that it needs, and the same fraction of what else it can use."""
        spare = memory - self.least_memory
        wanted = max(self.most_memory - self.least_memory, 1)
        for part in self.parts:
            yield part, part.least_memory + spare * (part.most_memory - part.least_memory) // wanted

    def has_vector_loops(self, span: range) -> bool:
        return all(self.parts[index].has_vector_loops(units) for index, units in self.cut(span))

    def cost(self, span: range) -> float:
        return sum(self.parts[index].cost(units) for index, units in self.cut(span))

    def terms(self) -> list[Scheme]:
        return [term for part in self.parts for term in part.terms()]

    def cut(self, span: range) -> Iterator[tuple[int, range]]:
        """Each part that the span meets, and the span's units as that part numbers them."""
        first = 0
        for index, part in enumerate(self.parts):
            units = range(max(span.start - first, 0), min(span.stop - first, part.units))
            if units:
                yield index, units
            first += part.units


class _SumKernel:
    def __init__(self, scheme: SumScheme, kernels: list[Kernel]) -> None:
        self._scheme = scheme
        self.kernels = kernels

    def run(self, start: int, stop: int, signal: Signal) -> tuple[int, Subtotal]:
        total: Subtotal = 0
        for index, units in self._scheme.cut(range(start, stop)):
            end, subtotal = self.kernels[index].run(units.start, units.stop, signal)
            start += end - units.start
            total += self._scheme.weights[index] * subtotal
            if end < units.stop:
                break
        return start, total
