"""Boards in files: read them, write them, and state them for a SAT solver."""
