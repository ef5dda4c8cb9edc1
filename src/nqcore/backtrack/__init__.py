"""Searches that place one queen, or one symmetric set of queens, at a time."""
