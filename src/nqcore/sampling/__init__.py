"""Random and numerical methods, for estimates and asymptotics."""
