from random import Random
from typing import Self, final

from nqcore.base import Kernel, Signal

def unit_count(n: int) -> int: ...

@final
class JoinKernel(Kernel):
    def __new__(cls, n: int, isa: str, cache: int, scratch: int) -> Self: ...
    def sample_unit(self, number: int, rng: Random, signal: Signal) -> tuple[float, int]: ...

@final
class PlainJoinKernel(Kernel):
    def __new__(cls, n: int, capacity: int) -> Self: ...
