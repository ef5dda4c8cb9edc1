"""The model: puzzles and squares, and how to check, turn and draw a board."""
