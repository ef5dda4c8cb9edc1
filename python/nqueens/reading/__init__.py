"""Read boards as people write them. docs/boards.md lists the forms. Nothing is ever evaluated.

In the patterns here, a group that repeats possessively is also atomic, as in ``(?>ab)++``. Before
Python 3.11.5, any other group keeps the part of the text that its last, failed try had matched.
"""
