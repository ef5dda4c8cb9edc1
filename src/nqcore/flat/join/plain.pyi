from typing import Self, final

from nqcore.base.kernel import Kernel

@final
class PlainJoinKernel(Kernel):
    def __new__(cls, n: int, capacity: int) -> Self: ...
