"""Boards in a notation or a file format that has rules of its own, with one file for each."""
