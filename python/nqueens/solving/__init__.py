"""Find solutions: one, or all of them in order."""
