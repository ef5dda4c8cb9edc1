"""The flat board, counted one checkerboard colour at a time."""
