from collections.abc import Sequence
from typing import Self, final

from typing_extensions import disjoint_base

from nqcore.base.kernel import Kernel

@disjoint_base
class TreeKernel(Kernel):
    units: int

@final
class CoverKernel(TreeKernel):
    def __new__(cls, allowed: Sequence[int], isa: str, memory: int) -> Self: ...
