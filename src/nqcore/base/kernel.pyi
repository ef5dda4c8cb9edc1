from fractions import Fraction
from typing import final

from typing_extensions import disjoint_base

@final
class Signal:
    def stop(self) -> None: ...
    def ask_for_reports(self) -> None: ...
    @property
    def stopped(self) -> bool: ...

@final
class Total:
    def add(self, amount: int) -> None: ...
    @property
    def value(self) -> int: ...

@disjoint_base
class Kernel:
    def run(self, start: int, stop: int, signal: Signal) -> tuple[int, int | Fraction]: ...
