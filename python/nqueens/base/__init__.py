"""What every layer uses: checks on arguments, limits, the machine, threads and files."""
