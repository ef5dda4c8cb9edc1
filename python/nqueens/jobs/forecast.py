"""Forecast a count's time and memory from a random sample of its work units."""

import math
import random
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from nqueens.base import machine
from nqueens.base.arguments import integer
from nqueens.base.words import duration, plural
from nqueens.errors import InputError
from nqueens.jobs.timing import Timing, time_units
from nqueens.runner.run import Options, share_budget
from nqueens.runner.scheme import Scheme

#: Even the same work takes longer or shorter by about this share, from one moment to the next.
TIMING_ERROR = 0.1
#: A forecast is thin if its error is a larger share of it than this, or if much of the time in it
#: comes from fewer samples than this.
THIN_ERROR = 0.3
THIN_SAMPLES = 10
#: A term of a sum is sampled at length if a first look gives it this share of the time.
_WORTH_SAMPLING = 0.01
_MOST_WORKERS = 2**32


class Forecast(NamedTuple):
    """What a job should take."""

    problem: dict[str, Any]
    core_seconds: float
    #: One standard error of ``core_seconds``.
    error: float
    workers: int
    #: The most bytes that all those workers take for tables and lists.
    memory: int
    units: int
    sampled_units: int
    #: Whether the sample was too small to trust, so that the error itself may be far too low.
    thin: bool
    #: On its workers. No count ends before its longest unit, however many there are.
    seconds: float

    def __str__(self) -> str:
        name = self.problem.get("sequence") or f"n = {self.problem['n']}"
        how = self.problem.get("job") or self.problem["method"]
        doubt = "from too thin a sample to trust" if self.thin else "one standard error"
        return (
            f"forecast for {name}, by {how}, "
            f"from {self.sampled_units:,} of {plural(self.units, 'unit')}\n"
            f"core-hours: {self.core_seconds / 3600:.3g} +- {self.error / 3600:.2g} "
            f"({doubt})\n"
            f"time: {duration(self.seconds)} on {plural(self.workers, 'worker')} like these\n"
            f"memory: at most {self.memory / 1e6:,.0f} MB for their tables and lists"
        )

    def fields(self) -> dict[str, Any]:
        """As JSON values."""
        hours = {"core_hours": self.core_seconds / 3600, "core_hours_error": self.error / 3600}
        keys = "seconds", "workers", "memory", "units", "sampled_units", "thin"
        return self.problem | hours | {key: getattr(self, key) for key in keys}


class _Crew(NamedTuple):
    """The workers of one count, and the bytes for each."""

    workers: int
    memory: int


class _Term(NamedTuple):
    """A scheme that is sampled by itself, and the place of the count that it is a term of."""

    scheme: Scheme
    memory: int
    place: int


def forecast(schemes: Sequence[Scheme], options: Options, seconds: float, seed: int) -> Forecast:
    """For some counts in turn. It samples for about so many seconds."""
    if any(scheme.sequential for scheme in schemes):
        raise InputError("this search ends at its first solution, so its time cannot be forecast")
    cpus = machine.worker_count()
    asked = cpus if options.workers is None else integer("workers", options.workers, least=1)
    crews_here = [_Crew(*share_budget(scheme, options, min(asked, cpus))) for scheme in schemes]
    if asked <= cpus:
        crews = crews_here
    elif options.memory is None:  # They are on other machines, which bring their own memory.
        crews = [crew._replace(workers=min(asked, _MOST_WORKERS)) for crew in crews_here]
    else:
        crews = [_Crew(*share_budget(each, options, min(asked, _MOST_WORKERS))) for each in schemes]

    terms = []
    for place, scheme in enumerate(schemes):
        spare = crews[place].memory - scheme.least_memory
        for term in scheme.terms():
            terms.append(_Term(term, min(term.least_memory + spare, term.most_memory), place))
    threads = min((crew.workers for crew in crews_here), default=1)
    timings = _time_terms(terms, threads, seconds, random.Random(seed))

    total = sum(timing.seconds for timing in timings)
    error = math.sqrt(sum(timing.variance for timing in timings) + (TIMING_ERROR * total) ** 2)
    units = sum(scheme.units for scheme in schemes)
    sampled = sum(timing.sampled_units for timing in timings)
    if sampled > units:  # A unit may be a bundle of a term's units.
        sampled = -(-sampled * units // sum(term.scheme.units for term in terms))
    memories = (
        min(crew.workers, scheme.units) * crew.memory
        for scheme, crew in zip(schemes, crews, strict=True)
    )
    return Forecast(
        problem={},
        core_seconds=total,
        error=error,
        workers=min((crew.workers for crew in crews), default=asked),
        memory=max(memories, default=0),
        units=units,
        sampled_units=sampled,
        thin=error > THIN_ERROR * total or _rests_on_few_samples(timings, total),
        seconds=_elapsed_seconds(terms, timings, crews),
    )


def _time_terms(
    terms: list[_Term], threads: int, seconds: float, rng: random.Random
) -> list[Timing]:
    """A first look at the terms of a sum shows which of them deserve the time."""

    def timing_of(term: _Term, seconds: float) -> Timing:
        return time_units(term.scheme, term.memory, threads, seconds, rng)

    if len(terms) == 1:
        return [timing_of(terms[0], seconds)]
    deadline = time.monotonic() + seconds
    timings = [timing_of(term, 0) for term in terms]
    left = deadline - time.monotonic()
    whole = sum(timing.seconds for timing in timings)
    for index, term in enumerate(terms):
        if left > 0 and timings[index].seconds > _WORTH_SAMPLING * whole:
            timings[index] = timing_of(term, left * timings[index].seconds / whole)
    return timings


def _rests_on_few_samples(timings: list[Timing], total: float) -> bool:
    large = (timing for timing in timings if timing.seconds >= THIN_ERROR * total)
    return any(timing.samples < THIN_SAMPLES for timing in large)


def _elapsed_seconds(terms: list[_Term], timings: list[Timing], crews: list[_Crew]) -> float:
    """Each count's work is shared among its workers, but a unit cannot be shared."""
    work = [0.0] * len(crews)
    longest = [0.0] * len(crews)
    for term, timing in zip(terms, timings, strict=True):
        work[term.place] += timing.seconds
        longest[term.place] = max(longest[term.place], timing.longest)
    return sum(max(work[i] / crew.workers, longest[i]) for i, crew in enumerate(crews))
