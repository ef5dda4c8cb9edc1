"""The package's own exceptions. They tell a caller's mistake from a fault of ours."""


class InputError(ValueError):
    """An argument or a file is wrong, and the message says how."""


class InputTypeError(TypeError):
    """An argument has the wrong type."""


class CheckpointError(InputError):
    """A checkpoint is damaged, incomplete, in use, or not the one that was asked for."""
