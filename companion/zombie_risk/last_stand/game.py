"""How a game of Last stand starts."""

from companion.kit.errors import Refused
from companion.kit.language import say
from companion.kit.setup import Setup
from companion.zombie_risk.last_stand.numbers import DIFFICULTIES, TASKS, by_round
from companion.zombie_risk.last_stand.state import Stand
from companion.zombie_risk.last_stand.steps import opening, radio, rounds, turn
from companion.zombie_risk.state import War

STEPS = (
    opening.DealHomes, opening.Briefing,
    rounds.StandRound, rounds.Warn, rounds.CountHunted, rounds.Nightfall, rounds.Dawn,
    radio.DawnStory, radio.Radio,
    turn.Regroup, turn.Supply, turn.StandTurn,
)  # fmt: skip


def fitted(setup: Setup) -> Setup:
    """Only Last stand can be played alone."""
    if setup.rules.goal == "conquest" and len(setup.players) == 1:
        raise Refused(
            say("Conquest is for 2 to 5 players. To play alone, add a bot or choose Last stand.")
        )
    return setup


def begin(war: War) -> None:
    scenario, players = war.rules.scenario, len(war.players)
    needed, armies = TASKS[scenario][players][DIFFICULTIES.index(war.rules.difficulty)]
    war.stand = Stand(needed=needed, supply=by_round(armies))
    war.push(opening.DealHomes(), opening.Briefing(), rounds.StandRound())
