"""Boards as numbers: lists of columns, pairs of a row and a column, and SAT models.

from_lines.py is the way in. It takes the lists out of the lines, and meaning.py decides what they
are.
"""
