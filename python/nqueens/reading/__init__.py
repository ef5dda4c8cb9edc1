"""Read boards and subtotals as people write them. Nothing is ever evaluated.

docs/reading.md lists the forms. Where a file could mean two things, the reader either refuses it,
or says which it chose and names the option that would choose the other.

    read.py           The way in. It tells .npy, CSPLib and JSON from other text.
    by_lines.py       Other text: decide its form, and hand its lines to that form's reader.
    text/             Cut any text into lines of tokens, and say what kind each line is.
    lists/            Boards as numbers: lists of columns, pairs and SAT models.
    grids/            Boards drawn with a symbol for each square.
    notations/        Algebraic squares, FEN, CSPLib, JSON objects and .npy.
    unused_lines.py   Skip each line that no reader used, or refuse it as a damaged board.
    no_form.py        Refuse a text that fits none of the forms, and quote its likeliest line.
    subtotals/        A solver's table of prefixes and their counts.
    stated_size.py    Hold the boards to the rows and columns that the options give.
    likely_size.py    What is assumed of a side that the file does not state.
    hints.py          What the user says of a file.
    found_boards.py   What every reader of boards returns.

In the patterns here, a group that repeats possessively is also atomic, as in ``(?>ab)++``. Before
Python 3.11.5, any other group keeps the part of the text that its last, failed try had matched.
"""
