"""Draw where the queens of solutions stand, and how the count grows. `nqueens.plot` has these."""

import io
import math
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from nqueens import oeis
from nqueens.base.arguments import integer
from nqueens.base.limits import MOST_PLOTTED_SIDE, MOST_PUZZLE_SIDE
from nqueens.base.theory import fitted_log10, limit_log10
from nqueens.counting.square_counts import square_counts
from nqueens.errors import InputError
from nqueens.estimates.estimate import Estimate, estimate
from nqueens.estimates.queenon import queenon as limiting_density
from nqueens.runner.progress import Callback

try:
    import matplotlib.figure
    from matplotlib.axes import Axes
except ImportError as error:
    raise ImportError("plots need Matplotlib: install nqueens-engine[plot]") from error

_MOST_TICKS = 16
#: In inches: a heat map's width, the height of a square one, and the least height of a few rows.
_MAP_WIDTH = 6.4
_MAP_HEIGHT = 5.2
_LEAST_MAP_HEIGHT = 2
#: From this side on, every board has solutions.
_LEAST_SIDE = 4


class Figure(matplotlib.figure.Figure):
    """One that Jupyter shows, although pyplot does not know of it."""

    def _repr_png_(self) -> bytes:
        png = io.BytesIO()
        self.savefig(png, format="png")
        return png.getvalue()


def heat_map(counts: ArrayLike, *, rows: Sequence[int] | None = None, base: int = 0) -> Figure:
    """Draw what `nqueens.square_counts` gave. ``rows`` names its rows, if they are not all.

    >>> len(heat_map(square_counts(8)).axes)
    2
    """
    try:
        values = np.asarray(counts, float)
    except (ValueError, OverflowError):
        raise InputError("a heat map needs rows of equal length, of numbers below 10^308") from None
    base = integer("base", base, -MOST_PUZZLE_SIDE, MOST_PUZZLE_SIDE)
    if values.ndim != 2 or not values.size:
        raise InputError(f"a heat map needs rows of counts, not an array of shape {values.shape}")
    height, n = values.shape
    names = range(base, height + base) if rows is None else rows
    if len(names) != height:
        raise InputError(f"rows must name all {height} rows of the counts, not {len(names)}")

    inches_high = max(_MAP_HEIGHT * min(height / n, 1), _LEAST_MAP_HEIGHT)
    figure = Figure(figsize=(_MAP_WIDTH, inches_high), layout="constrained")
    axes = figure.subplots()
    image = axes.imshow(values, vmin=0, cmap="magma")
    step = math.ceil(max(n, height) / _MOST_TICKS)
    axes.set_xticks(range(0, n, step), map(str, range(base, n + base, step)))
    axes.set_yticks(range(0, height, step), map(str, names[::step]))
    axes.set(xlabel="column", ylabel="row", title="Solutions with a queen on each square")
    figure.colorbar(image, ax=axes)
    return figure


def queenon(
    n: int = 14, *, workers: int | None = None, progress: bool | Callback = False
) -> Figure:
    """The limiting density, beside the exact share of the n x n solutions that use each square.

    ``workers`` and ``progress`` are as in `nqueens.square_counts`.

    >>> len(queenon(8).axes)
    3
    """
    n = integer("n", n, least=_LEAST_SIDE, most=MOST_PLOTTED_SIDE)
    uses = square_counts(n, workers=workers, progress=progress)
    panels = {
        f"All {uses[0].sum():,} solutions for n = {n}": uses / uses.mean(),
        "The limit: the queenon": limiting_density(),
    }
    figure = Figure(figsize=(8.4, 3.9), layout="constrained")
    top = max(density.max() for density in panels.values())
    for axes, (title, density) in zip(figure.subplots(1, 2), panels.items(), strict=True):
        image = axes.imshow(density, vmin=0, vmax=top, cmap="magma")
        axes.set(title=title, xticks=[], yticks=[])
    figure.colorbar(image, ax=figure.axes, label="n times the share that use the square")
    return figure


def growth(
    sizes: Iterable[int] = (32, 40, 50, 64, 100, 200), *, seconds: float = 2, seed: int = 0
) -> Figure:
    """The published counts, estimates at these sizes, Simkin's limit and the fitted formula.

    Each estimate takes so many seconds. One that claims no error is left out.

    >>> len(growth([30], seconds=0.1).axes)
    2
    """
    published = _published_logs()
    estimates = {n: estimate(n, seconds=seconds, seed=seed) for n in sizes}
    sampled = {n: result for n, result in estimates.items() if _claims_an_error(result)}

    figure = Figure(figsize=(8.4, 3.7), layout="constrained")
    whole_count, gap = figure.subplots(1, 2)
    _draw_growth(whole_count, published, sampled, baseline=lambda n: 0)
    whole_count.set(ylabel="log10 Q(n)", title="The count")
    whole_count.legend(frameon=False)
    _draw_growth(gap, published, sampled, baseline=limit_log10)
    gap.set(ylabel="log10 (Q(n) / limit)", title="How far the limit falls short")
    return figure


def _published_logs() -> dict[int, float]:
    records = {n: record.term for n, record in oeis.records("A000170").items()}
    terms = oeis.published("A000170") | records
    return {n: math.log10(term) for n, term in terms.items() if n >= _LEAST_SIDE}


def _claims_an_error(result: Estimate) -> bool:
    return result.log10_error is not None and 0 < result.log10_error < math.inf


def _draw_growth(
    axes: Axes,
    published: dict[int, float],
    sampled: dict[int, Estimate],
    baseline: Callable[[int], float],
) -> None:
    """Draw each logarithm of the count, less the baseline at its n."""
    sides = range(_LEAST_SIDE, max(*published, *sampled) + 1)
    limit = [limit_log10(n) - baseline(n) for n in sides]
    axes.plot(sides, limit, "--", color="gray", label="Simkin's limit, (0.143 n)^n")
    fitted = [fitted_log10(n, torus=False) - baseline(n) for n in sides]
    axes.plot(sides, fitted, color="gray", label="fitted formula")
    exact = [log10 - baseline(n) for n, log10 in published.items()]
    axes.plot(list(published), exact, ".", label="published")
    estimated = [result.log10 - baseline(n) for n, result in sampled.items()]
    errors = [2 * (result.log10_error or 0) for result in sampled.values()]
    axes.errorbar(list(sampled), estimated, errors, fmt="s", ms=4, label="estimate, two errors")
    axes.set(xscale="log", xlabel="n")
