"""The package's own exceptions. They tell a caller's mistake from a fault of ours."""


class InputError(ValueError):
    """An argument or a file is wrong, and the message says how."""


class NoSolutionError(InputError):
    """A board has no solution to draw. For the command that is an answer, and not a mistake."""


class InputTypeError(TypeError):
    """An argument has the wrong type."""


class CheckpointError(InputError):
    """A checkpoint is damaged, incomplete, in use, or not the one that was asked for."""
