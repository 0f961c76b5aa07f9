"""The ways in which Shambler says no. Each message names the cause and the cure."""

__all__ = ["NotFound", "NotSaved", "Refused", "Stale"]


class Refused(Exception):
    """Something that a person gave cannot be used. Nothing has changed."""


class Stale(Refused):
    """It answered a revision that the table has left behind."""


class NotFound(Refused):
    """There is no such saved game or file."""


class NotSaved(Exception):
    """The disk would not take or give a game. Nothing has changed, and nothing was shown."""
