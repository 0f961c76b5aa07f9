"""The two levels of tracking."""

from typing import Any

from companion.kit.state import Step
from companion.zombie_risk.last_stand.steps.turn import Regroup, StandTurn, Supply
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.rules.holders import (
    follow_eliminations,
    forget_clean_territories,
    still_in,
)
from companion.zombie_risk.state import Level, Steps, Territory, War
from companion.zombie_risk.steps import opening
from companion.zombie_risk.steps.deploy import Deploy, OfferTrade
from companion.zombie_risk.steps.full_turn import Attack, Fortify
from companion.zombie_risk.steps.holders import WhoHolds
from companion.zombie_risk.steps.open_turn import OpenTurn
from companion.zombie_risk.steps.rounds import EndTurn, Phase


class FullLevel(Level, name="full"):
    """Shambler follows every piece, and checks each move."""

    counts_armies = True

    def new_territory(self) -> Territory:
        return Territory()

    def opening(self, war: War, outbreak: Step[War, Any]) -> Steps:
        claims: Steps = [opening.Claim(name) for name in war.players]
        deal = claims if war.rules.deal == "table" else [opening.Deal()]
        return [*deal, outbreak, *map(opening.PlaceArmies, war.players)]

    def begin_turn(self, war: War) -> Steps:
        reinforce = (Regroup(), Supply()) if war.stand else (OfferTrade(), Deploy())
        return [
            Phase("reinforce"), *reinforce,
            Phase("attack"), Attack(),
            Phase("fortify"), Fortify(), EndTurn(),
        ]  # fmt: skip

    def knows_holdings(self, war: War, player: str) -> bool:
        return True


class HordeLevel(Level, name="horde"):
    """Shambler follows every zombie, and asks about armies only when the rules need them."""

    counts_armies = False

    def new_territory(self) -> Territory:
        return Territory.uncounted()

    def opening(self, war: War, outbreak: Step[War, Any]) -> Steps:
        return [opening.ShareOut(), outbreak, opening.ClaimInfected(), opening.StartingArmies()]

    def begin_turn(self, war: War) -> Steps:
        if war.stand:
            return [Phase("reinforce"), Regroup(), StandTurn(), EndTurn()]
        forget_clean_territories(war, but_for=war.turn)
        return [Phase("reinforce"), OpenTurn(), EndTurn()]

    def knows_holdings(self, war: War, player: str) -> bool:
        return war.holders == [player] or player in war.this_turn.cornered

    def review(self, war: War) -> None:
        follow_eliminations(war)
        if war.turn != HORDE:
            war.push(WhoHolds())

    def end_horde_turn(self, war: War) -> None:
        for player in war.holders:
            still_in(war, player)
        for territory in war.territories.values():
            if territory.armies:
                territory.armies, territory.known = 1, False


LEVELS = Level.by_name
