"""Boards that are drawn, with one symbol for each square. assemble.py lists the steps."""
