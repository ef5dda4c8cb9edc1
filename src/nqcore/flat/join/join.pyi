from random import Random

from nqcore.kernel import Kernel, Signal

class Join(Kernel):
    def __init__(self, n: int, isa: str, shelf: int, room: int) -> None: ...
    def sample_unit(self, number: int, chance: Random, signal: Signal) -> tuple[float, int]: ...
