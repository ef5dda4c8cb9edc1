"""The fast ways to count a blank flat board, a folder each."""
