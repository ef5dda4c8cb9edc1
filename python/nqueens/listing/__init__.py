"""List solutions in dictionary order, from any place, and draw them at random."""
