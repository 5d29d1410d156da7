"""The exceptions that all three packages raise."""


class ParzenError(Exception):
    """The root of every error that this project raises on purpose."""


class InputError(ParzenError, ValueError):
    """An input is impossible, ambiguous or past a limit. The message names the cause and the remedy."""
