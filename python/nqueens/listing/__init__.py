"""List solutions in dictionary order, from any place, and draw them at random.

Every list is made by a `Listing`, in stream.py. From the top down, the files are these:

- solutions.py and sample.py have the public functions.
- pages.py cuts a list to a start and a limit.
- by_places.py draws boards from a list, and splitting.py says when it should count and not list.
  by_states.py draws those of a large blank board, with no list.
- places.py finds a place in a list, with the counts of sizes.py and the guesses of guessing.py.
- stream.py makes a list, and has images.py make most of a blank board's from its first boards.
- finding.py chooses the search for the others: backtracking.py, exact.py or walking.py.
- classes.py keeps one board of each class, and batches.py has the forms in which boards travel.
"""
