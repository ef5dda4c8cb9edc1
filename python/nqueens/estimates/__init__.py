"""Approximate the counts that are out of reach."""
