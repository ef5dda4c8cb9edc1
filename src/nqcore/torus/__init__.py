"""Count the torus by orbits of triples."""
