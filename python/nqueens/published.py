"""The shipped table of what others have published. No count depends on it.

Its terms are the OEIS's (https://oeis.org, CC BY-SA 4.0).
"""

import json
from functools import cache
from typing import Any, NamedTuple


class Record(NamedTuple):
    """A term that has been announced, but is not in the OEIS."""

    term: int
    #: Who computed it, and when: one entry for each independent computation.
    computed_by: tuple[str, ...]


@cache
def table() -> Any:
    """All of it: terms, records, and the times of other programs."""
    from importlib import resources  # It is slow to load, and a count has no need of it.

    return json.loads(resources.files("nqueens").joinpath("published.json").read_bytes())


def terms_of(sequence: str) -> dict[int, int]:
    """Those that the OEIS lists, by index."""
    return dict(enumerate(table()["terms"][sequence], start=table()["offsets"][sequence]))


def records_of(sequence: str) -> dict[int, Record]:
    """The later terms that we have from their authors, by index."""
    found = table()["records"].get(sequence, [])
    return {each["index"]: Record(each["term"], tuple(each["computed_by"])) for each in found}
