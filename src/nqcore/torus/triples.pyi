from typing import Self, final

@final
class Triples:
    def __new__(cls, n: int, largest_first: bool) -> Self: ...
    @property
    def count(self) -> int: ...
