"""Read a solver's subtotals: the first rows' queens, and how many solutions start with them.

read.py      The way in, and the note on how the file was read.
entries.py   Which lines have a subtotal, and which are titles or remarks.
tables.py    The tables of numbers that those lines could be, and their columns' names.
columns.py   The readings of a table: which columns are the prefix, and which the subtotal.
choosing.py  The choice among those readings, by the subtotals that we know to be right.
"""
