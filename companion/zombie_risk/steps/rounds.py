"""The order of play: each player in turn, and then the horde (Z4)."""

from companion.kit.chance import mixed
from companion.kit.events import Log
from companion.kit.orders import NewScene, task
from companion.kit.seats import PlayerName
from companion.kit.state import Step
from companion.zombie_risk.events import CardsEarned, TurnBegan
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.rules import hands
from companion.zombie_risk.state import TurnState, War
from companion.zombie_risk.steps.endings import AskIfSafe, Review, WhoIsOut
from companion.zombie_risk.steps.horde_turn import horde_steps
from companion.zombie_risk.steps.spread import Infection
from companion.zombie_risk.texts import stored

DIFFERENT_LOTS = 100_000
"""Few enough to give nothing of the seed away."""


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
            war.this_turn.lots = mixed(war.chance.seed, "lots", war.round) % DIFFERENT_LOTS
            war.push(Phase("horde"), *horde_steps())
        else:
            war.turns += 1
            war.push(*war.level.begin_turn(war))


class EndTurn(Step[War, None], tag="EndTurn"):
    """A victory comes before the cards (Z19), and those before the infection (Z3)."""

    def play(self, war: War, value: None, log: Log) -> None:
        war.push(WhoIsOut(), AskIfSafe(), DrawCards(), Review())


class DrawCards(Step[War, None], tag="DrawCards"):
    def play(self, war: War, value: None, log: Log) -> None:
        if war.player_is_out:
            return
        turn = war.this_turn
        if war.plays(war.turn) == "bot":
            log.append(NewScene())
        if cards := turn.conquered + turn.last_zombie:
            log.append(CardsEarned(war.turn, turn.conquered, turn.last_zombie))
            hands.draw(war, war.turn, cards, log)
        if turn.may_have_conquered and not turn.conquered:
            log.append(task(stored.card_if_conquered(war.turn)))
        war.push(Infection())
