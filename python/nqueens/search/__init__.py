"""The textbook search algorithms, in plain Python that is meant to be read.

Call one for its `Result`, or call its ``steps`` method with the same arguments to watch it work.

>>> backtracking(8).steps
876
>>> for step in backtracking.steps(4, max_steps=4):
...     print(step)
1 place (0, 0)
2 reject (1, 0)
3 reject (1, 1)
4 place (1, 2)
"""

from nqueens.search.comparison import Comparison, compare
from nqueens.search.constraints import csp
from nqueens.search.core import Algorithm, Result, Run
from nqueens.search.evolution import genetic
from nqueens.search.local import hill_climbing, min_conflicts, simulated_annealing
from nqueens.search.step import Step
from nqueens.search.systematic import backtracking, breadth_first, depth_first

__all__ = [
    "Algorithm",
    "Comparison",
    "Result",
    "Run",
    "Step",
    "backtracking",
    "breadth_first",
    "compare",
    "csp",
    "depth_first",
    "genetic",
    "hill_climbing",
    "min_conflicts",
    "simulated_annealing",
]
