"""How a forecast samples a scheme whose units are branches of a search tree.

Most such units are empty, and one of the others may take years. So a quick probe says roughly how
large each is, and a long one is timed along one random path, as in Knuth's estimate of a tree: at
each of the first few levels, one child stands for all its siblings.
"""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING, cast

from nqcore import clock
from nqcore.base import Kernel as NativeKernel
from nqcore.base import Signal
from nqueens.runner.scheme import Kernel, Scheme

if TYPE_CHECKING:
    from random import Random

#: A branch that takes longer than this is dropped, and one a level deeper is timed instead.
LONGEST_SECONDS = 0.012
#: After a branch that takes less than this share of that, the next is tried a level higher.
SHORT_SHARE = 0.04
#: A probe counts the nodes of so many levels, along so many paths.
PROBED_LEVELS = 2
PROBES = 4

#: With this signal a kernel goes down to a branch, but does not search it.
_STOPPED = Signal()
_STOPPED.stop()


class _Alarm(threading.local):
    """A signal that stops by itself. Short samples share one, since starting a timer is slow."""

    _signal = _STOPPED
    #: Whether the last signal that it gave had all its time still to run.
    was_new = False

    def signal(self) -> Signal:
        self.was_new = self._signal.stopped
        if self.was_new:
            self._signal = Signal()
            threading.Timer(LONGEST_SECONDS, self._signal.stop).start()
        return self._signal


_alarm = _Alarm()


class SearchScheme(Scheme):
    """Its kernel follows a random path when it is asked for a `sample`."""

    #: A scheme whose units are too short to time alone turns this off, and is timed in runs.
    single_units = True
    #: The levels at which the next sample takes only one child. Any number gives a fair sample.
    _levels = 0

    def weigh(self, kernel: Kernel, span: range) -> float:
        if not self.single_units:
            return super().weigh(kernel, span)
        native = cast(NativeKernel, kernel)
        nodes = 0.0
        for unit in span:
            for seed in range(unit, unit + PROBES):
                _, found, _ = native.sample(unit, PROBED_LEVELS, seed, _STOPPED)
                if not found:
                    break  # The unit is empty.
                nodes += found
        return nodes

    def seconds(self, kernel: Kernel, span: range, rng: Random, signal: Signal) -> float:
        if not self.single_units:
            return super().seconds(kernel, span, rng, signal)
        native = cast(NativeKernel, kernel)
        return sum(self._unit_seconds(native, unit, rng.getrandbits(64), signal) for unit in span)

    def _unit_seconds(self, kernel: NativeKernel, unit: int, seed: int, signal: Signal) -> float:
        """Time a branch on one random path, going deeper until one ends before the alarm."""
        levels = self._levels
        is_deepest = False
        while not signal.stopped:
            limit = signal if is_deepest else _alarm.signal()
            began = clock.now()
            weight, _, is_deepest = kernel.sample(unit, levels, seed, limit)
            ended = clock.now()
            if not limit.stopped:
                # The call and the way down to the branch are timed alone too, and taken off.
                kernel.sample(unit, levels, seed, _STOPPED)
                overhead = clock.now() - ended
                seconds = max(ended - began - overhead, 0)
                is_short = seconds < SHORT_SHARE * LONGEST_SECONDS
                self._levels = max(levels - 1, 0) if is_short else levels
                return weight * seconds
            if _alarm.was_new:
                levels += 1
        return 0
