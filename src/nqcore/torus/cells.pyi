from typing import Self, final

from nqcore.torus.tree import TreeKernel

@final
class CellsKernel(TreeKernel):
    def __new__(cls, n: int, tables: list[tuple[bytes, int]], isa: str, memory: int) -> Self: ...
