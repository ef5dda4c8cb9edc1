from typing import Self, final

from nqcore.base.kernel import Kernel
from nqcore.torus.triples import Triples

@final
class OrbitsKernel(Kernel):
    def __new__(cls, triples: Triples, depth: int, turns: int) -> Self: ...
