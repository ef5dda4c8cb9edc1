"""Judge results against what is published. No count depends on this."""
