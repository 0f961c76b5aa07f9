"""The order of play: each player in turn, and then the horde (Z4)."""

from typing import Any

from companion.kit.chance import mixed
from companion.kit.events import Log
from companion.kit.seats import PlayerName
from companion.kit.state import Step
from companion.zombie_risk.events import TurnBegan
from companion.zombie_risk.last_stand.turn import Regroup, StandTurn, Supply
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.state import TurnState, War
from companion.zombie_risk.steps.deploy import Deploy, OfferTrade
from companion.zombie_risk.steps.full_turn import Attack, EndTurn, Fortify
from companion.zombie_risk.steps.holders import WhoHolds, forget_clean_territories
from companion.zombie_risk.steps.horde_attack import AnyoneEaten, Nightfall
from companion.zombie_risk.steps.horde_turn import Grow, Migrate
from companion.zombie_risk.steps.open_turn import OpenTurn


class Phase(Step[War, None], tag="Phase"):
    name: str

    def play(self, war: War, value: None, log: Log) -> None:
        war.phase = self.name


class Round(Step[War, None], tag="Round"):
    def play(self, war: War, value: None, log: Log) -> None:
        war.round += 1
        war.push(*[Turn(name) for name in war.players], Turn(HORDE), self)


class Turn(Step[War, None], tag="Turn"):
    player: PlayerName

    def play(self, war: War, value: None, log: Log) -> None:
        if self.player != HORDE and self.player not in war.living:
            return
        war.turn, war.this_turn = self.player, TurnState()
        log.append(TurnBegan(self.player, war.round))
        if self.player == HORDE:
            war.zombie_turns += 1
            war.this_turn.lots = mixed(war.chance.seed, "lots", war.round)
            war.push(Phase("horde"), *horde_steps(war))
        else:
            war.turns += 1
            if war.is_horde_level and not war.stand:
                forget_clean_territories(war, but_for=self.player)
            war.push(*turn_steps(war))


def horde_steps(war: War) -> list[Step[War, Any]]:
    if war.is_horde_level:
        have_armies_turned = any(war.territories[name].armies for name in war.to_do.reasons)
        first = [Nightfall()] if have_armies_turned else []
        return [*first, Grow(), AnyoneEaten(), Migrate(), WhoHolds()]
    return [Grow(), Migrate()]


def turn_steps(war: War) -> list[Step[War, Any]]:
    """A player's whole turn, at this level of tracking."""
    if war.is_horde_level and war.stand:
        return [Phase("reinforce"), Regroup(), StandTurn()]
    if war.is_horde_level:
        return [Phase("reinforce"), OpenTurn()]
    reinforce = (Regroup(), Supply()) if war.stand else (OfferTrade(), Deploy())
    return [
        Phase("reinforce"), *reinforce,
        Phase("attack"), Attack(),
        Phase("fortify"), Fortify(), EndTurn(),
    ]  # fmt: skip
