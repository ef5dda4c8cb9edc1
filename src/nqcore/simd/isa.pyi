AVAILABLE: tuple[str, ...]
