"""The order of play: each player in turn, and then the horde (Z4)."""

from typing import Any

from companion.kit.events import Log
from companion.kit.game import Step
from companion.kit.prompts import Value
from companion.zombie_risk.deploy import Deploy, OfferTrade
from companion.zombie_risk.events import TurnBegan
from companion.zombie_risk.full_turn import Attack, EndTurn, Fortify
from companion.zombie_risk.horde_turn import Grow, Migrate
from companion.zombie_risk.light_turn import JustThrow, Muster, WrapUp
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.reports import Census
from companion.zombie_risk.state import Doings, War


class Phase(Step[Any, Any], tag="Phase"):
    name: str

    def play(self, war: War, value: Value, log: Log) -> None:
        war.phase = self.name


class Round(Step[Any, Any], tag="Round"):
    def play(self, war: War, value: Value, log: Log) -> None:
        war.round += 1
        war.push(*[Turn(name) for name in war.players], Turn(HORDE), self)


class Turn(Step[Any, Any], tag="Turn"):
    player: str

    def play(self, war: War, value: Value, log: Log) -> None:
        if self.player != HORDE and war.humans[self.player].out:
            return
        war.turn, war.doings = self.player, Doings()
        log.append(TurnBegan(self.player, war.round))
        if self.player == HORDE:
            war.push(Phase("horde"), *[Census()] * war.is_light, Grow(), Migrate())
            return
        war.turns += 1
        if war.is_light:
            war.push(
                Phase("reinforce"), Muster(),
                Phase("attack"), JustThrow(),
                Phase("fortify"), WrapUp(),
            )  # fmt: skip
        else:
            war.push(
                Phase("reinforce"), OfferTrade(), Deploy(),
                Phase("attack"), Attack(),
                Phase("fortify"), Fortify(), EndTurn(),
            )  # fmt: skip
