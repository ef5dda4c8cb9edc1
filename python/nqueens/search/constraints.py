"""The board as a constraint satisfaction problem: a variable for each row, its value a column."""

from collections.abc import Generator

from nqueens.base.arguments import flag
from nqueens.base.limits import MOST_CSP_SIDE
from nqueens.search.attacks import Attacks
from nqueens.search.core import Search, algorithm
from nqueens.search.step import Event

#: The columns still possible in each row that has no queen.
Domains = dict[int, list[int]]

#: A queen attacks at most so many squares of another row.
MOST_ATTACKED = 3


def clash(row: int, column: int, other_row: int, other_column: int) -> bool:
    return abs(column - other_column) in (0, abs(row - other_row))


def forward_check(domains: Domains, row: int, column: int) -> Domains:
    """Remove the values that a new queen attacks."""
    return {
        other: [value for value in values if not clash(row, column, other, value)]
        for other, values in domains.items()
    }


def make_arc_consistent(domains: Domains) -> Domains:
    """AC-3: remove each value that leaves some other row with none, until nothing changes."""
    domains = dict(domains)
    queue = list(domains)
    while queue:
        source = queue.pop()
        if len(domains[source]) > MOST_ATTACKED:
            continue  # No queen attacks all of these values, so every other value has support.
        for row, values in domains.items():
            if row == source:
                continue
            supported = [
                value
                for value in values
                if not all(clash(row, value, source, other) for other in domains[source])
            ]
            domains[row] = supported
            if not supported:
                return domains
            if len(supported) < len(values) and row not in queue:
                queue.append(row)
    return domains


def legal_values(domains: Domains, attacks: Attacks) -> dict[int, set[int]]:
    """Those that no queen attacks. Without inference, a domain still holds the others too."""
    return {
        row: {column for column in values if not attacks.on(row, column)}
        for row, values in domains.items()
    }


def values_ruled_out(legal: dict[int, set[int]], row: int, column: int) -> int:
    return sum(
        len(values & {column, column - (other - row), column + (other - row)})
        for other, values in legal.items()
        if other != row
    )


@algorithm(MOST_CSP_SIDE, default_limit=lambda n: min(200_000, 100_000_000 // n**2))
def csp(
    n: int,
    *,
    mrv: bool = True,
    lcv: bool = True,
    forward_checking: bool = True,
    ac3: bool = False,
    max_steps: int | None = None,
) -> Search:
    """Backtracking with the heuristics and the inference of constraint satisfaction.

    A step tries one value, which it will "place" or "reject".

    Args:
        mrv: Take the row with the fewest remaining values next.
        lcv: Try the least constraining value first.
        forward_checking: After each queen, remove the values that she attacks.
        ac3: After each queen, make every pair of rows arc consistent, which does that and more.
        max_steps: Stop after so many steps. The default allows some seconds of work.

    >>> csp(8, lcv=False).steps, csp(8).steps, csp(8, ac3=True).steps
    (75, 39, 14)
    """
    mrv = flag("mrv", mrv)
    lcv = flag("lcv", lcv)
    forward_checking = flag("forward_checking", forward_checking)
    ac3 = flag("ac3", ac3)
    board = [-1] * n
    attacks = Attacks(n)

    def assign(domains: Domains) -> Generator[Event, None, bool]:
        if not domains:
            return True
        legal = legal_values(domains, attacks) if mrv or lcv else {}
        row = min(domains, key=lambda row: len(legal[row])) if mrv else min(domains)
        columns = domains[row]
        if lcv:
            columns = sorted(columns, key=lambda column: values_ruled_out(legal, row, column))
        for column in columns:
            if attacks.on(row, column):
                yield Event("reject", board, (row, column), domains=domains)
                continue
            board[row] = column
            attacks.add(row, column)
            rest = {other: values for other, values in domains.items() if other != row}
            if forward_checking or ac3:
                rest = forward_check(rest, row, column)
            if ac3:
                rest = make_arc_consistent(rest)
            yield Event("place", board, (row, column), domains=rest)
            if all(rest.values()) and (yield from assign(rest)):
                return True
            board[row] = -1
            attacks.remove(row, column)
            yield Event("backtrack", board, (row, column), domains=domains)
        return False

    everything = {row: list(range(n)) for row in range(n)}
    yield Event("start", board, domains=everything)
    solved = yield from assign(everything)
    return "solved" if solved else "none exists"
