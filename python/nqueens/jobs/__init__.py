"""What surrounds a long count, or a job of several: its forecast, its shards, audits and report."""
