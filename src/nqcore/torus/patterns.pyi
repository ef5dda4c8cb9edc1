from typing import Self, final

from nqcore.torus.tree import TreeKernel
from nqcore.torus.triples import Triples

@final
class PatternsKernel(TreeKernel):
    def __new__(cls, triples: Triples, turns: int, isa: str, memory: int) -> Self: ...

@final
class OrbitsKernel(TreeKernel):
    def __new__(cls, triples: Triples, turns: int, isa: str, memory: int, depth: int) -> Self: ...
