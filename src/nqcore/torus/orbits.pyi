from nqcore.kernel import Kernel
from nqcore.triples import Triples

class Orbits(Kernel):
    def __init__(self, triples: Triples, depth: int, turns: int) -> None: ...
