"""Complete a board that has constraints."""
