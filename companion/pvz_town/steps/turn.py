"""The order of a turn."""

from companion.kit.events import Log
from companion.kit.orders import NewScene
from companion.kit.state import Step
from companion.pvz.factions import ZOMBIES, enemy_of
from companion.pvz.steps.unit_cards import ShamblerPlaysCards
from companion.pvz_town.events import TurnBegan
from companion.pvz_town.state import Town, Turn
from companion.pvz_town.steps.collect import Collect
from companion.pvz_town.steps.counting import CountTerritories, CountWagons
from companion.pvz_town.steps.deploy import Deploy
from companion.pvz_town.steps.invasion import ChooseInvasion
from companion.pvz_town.steps.light import ThrowFreely
from companion.pvz_town.steps.maneuver import Maneuver


class BeginTurn(Step[Town, None], tag="BeginTurn"):
    faction: str
    opens_round: bool = True

    def play(self, state: Town, value: None, log: Log) -> None:
        faction = self.faction
        state.now, state.turn = Turn(faction), state.player_of(faction)
        state.round += self.opens_round
        state.phase = "deploy"
        state.push(BeginTurn(enemy_of(faction), not self.opens_round))
        if state.has_left(faction):
            return
        state.turns += not state.shamblers_turn
        state.zombie_turns += faction == ZOMBIES
        log += [NewScene()] * state.shamblers_turn
        state.note(log, faction, TurnBegan(faction, state.round))
        state.push(
            *([] if state.is_tracked else [CountTerritories(), CountWagons()]),
            Deploy(),
            ShamblerPlaysCards(faction),
            BeginPhase("invade"),
            ChooseInvasion() if state.is_tracked else ThrowFreely(),
            BeginPhase("collect"),
            Collect(),
            BeginPhase("maneuver"),
            Maneuver(),
        )
        state.end_if_won(log)


class BeginPhase(Step[Town, None], tag="BeginPhase"):
    phase: str

    def play(self, state: Town, value: None, log: Log) -> None:
        state.phase = self.phase
