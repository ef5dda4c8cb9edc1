"""Plots of the queenon and of the count's growth. They need the ``plot`` extra."""

from nqueens.estimates.plots import Figure as Figure
from nqueens.estimates.plots import growth, heat_map, queenon

__all__ = ["growth", "heat_map", "queenon"]
