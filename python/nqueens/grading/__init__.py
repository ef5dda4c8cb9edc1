"""Grade what another solver has printed, and our own terms against the published ones."""
