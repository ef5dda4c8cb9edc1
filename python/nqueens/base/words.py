"""Numbers as messages and reports word them."""


def duration(seconds: float) -> str:
    for unit, size in ("years", 31557600), ("days", 86400), ("hours", 3600), ("minutes", 60):
        if seconds >= 2 * size:
            return f"{seconds / size:,.1f} {unit}"
    return f"{seconds:.3g} seconds"


def plural(count: int, noun: str) -> str:
    ending = "es" if noun.endswith("s") else "s"
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}{ending}"


def percent(part: float, whole: float = 1) -> str:
    """Rounded down, so that only the whole is 100%."""
    return f"{(int(1000 * part // whole) if whole else 1000) / 10}%"


def as_ranges(numbers: list[int]) -> list[str]:
    """Rising numbers in the runs that ``sbatch --array`` takes.

    >>> as_ranges([1, 2, 3, 5, 7, 8])
    ['1-3', '5', '7-8']
    """
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
