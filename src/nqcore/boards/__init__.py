"""Loops over whole boards and texts."""
