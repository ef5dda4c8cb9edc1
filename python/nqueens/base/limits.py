"""The largest inputs that the public functions take. docs/reference.md lists them for users.

The reader's limits on a file's size are in base/text.py and reading/.
"""

#: The widest boards that the counting and listing kernels' words hold: blank ones, those that a
#: turn leaves unchanged, and those with fewer than n queens.
MOST_COUNTED_SIDE = 32
MOST_SYMMETRIC_SIDE = 64
MOST_SIDE_WITH_FEWER = 128
#: One word holds a colour's diagonals and the columns, as the count of any number of queens needs.
MOST_SIDE_WITH_ALL = 22
#: The torus's vector kernel: a blank board, where the next side would take millions of core-hours,
#: and a puzzle, whose rows are words.
MOST_TORUS_SIDE = 37
MOST_COVERED_SIDE = 63
#: Up to this side, backtracking's quick nodes beat the exact search's smaller tree on a puzzle.
MOST_BACKTRACKED_PUZZLE = 18
#: The count of squares that plain backtracking tries keeps its lines in 64 bits.
MOST_TRIED_SIDE = 64

#: A sample of a torus or a puzzle counts it and many of its parts, and cannot be resumed. At these
#: limits that takes about a day of one core. The second is for the puzzle's own count.
MOST_SAMPLED_TORUS = 29
MOST_SAMPLED_CORE_HOURS = 10

#: By default Python refuses to turn a number of more than 4,300 digits into text, or back. So that
#: is the largest side, or number of queens, that a checkpoint can hold.
MOST_RECORDED = 10**4300 - 1

#: Kernels number a puzzle's rows and columns in 32 bits.
MOST_PUZZLE_SIDE = 2**31 - 1
#: NumPy cannot shape even an empty array of wider boards.
MOST_ARRAY_SIDE = 2**60 - 1
#: The exact search lists every free square of the open rows and columns.
MOST_OPEN_ROWS = 3000

#: A drawing looks at every square.
MOST_DRAWN_SIDE = 500
MOST_DRAWN_BOARDS = 5000
MOST_DRAWN_SQUARES = 1_000_000
#: The clauses grow as n^3: about 13 million, and 200 MB, at this side.
MOST_DIMACS_SIDE = 200
#: The plot of the queenon counts the solutions on every square, which here takes core-hours.
MOST_PLOTTED_SIDE = 22

#: An estimate's logarithm must fit in a float.
MOST_ESTIMATED_SIDE = 10**300
#: More samples than this would never end.
MOST_SAMPLES = 10**15
#: The cells on a side of the queenon's grid.
LEAST_GRID = 4
MOST_GRID = 2**17
MOST_GREEDY_SIDE = 100_000

#: The textbook searches. Those whose steps cost more have lower limits.
MOST_SEARCHED_SIDE = 100_000
MOST_GENETIC_SIDE = 10_000
MOST_CLIMBED_SIDE = 2000
MOST_CSP_SIDE = 300
#: The most queens in a whole population, which bounds memory and the time for a generation.
MOST_POPULATION_QUEENS = 2_000_000
#: The seeds that a comparison tries: on the smallest boards, hours of work.
MOST_TRIALS = 10_000_000
#: A page that plays a search.
MOST_PLAYED_SIDE = 100
