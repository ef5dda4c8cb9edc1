"""Find one solution: by formula, by local search, or by exact search."""
