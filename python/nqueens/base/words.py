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
