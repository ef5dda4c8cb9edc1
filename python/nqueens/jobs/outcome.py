"""What a finished job comes to: its total, and any reason to doubt it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from nqueens.jobs.job import Total
from nqueens.runner.scheme import Subtotal


class Mismatch(NamedTuple):
    """Units, from ``start`` up to ``stop``, whose subtotal came out differently the second time."""

    file: str
    start: int
    stop: int
    subtotal: Subtotal
    recomputed: Subtotal

    def __str__(self) -> str:
        return (
            f"MISMATCH in {self.file}, units {self.start} to {self.stop - 1}: "
            f"recorded {self.subtotal}, recomputed {self.recomputed}"
        )

    def fields(self) -> dict[str, Any]:
        """As JSON values."""
        subtotals = {"subtotal": str(self.subtotal), "recomputed": str(self.recomputed)}
        return self._asdict() | subtotals


class Outcome(NamedTuple):
    problem: dict[str, Any]
    #: None until the job is complete, or if its subtotals cannot be added up.
    total: Any
    #: The checks that the total passed, why it cannot be right, and why it might not be.
    passed: Sequence[str] = ()
    faults: Sequence[str] = ()
    warnings: Sequence[str] = ()
    #: The records that an audit has found wrong.
    mismatches: Sequence[Mismatch] = ()

    @property
    def is_wrong(self) -> bool:
        return bool(self.faults or self.mismatches)

    def doubts(self) -> Iterator[str]:
        for mismatch in self.mismatches:
            yield str(mismatch)
        for fault in self.faults:
            yield f"WRONG: {fault}; `nqueens audit` can find the record"
        for warning in self.warnings:
            yield f"warning: {warning}"

    def trusted_total(self) -> Any:
        """The total, for a caller who gets nothing else. Raises ArithmeticError if it is wrong."""
        if self.is_wrong:
            raise ArithmeticError("; ".join([*map(str, self.mismatches), *self.faults]))
        for warning in self.warnings:
            import logging

            logging.getLogger("nqueens").warning("nqueens: warning: %s", warning)
        return self.total

    def fields(self) -> dict[str, Any]:
        """As JSON values. Counts are text, since they may be too large for a JSON reader."""
        is_one_number = "job" not in self.problem and self.problem.get("queens") != "all"
        fields = {**self.problem, "count" if is_one_number else "counts": _as_text(self.total)}
        if self.faults:
            fields["faults"] = self.faults
        if self.warnings:
            fields["warnings"] = self.warnings
        return fields


def _as_text(total: Any) -> Any:
    if isinstance(total, dict):
        return {key: _as_text(each) for key, each in total.items()}
    if isinstance(total, list):
        return [str(each) for each in total]
    return None if total is None else str(total)


def total_as_lines(total: Total) -> str:
    """A count alone, a row of squares on each line, or each count after its index."""
    if isinstance(total, int):
        return str(total)
    lines = []
    for key, value in total.items() if isinstance(total, dict) else enumerate(total):
        numbers = value if isinstance(value, list) else [key, value]
        lines.append(" ".join(map(str, numbers)))
    return "\n".join(lines)
