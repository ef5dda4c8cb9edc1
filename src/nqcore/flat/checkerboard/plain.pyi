from collections.abc import Sequence
from typing import Self, final

from nqcore.base.kernel import Kernel

@final
class PlainColourKernel(Kernel):
    def __new__(cls, n: int, allowed: Sequence[int] | None = ...) -> Self: ...
