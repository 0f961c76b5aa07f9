"""How a game of Last stand starts."""

from companion.kit.errors import Refused
from companion.kit.setup import Setup
from companion.zombie_risk.last_stand import opening, rounds, turn
from companion.zombie_risk.last_stand.labs import scale_of
from companion.zombie_risk.last_stand.state import Stand
from companion.zombie_risk.state import War

STEPS = (
    opening.DealHomes, opening.Briefing,
    rounds.StandRound, rounds.Radio, rounds.Dawn,
    turn.Regroup, turn.Supply, turn.StandTurn,
)  # fmt: skip


def fitted(setup: Setup) -> Setup:
    """Only Last stand can be played alone."""
    rules = setup.rules
    if rules.goal == "conquest" and len(setup.players) == 1:
        raise Refused(
            "Conquest is for 2 to 5 players, not 1. To play alone, add a bot or choose Last stand "
            "as the goal."
        )
    return setup


def begin(war: War) -> None:
    war.stand = Stand(needed=scale_of(war).parts[war.rules.difficulty])
    war.push(opening.DealHomes(), opening.Briefing(), rounds.StandRound())
