"""Approximate the counts that are out of reach, and study how they grow.

estimate.py takes the mean of random samples, which samplers.py draws and weights.py adds up.
queenon.py finds the limiting density of queens, bounds.py bounds the n-queens constant with it, and
greedy.py is the random process behind the proofs. plots.py draws them.
"""
