from typing import Self, final

from nqcore.base.kernel import Kernel

@final
class SymmetricKernel(Kernel):
    def __new__(cls, n: int, quarter: bool, depth: int) -> Self: ...
