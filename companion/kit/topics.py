"""The ideas of a game, each explained once for both "Teach us" and the help page."""

from msgspec import Struct

from companion.kit.events import Unspoken

__all__ = ["Topic"]


class Topic(Struct, frozen=True):
    id: str
    title: str
    text: str
    """The idea in two or three sentences, which is all that "Teach us" shows."""
    more: str = ""
    """The rest of the rule, for the help page."""
    terms: tuple[str, ...] = ()
    """Words on the play screen that lead to it."""


class Lesson(Unspoken, frozen=True, tag="Lesson", omit_defaults=True):
    """A topic is explained, before the scene that it stands in."""

    topic: str
    last: bool = False
    """It is about the next question, so it follows all of the scenes."""
