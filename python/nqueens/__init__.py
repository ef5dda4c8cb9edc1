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
    from nqueens.boards.drawing import draw
    from nqueens.boards.puzzle import Puzzle
    from nqueens.boards.symmetry import canonical, orbit
    from nqueens.counting.count import count, counts_by_queens
    from nqueens.counting.forecast import Forecast
    from nqueens.counting.prefix_counts import prefix_counts
    from nqueens.counting.square_counts import square_counts
    from nqueens.enumeration import iter_solutions, solutions
    from nqueens.errors import CheckpointError
    from nqueens.estimation import Estimate, estimate
    from nqueens.formats.dimacs import to_dimacs
    from nqueens.formats.reading.read import read
    from nqueens.jobs.auditing import Audit, audit
    from nqueens.jobs.report import Status, merge, status
    from nqueens.jobs.starting import plan, run_shard
    from nqueens.sampling import sample
    from nqueens.solving.solve import latin_square, solve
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
    "Audit": "jobs.auditing",
    "CheckpointError": "errors",
    "Estimate": "estimation",
    "Forecast": "counting.forecast",
    "Puzzle": "boards.puzzle",
    "Status": "jobs.report",
    "__version__": "version",
    "audit": "jobs.auditing",
    "canonical": "boards.symmetry",
    "conflicts": "boards.checking",
    "count": "counting.count",
    "counts_by_queens": "counting.count",
    "draw": "boards.drawing",
    "estimate": "estimation",
    "is_solution": "boards.checking",
    "iter_solutions": "enumeration",
    "latin_square": "solving.solve",
    "merge": "jobs.report",
    "orbit": "boards.symmetry",
    "plan": "jobs.starting",
    "prefix_counts": "counting.prefix_counts",
    "read": "formats.reading.read",
    "run_shard": "jobs.starting",
    "sample": "sampling",
    "solutions": "enumeration",
    "solve": "solving.solve",
    "square_counts": "counting.square_counts",
    "status": "jobs.report",
    "to_dimacs": "formats.dimacs",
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
