"""What figures are called."""

from companion.kit.language import say
from companion.zombie_plague.state import Who


def figure_name(who: Who) -> str:
    return who if isinstance(who, str) else say("Zombie {number}", number=who)
