from typing import Self, final

@final
class Triples:
    def __new__(cls, n: int) -> Self: ...
    @property
    def count(self) -> int: ...
