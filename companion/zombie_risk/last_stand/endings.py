"""How Last stand ends. The whole table wins or loses."""

from companion.kit.words import counted
from companion.zombie_risk.last_stand.labs import scale_of, stand_of
from companion.zombie_risk.last_stand.state import LAST_ROUND
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.rules.endings import win
from companion.zombie_risk.state import War


def _progress(war: War) -> str:
    stand = stand_of(war)
    return f"{stand.found} of the cure's {stand.needed} parts"


def _who_wins(war: War) -> str:
    return "Everyone wins" if len(war.living) > 1 else f"{war.living[0]} wins"


def horde_wins(war: War, why: str) -> None:
    text = f"The horde wins: {why}. You found {_progress(war)}."
    win(war, [HORDE], "The horde wins", text)


def judge_dawn(war: War) -> None:
    """A game that can no longer be won ends at once."""
    stand, rounds_left = stand_of(war), LAST_ROUND - war.round
    if stand.found >= stand.needed:
        text = f"The cure is complete at the dawn after round {war.round}. {_who_wins(war)}."
        win(war, war.living, "The cure is found", text)
    elif not rounds_left:
        horde_wins(war, "time has run out")
    elif stand.found + rounds_left * scale_of(war).labs < stand.needed:
        horde_wins(war, f"the cure is out of reach in {counted(rounds_left, 'round')}")


def judge_early(war: War) -> None:
    """The table wins if its share of the cure is larger than the share of the rounds gone."""
    stand, rounds_gone = stand_of(war), max(0, war.round - 1)
    clock = f"{rounds_gone} of the {LAST_ROUND} rounds"
    if stand.found * LAST_ROUND > rounds_gone * stand.needed:
        text = f"{_who_wins(war)}, ahead of the clock: {_progress(war)} in {clock}."
        win(war, war.living, "Ahead of the clock", text)
    else:
        horde_wins(war, f"the cure is not ahead of the clock, after {clock}")
