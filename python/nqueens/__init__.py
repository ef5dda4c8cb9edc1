"""Count, list, solve and study the n-queens problem.

A board is a sequence of columns, one for each row, and a square is ``(row, column)``, all from 0.

>>> import nqueens
>>> nqueens.count(8)
92
"""

# Every name loads on first use. So a count never waits for NumPy, and the command can catch Ctrl-C
# before anything slow is imported.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from nqueens import asymptotics, oeis, search
    from nqueens import plot as plot  # Not in __all__, since it needs an extra.
    from nqueens.boards.checking import conflicts, is_solution
    from nqueens.boards.dimacs import to_dimacs
    from nqueens.boards.draw import draw
    from nqueens.boards.puzzle import Puzzle
    from nqueens.boards.symmetry import canonical, orbit
    from nqueens.counting.count import count, counts_by_queens
    from nqueens.counting.prefix_counts import prefix_counts
    from nqueens.counting.square_counts import square_counts
    from nqueens.errors import CheckpointError
    from nqueens.estimates.estimate import Estimate, estimate
    from nqueens.jobs.audit import audit
    from nqueens.jobs.auditor import Audit
    from nqueens.jobs.forecast import Forecast
    from nqueens.jobs.plan import plan
    from nqueens.jobs.shards import run_shard
    from nqueens.jobs.status import Status, merge, status
    from nqueens.listing.sample import sample
    from nqueens.listing.solutions import iter_solutions, solutions
    from nqueens.reading.read import read
    from nqueens.solving.latin_square import latin_square
    from nqueens.solving.solve import solve
    from nqueens.version import __version__ as __version__

__all__ = [
    "Audit",
    "CheckpointError",
    "Estimate",
    "Forecast",
    "Puzzle",
    "Status",
    "asymptotics",
    "audit",
    "canonical",
    "conflicts",
    "count",
    "counts_by_queens",
    "draw",
    "estimate",
    "is_solution",
    "iter_solutions",
    "latin_square",
    "merge",
    "oeis",
    "orbit",
    "plan",
    "prefix_counts",
    "read",
    "run_shard",
    "sample",
    "search",
    "solutions",
    "solve",
    "square_counts",
    "status",
    "to_dimacs",
]

_MODULES = ("asymptotics", "oeis", "plot", "search")
_HOMES = {
    "Audit": "jobs.auditor",
    "CheckpointError": "errors",
    "Estimate": "estimates.estimate",
    "Forecast": "jobs.forecast",
    "Puzzle": "boards.puzzle",
    "Status": "jobs.status",
    "__version__": "version",
    "audit": "jobs.audit",
    "canonical": "boards.symmetry",
    "conflicts": "boards.checking",
    "count": "counting.count",
    "counts_by_queens": "counting.count",
    "draw": "boards.draw",
    "estimate": "estimates.estimate",
    "is_solution": "boards.checking",
    "iter_solutions": "listing.solutions",
    "latin_square": "solving.latin_square",
    "merge": "jobs.status",
    "orbit": "boards.symmetry",
    "plan": "jobs.plan",
    "prefix_counts": "counting.prefix_counts",
    "read": "reading.read",
    "run_shard": "jobs.shards",
    "sample": "listing.sample",
    "solutions": "listing.solutions",
    "solve": "solving.solve",
    "square_counts": "counting.square_counts",
    "status": "jobs.status",
    "to_dimacs": "boards.dimacs",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name in _MODULES:
            return import_module(f"nqueens.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module 'nqueens' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"nqueens.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        from importlib.util import find_spec

        return [*__all__, "__version__", *(["plot"] if find_spec("matplotlib") else [])]
