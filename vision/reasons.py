"""Why the tray has not taken a throw yet. Whoever shows a reason puts it into words."""

import enum
from dataclasses import dataclass


class Why(enum.StrEnum):
    """Each says which fields of its `Reason` are filled in."""

    NEXT_SIDE = "next-side"
    """`side` has still to throw."""
    MORE_DICE = "more-dice"
    """`side` must throw `numbers[0]` more."""
    DOUBTFUL_FACE = "doubtful-face"
    """A die of `colour` may show `numbers[0]`."""
    SYMBOL = "symbol"
    """A die of `colour` shows a numeral or a logo."""
    NO_FACE = "no-face"
    IS_THAT_ALL = "is-that-all"
    WHOSE_COLOUR = "whose-colour"
    """The dice of `colour` may be those of `side`, which throws first if they are not."""
    ALREADY_IN = "already-in"
    """The new dice look like those that one side has thrown, and may be for `side`."""
    LOOK_ALIKE = "look-alike"
    """The sides must throw in turn, `side` first."""
    TOO_MANY_FOR_SIDE = "too-many-for-side"
    """`numbers` are how many dice came, and how many `side` may throw."""
    TOO_MANY = "too-many"
    """`numbers` are the most for each side."""
    NO_DICE = "no-dice"
    COUNTED = "counted"
    NOT_SEEN = "not-seen"
    """New dice lie there that were not seen to roll."""
    KNOCKED = "knocked"
    """Old dice are mixed up with a throw, whose faces may be `numbers`."""
    LATE_DIE = "late-die"
    """It came after the verdict, and `side` had room for it. `numbers` are the faces, if read."""
    RESTLESS = "restless"
    DOUBTFUL_PHOTO = "doubtful-photo"


@dataclass(frozen=True)
class Reason:
    why: Why
    side: str = ""
    """A side's name."""
    colour: str = ""
    numbers: tuple[int, ...] = ()
