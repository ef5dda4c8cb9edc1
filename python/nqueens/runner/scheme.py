"""What the runner needs to know of a counting method, and how it divides the work."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias

from nqcore import clock
from nqueens.base import machine
from nqueens.base.arguments import brief, integer
from nqueens.errors import InputError, InputTypeError
from nqueens.version import __version__

if TYPE_CHECKING:
    from fractions import Fraction
    from random import Random

    from nqcore.base import Signal

Subtotal: TypeAlias = "int | Fraction"

#: The counts for every number of queens travel as one subtotal, with a digit of this base for each.
#: No digit can carry, since even the rooks' placements on 22 x 22 are fewer than 10^25.
DIGIT = 10**25
#: Bounds the length of a checkpoint, and the runner's lists.
MOST_BLOCKS = 65536
#: The same where units are long. It gives 28 queens blocks of two units.
MOST_LONG_BLOCKS = 131072
#: Blocks that should run in order do so in this many sweeps: enough to sample the whole fairly.
SWEEPS = 89


class Kernel(Protocol):
    """A kernel, for one thread."""

    def run(self, start: int, stop: int, signal: Signal) -> tuple[int, Subtotal]:
        """Count units from ``start`` until ``stop`` or a signal; return (next unit, subtotal)."""


class PythonKernel(ABC):
    """A kernel that takes each unit in Python."""

    @abstractmethod
    def count_unit(self, unit: int, signal: Signal) -> Subtotal: ...

    def run(self, start: int, stop: int, signal: Signal) -> tuple[int, Subtotal]:
        total: Subtotal = 0
        first_round = signal.round
        while start < stop:
            subtotal = self.count_unit(start, signal)
            if signal.stopped:
                break
            start += 1
            total += subtotal
            if signal.round != first_round:
                break
        return start, total


class Maker(NamedTuple):
    """What did some work: the version of nqueens, the instruction set and the processor."""

    version: str
    instruction_set: str
    cpu: str

    @classmethod
    def here(cls) -> Maker:
        return cls(__version__, machine.instruction_set(), machine.cpu_name())

    def fields(self) -> dict[str, str]:
        """As records and reports name them."""
        return {"version": self.version, "kernel": self.instruction_set, "cpu": self.cpu}


class Piece(NamedTuple):
    """Finished work: the units from ``start`` up to ``stop``."""

    start: int
    stop: int
    subtotal: Subtotal
    #: Of processor time.
    seconds: float = 0
    maker: Maker | None = None

    @property
    def span(self) -> range:
        return range(self.start, self.stop)

    @property
    def claim(self) -> tuple[int, int, Subtotal]:
        """What it says of the count, apart from where and how fast it was made."""
        return self.start, self.stop, self.subtotal

    def joined(self, following: Piece) -> Piece:
        subtotal = self.subtotal + following.subtotal
        seconds = self.seconds + following.seconds
        return Piece(self.start, following.stop, subtotal, seconds, self.maker)


def size(spans: Iterable[range | Piece]) -> int:
    """How many units they hold, which may be more than `len` allows."""
    return sum(span.stop - span.start for span in spans)


class Shard(NamedTuple):
    """Part ``number`` of ``parts``, from 1: every ``parts``-th block."""

    number: int = 1
    parts: int = 1

    @classmethod
    def of(cls, pair: object) -> Shard:
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise InputTypeError(f"shard must be a pair such as (3, 16), not {brief(pair)}")
        parts = integer("the number of shards", pair[1], least=1)
        return cls(integer("a shard's number", pair[0], 1, parts), parts)


class Scheme(ABC):
    """A problem as numbered work units. It must pickle, to reach an executor's workers."""

    #: Names the numbering in checkpoints. A unit's subtotal must never change under one name.
    name: str
    units: int
    #: The count is the sum of all subtotals, times one and divided by the other.
    multiplier = 1
    divisor = 1
    #: If it counts every number of queens at once, how many digits of base DIGIT the count has.
    digits: int | None = None
    #: Whether it ends within milliseconds, so that threads would only slow it.
    quick = False
    #: Whether neighbouring blocks share tables, and so should run in order.
    keep_order = False
    #: Whether a unit can be counted only after those before it, and so only by one thread.
    sequential = False
    #: What kind of second count this is, if it is one. Its checkpoint then says so.
    audit: str | None = None
    #: Whether its kernel has loops of its own for each instruction set.
    vectorised = False
    #: Whether its units are few and long, so that blocks should be as short as they can be.
    long_units = False
    #: Whether a forecast samples its units one at a time, and not in runs.
    single_units = False
    #: About how long its kernel takes to pass an empty unit, which is too short to time.
    empty_seconds = 0.0
    #: The bytes that one worker must have, and the most that it can use.
    least_memory = 0
    most_memory = 0

    def __getstate__(self) -> dict[str, object]:
        """Cached properties stay behind, so they may hold what cannot be pickled."""
        cached = {key for key in vars(self) if type(getattr(type(self), key, 0)) is cached_property}
        return {key: value for key, value in vars(self).items() if key not in cached}

    @abstractmethod
    def kernel(self, memory: int) -> Kernel:
        """A new kernel that keeps within so many bytes."""

    @abstractmethod
    def audit_kernel(self, memory: int) -> Kernel:
        """A new kernel for the same units by a different algorithm, for audits."""

    def maker(self) -> Maker:
        """What its kernels' records say of this machine."""
        return Maker.here()

    def terms(self) -> list[Scheme]:
        """The schemes that this one adds up. A forecast samples each of them by itself."""
        return [self]

    def has_vector_loops(self, span: range) -> bool:
        """Whether another instruction set would count all of some units with other loops."""
        return self.vectorised

    def cost(self, span: range) -> float:
        """A guess at some units' time, from their numbers alone. A long unit is about 1."""
        return span.stop - span.start

    def weigh(self, kernel: Kernel, span: range) -> float:
        """A better guess, to steer a forecast's sample. It may be 0 only if the units are empty."""
        return self.cost(span)

    def seconds(self, kernel: Kernel, span: range, rng: Random, signal: Signal) -> float:
        """The processor time that one of its kernels needs for some units, or a fair estimate."""
        began = clock.now()
        kernel.run(span.start, span.stop, signal)
        return clock.now() - began

    @property
    def block(self) -> int:
        """Units in a block: the most that a thread takes at once, or that one record holds."""
        if self.sequential:
            return self.units
        if self.long_units:
            return max(-(-self.units // MOST_LONG_BLOCKS), 1)
        return max(math.isqrt(self.units) // 4, -(-self.units // MOST_BLOCKS), 1)

    def shard_of(self, unit: int, parts: int) -> int:
        """The number of the shard, among so many, that holds a unit."""
        return unit // self.block % parts + 1

    def blocks(self, shard: Shard) -> list[range]:
        """A shard's blocks, in the order to run them."""
        size = self.block
        starts = range((shard.number - 1) * size, self.units, shard.parts * size)
        length = max(len(starts) // SWEEPS, 1) if self.keep_order else 1
        firsts = range(0, len(starts), length)
        # A stride near the golden ratio makes any part of the run a fair sample of the whole, so
        # that the share of the units that is done is also the share of the time.
        stride = max(1, round(0.618 * len(firsts)))
        while math.gcd(stride, len(firsts)) > 1:
            stride += 1
        ordered = (firsts[i * stride % len(firsts)] for i in range(len(firsts)))
        return [
            range(start, min(start + size, self.units))
            for first in ordered
            for start in starts[first : first + length]
        ]

    def total(self, subtotal: Subtotal) -> Any:
        """The count, or the list of one for each number of queens, from the sum of all units."""
        count, rest = divmod(subtotal * self.multiplier, self.divisor)
        if rest:
            raise ArithmeticError("the subtotals do not add up to a whole count, so one is wrong")
        if self.digits is None:
            return int(count)
        return [int(count) // DIGIT**queens % DIGIT for queens in range(self.digits)]

    def default_budget(self, sharers: int = 1) -> int:
        """One share of what this machine allows, but at least one worker's need."""
        return max(machine.memory_budget() // sharers, self.least_memory)

    def share_memory(self, workers: int, budget: int) -> tuple[int, int]:
        """As many of the workers as the budget can feed, and the bytes for each."""
        if budget < self.least_memory:
            raise InputError(
                f"memory must be at least {self.least_memory:,} bytes for this count, "
                f"not {budget:,}"
            )
        workers = min(workers, budget // max(self.least_memory, 1))
        return workers, min(budget // workers, self.most_memory)
