"""Count flat boards by joining top halves with bottom halves."""
