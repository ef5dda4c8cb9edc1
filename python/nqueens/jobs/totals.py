"""A total, and the doubts about it, as the commands print them."""

from collections.abc import Iterator
from typing import Any

#: A count; one for each number of queens; or a job's terms by index, or its squares by row.
Total = int | list[int] | dict[int, int] | dict[int, list[int]]


def total_as_text(total: Total) -> str:
    if isinstance(total, int):
        return str(total)
    items = total.items() if isinstance(total, dict) else enumerate(total)
    rows = (value if isinstance(value, list) else (key, value) for key, value in items)
    return "\n".join(" ".join(map(str, row)) for row in rows)


def total_as_fields(problem: dict[str, Any], total: Total | None) -> dict[str, Any]:
    """Numbers are written as text, since they may be too large for a JSON reader."""

    def written(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: written(each) for key, each in value.items()}
        return list(map(str, value)) if isinstance(value, list) else str(value)

    is_one = "job" not in problem and problem.get("queens") != "all"
    return {"count" if is_one else "counts": None if total is None else written(total)}


def doubts_in_words(faults: list[str], warnings: list[str]) -> Iterator[str]:
    yield from (f"WRONG: {fault}; `nqueens audit` can find the record" for fault in faults)
    yield from (f"warning: {warning}" for warning in warnings)
