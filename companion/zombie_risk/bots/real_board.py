"""A stand-in for the real board where Shambler does not track it.

Bots play their turns on it, as a fully tracked game that Shambler never sees, and tell Shambler
only what a table would. In the horde's turn they answer from it truthfully and move its pieces
as Shambler says.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from companion.kit.answers import random_throw
from companion.kit.combat import MOST_UNITS
from companion.kit.events import Log
from companion.kit.game import Game
from companion.kit.prompts import DONE, Allocate, Notice, Prompt, Roll, Value
from companion.kit.setup import Setup
from companion.kit.state import Step
from companion.zombie_risk.bots.answers import Bots
from companion.zombie_risk.events import Overrun
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.state import Territory, War
from companion.zombie_risk.steps.endings import Review
from companion.zombie_risk.steps.fights import Purge
from companion.zombie_risk.steps.rounds import Turn
from companion.zombie_risk.steps.spread import WILD, ShowHand


class Pause(Step[War, None]):
    """Stops the real board at the end of a turn."""

    def ask(self, war: War) -> Prompt:
        return PAUSE


PAUSE = Notice(text="The turn is over.", actor=HORDE)


def sayable(counts: dict[str, int]) -> dict[str, int]:
    """Bots in a stalled game heap up more pieces than any box holds, or any prompt takes."""
    return {key: min(count, MOST_UNITS) for key, count in counts.items()}


class RealBoard(ABC):
    def __init__(self, game: Game[War], setup: Setup, bots: Bots) -> None:
        self._game, self._bots = game, bots
        self.real = game.begin(replace(setup, rules=replace(setup.rules, tracking="full")))
        self.real.stack[0] = Pause()
        self._war = self.real
        """The game as Shambler has it."""
        self._fell: list[str] = []
        self._shown: dict[str, Value] = {}
        self._script: Iterator[Value] = iter(())
        self._turns = 0
        for _ in self._real_steps():
            pass

    @abstractmethod
    def _turn(self) -> Iterator[Value]:
        """The answers that a table gives Shambler while one player takes a turn."""

    def _from_script(self) -> Value:
        if self._turns != self._war.turns:
            self.real.round = self._war.round
            self.real.stack = [Pause()]
            self.real.push(Review(), Turn(self._war.turn))
            self._turns, self._script = self._war.turns, self._turn()
        return next(self._script)

    def _follow(self) -> None:
        """Move the real pieces as Shambler says."""
        state = self._war
        for name, territory in state.territories.items():
            if territory.known:
                owner = self.real.territories[name].owner if territory.armies else None
                self.real.territories[name] = Territory(owner, territory.armies, territory.zombies)
            else:
                self.real.territories[name].zombies = territory.zombies
        self.real.stand = state.stand
        self.real.fallen = list(dict.fromkeys([*self.real.fallen, *state.fallen]))
        self.real.plundered = [*state.plundered]
        for name, human in self.real.humans.items():
            if not human.out and state.can_fall(name) and not self.real.held_by(name):
                human.out = human.turned = True
        if len(self.real.living) == 1 and self.real.alone_since is None:
            self.real.alone_since = state.round

    def _defend(self, step: Step[War, Any], prompt: Roll) -> Value:
        """A throw in the horde's turn."""
        if isinstance(step, Purge):
            owner = self.real.territories[step.target].owner
            if not self._bots.fights_on(self.real, replace(step, attacker=owner)):
                return DONE
        return random_throw(prompt, self._bots.rng)

    def _real_steps(self) -> Iterator[tuple[Step[War, Any], Value]]:
        """Each answer of the bots on the real board, just before it is played there."""
        log: Log = []
        prompt = self._game.settle(self.real, log)
        while True:
            self._bots.observe(self.real, log)
            self._fell += [event.territory for event in log if isinstance(event, Overrun)]
            if prompt is None or isinstance(self.real.stack[-1], Pause):
                return
            value = self._bots.answer(self.real, prompt)
            if isinstance(step := self.real.stack[-1], ShowHand):
                self._shown[step.player] = value
            yield step, value
            log = []
            prompt = self._game.play(self.real, prompt, value, log)

    def _unreported(self) -> list[str]:
        """The player whose turn it is comes last, as saying so ends that turn."""
        out = [name for name in self._war.living if self.real.humans[name].out]
        return sorted(out, key=lambda name: name == self._war.turn)

    def _hand_of(self, player: str, prompt: Prompt) -> Value:
        if player in self._shown:
            shown = self._shown.pop(player)
        else:
            shown = self._bots.deck.discard(player, self._bots.deck.hand(self.real, player))
            self.real.humans[player].cards = 0
        if isinstance(prompt, Allocate):
            return {option.id: shown[option.id] for option in prompt.options if option.id in shown}
        return shown if isinstance(shown, int) else shown.get(WILD, 0)
