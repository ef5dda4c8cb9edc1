"""Schemes that are no method of their own, and the plain search that audits most schemes.

docs/algorithms.md defines every scheme's units, and checkpoints rely on that.
"""
