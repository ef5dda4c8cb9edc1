"""Plots of the queenon and of the count's growth. They need the ``plot`` extra."""

import io
import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from nqueens import asymptotics, oeis
from nqueens.base.arguments import integer
from nqueens.base.limits import MOST_PLOTTED_SIDE, MOST_PUZZLE_SIDE
from nqueens.base.theory import fitted_log10, limit_log10
from nqueens.counting.square_counts import square_counts
from nqueens.errors import InputError
from nqueens.estimates.estimate import estimate
from nqueens.runner.progress import Callback

try:
    import matplotlib.figure
except ImportError as error:
    raise ImportError("plots need Matplotlib: install nqueens-engine[plot]") from error

__all__ = ["growth", "heat_map", "queenon"]

_MOST_TICKS = 16


class Figure(matplotlib.figure.Figure):
    """One that Jupyter shows, although pyplot does not know of it."""

    def _repr_png_(self) -> bytes:
        self.savefig(png := io.BytesIO(), format="png")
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
    figure = Figure(figsize=(6.4, max(5.2 * min(height / n, 1), 2)), layout="constrained")
    axes = figure.subplots()
    image = axes.imshow(values, vmin=0, cmap="magma")
    step = -(-max(n, height) // _MOST_TICKS)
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
    n = integer("n", n, least=4, most=MOST_PLOTTED_SIDE)
    uses = square_counts(n, workers=workers, progress=progress)
    panels = {
        f"All {uses[0].sum():,} solutions for n = {n}": uses / uses.mean(),
        "The limit: the queenon": asymptotics.queenon(),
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
    terms = oeis.published("A000170") | {n: r.term for n, r in oeis.records("A000170").items()}
    exact = {n: math.log10(term) for n, term in terms.items() if n >= 4}
    results = {n: estimate(n, seconds=seconds, seed=seed) for n in sizes}
    sampled = {n: r for n, r in results.items() if r.log10_error and r.log10_error < math.inf}
    errors = [2 * (result.log10_error or 0) for result in sampled.values()]
    line = range(4, max(*exact, *sampled) + 1)

    figure = Figure(figsize=(8.4, 3.7), layout="constrained")
    whole_count, gap = figure.subplots(1, 2)
    for axes, less in (whole_count, 0), (gap, 1):
        base = {n: less * limit_log10(n) for n in line}
        limit = [limit_log10(n) - base[n] for n in line]
        axes.plot(line, limit, "--", color="gray", label="Simkin's limit, (0.143 n)^n")
        fitted = [fitted_log10(n, torus=False) - base[n] for n in line]
        axes.plot(line, fitted, color="gray", label="fitted formula")
        axes.plot(list(exact), [log - base[n] for n, log in exact.items()], ".", label="published")
        logs = [result.log10 - base[n] for n, result in sampled.items()]
        axes.errorbar(list(sampled), logs, errors, fmt="s", ms=4, label="estimate, two errors")
        axes.set(xscale="log", xlabel="n")
    whole_count.set(ylabel="log10 Q(n)", title="The count")
    gap.set(ylabel="log10 (Q(n) / limit)", title="How far the limit falls short")
    whole_count.legend(frameon=False)
    return figure
