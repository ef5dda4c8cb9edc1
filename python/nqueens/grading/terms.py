"""Compute the terms of a sequence, and set each beside the published one."""

import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from nqueens import oeis
from nqueens.errors import InputError
from nqueens.jobs.finish import finish_in_turn
from nqueens.jobs.outcome import Outcome
from nqueens.published import records_of, table, terms_of
from nqueens.runner.run import Options


class Term(NamedTuple):
    sequence: str
    place: int
    published: int | None
    seconds: float
    #: Of the job for this one term.
    outcome: Outcome

    @property
    def computed(self) -> int | None:
        """None if a checkpoint's records do not add up to any term."""
        return None if self.outcome.total is None else int(self.outcome.total[self.place])

    @property
    def differs(self) -> bool:
        return self.published not in (None, self.computed)

    @property
    def is_wrong(self) -> bool:
        return self.differs or self.outcome.is_wrong

    def doubts(self) -> Iterator[str]:
        name = f"{self.sequence}({self.place})"
        if self.differs and self.computed is not None:
            yield f"MISMATCH: {name} is {self.published}, not {self.computed}"
        for doubt in self.outcome.doubts():
            yield f"nqueens: {name}: {doubt}"

    def fields(self) -> dict[str, Any]:
        """As JSON values."""
        return {
            "index": self.place,
            "computed": None if self.computed is None else str(self.computed),
            "published": None if self.published is None else str(self.published),
            "seconds": self.seconds,
        }


def graded_terms(sequence: str, indices: range, options: Options) -> Iterator[Term]:
    """The terms of these indices, as one job."""
    known = terms_of(sequence)
    known.update((index, record.term) for index, record in records_of(sequence).items())
    began = time.perf_counter()
    for index, outcome in finish_in_turn(oeis.job_of(sequence, indices), options):
        yield Term(sequence, index, known.get(index), time.perf_counter() - began, outcome)
        began = time.perf_counter()


def terms_in_time(
    sequence: str, indices: range, seconds: float, options: Options, tell: Callable[[str], None]
) -> Iterator[Term]:
    """As many as time and limits allow, but at least the first. ``tell`` hears why they end."""
    deadline = time.monotonic() + seconds

    def stop_if_late(done: int, total: int) -> None:
        if index > indices[0] and done < total and time.monotonic() > deadline:
            raise TimeoutError

    watched = options._replace(progress=stop_if_late)
    for index in indices:
        try:
            stop_if_late(0, 1)
            yield from graded_terms(sequence, range(index, index + 1), watched)
        except TimeoutError:
            tell(
                f"{sequence} stops before {index}, which was not done in the {seconds:g} s "
                "allowed; give more --seconds, or --to"
            )
            return
        except InputError as error:
            if index == indices[0] or index in terms_of(sequence):
                raise
            tell(f"{sequence} stops before {index}: {error}")
            return


def every_sequence(seconds: float, options: Options) -> Iterator[tuple[str, list[Term]]]:
    """Each sequence, with as many of its published terms as its share of the time allows."""
    deadline = time.monotonic() + seconds
    sequences = oeis.sequences()
    for done, sequence in enumerate(sequences):
        share = (deadline - time.monotonic()) / (len(sequences) - done)
        known = terms_of(sequence)
        indices = range(min(known), max(known) + 1)
        yield sequence, list(terms_in_time(sequence, indices, share, options, lambda _: None))


def caution_past_table(sequence: str) -> str:
    """For a user who has computed a term that our table lacks."""
    more = table()["longer"].get(sequence, "the entry may have more")
    return (
        f"our table of {sequence} ends at {max(terms_of(sequence))}, but {more}; "
        f"see https://oeis.org/{sequence} before you call a term new"
    )
