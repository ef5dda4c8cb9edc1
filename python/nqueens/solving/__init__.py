"""Find one solution."""
