AVAILABLE: tuple[str, ...]
HAS_BITALG: bool
