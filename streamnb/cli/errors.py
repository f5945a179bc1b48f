"""What a command raises to stop with a message."""


class CommandError(Exception):
    """Shown as `Error: message`, without a traceback."""
