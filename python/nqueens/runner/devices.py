"""What the runner needs to know of the processors that do the work: CPUs, or GPUs."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING, Literal, NamedTuple

from nqueens.base import machine
from nqueens.version import __version__

if TYPE_CHECKING:
    from nqcore.cuda.card import Model

Name = Literal["cpu", "cuda"]
NAMES = "cpu", "cuda"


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


class Cpus:
    """A worker is a thread, and all of them share the machine's memory."""

    def workers(self, asked: int | None = None) -> int:
        return machine.worker_count(asked)

    def memory_budget(self, workers: int) -> int:
        return machine.memory_budget()

    def maker(self) -> Maker:
        return Maker.here()

    def clock(self) -> float:
        return time.thread_time()


class Gpus:
    """A worker is a card with its own memory, and a thread that waits for it."""

    def workers(self, asked: int | None = None) -> int:
        cards = len(self._models())
        return cards if asked is None else min(machine.worker_count(asked), cards)

    def memory_budget(self, workers: int) -> int:
        return workers * min(model.memory for model in self._models()) // 2

    def maker(self) -> Maker:
        names = sorted({model.name for model in self._models()})
        return Maker(__version__, "cuda", " or ".join(names))

    def clock(self) -> float:
        return time.perf_counter()

    def _models(self) -> list[Model]:
        from nqcore.cuda.card import models  # It loads NumPy.

        return models()
