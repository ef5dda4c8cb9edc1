"""Finished work on disk: the format, the open file, and the adding up of its records."""
