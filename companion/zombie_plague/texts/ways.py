"""A figure's way across the board, as steps to follow."""

from itertools import groupby

from companion.kit.language import phrase, say
from companion.zombie_plague.rules.squares import BACK, FORWARD, LEFT, PUSHED


@phrase("plague.steps")
def steps(strides: str) -> str:
    """Such as "3 forward, turn left", for what `strides_of` gives."""
    parts = []
    for stride, run in groupby(strides):
        count = len(list(run))
        if stride == FORWARD:
            parts.append(say("{count} forward", count=count))
        elif stride == BACK:
            parts.append(say("{count} back", count=count))
        elif stride == PUSHED:
            parts.append(say("pushed"))
        elif count == 2:
            parts.append(say("turn round"))
        else:
            parts += [say("turn left") if stride == LEFT else say("turn right")] * count
    return ", ".join(parts)
