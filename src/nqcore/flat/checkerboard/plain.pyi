from collections.abc import Sequence
from typing import Self, final

from nqcore.base.kernel import Kernel, Signal
from nqcore.flat.checkerboard.states import States

def entry(states: States, colour: int, patterns: Sequence[int], signal: Signal) -> int: ...

@final
class PlainColourKernel(Kernel):
    def __new__(cls, n: int, allowed: Sequence[int] | None = ...) -> Self: ...
