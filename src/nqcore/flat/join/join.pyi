from random import Random
from typing import Self, final

from nqcore.base.kernel import Kernel, Signal

@final
class JoinKernel(Kernel):
    def __new__(cls, n: int, isa: str, cache: int, scratch: int) -> Self: ...
    def sample_unit(self, number: int, rng: Random, signal: Signal) -> tuple[float, int]: ...
