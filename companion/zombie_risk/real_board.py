"""A stand-in for the real board under light tracking.

Bots play their turns on it, as a fully tracked game that Shambler never sees, and tell Shambler
only what a table would. In the horde's turn they answer from it truthfully and move its pieces
as Shambler says.
"""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from companion.kit.answers import random_throw
from companion.kit.combat import MOST_UNITS
from companion.kit.events import Log
from companion.kit.game import Game, Step
from companion.kit.prompts import DONE, Choice, Notice, Number, Prompt, Roll, Value
from companion.kit.setup import Setup
from companion.zombie_risk.battle import Battle
from companion.zombie_risk.battles import Purge, Reclaim
from companion.zombie_risk.bots import Bots
from companion.zombie_risk.cards import BioAttack, ShowSet, ValueSet
from companion.zombie_risk.endings import Review, is_clean, safe_continents
from companion.zombie_risk.events import Overrun, WildsShown
from companion.zombie_risk.horde import lure_of
from companion.zombie_risk.horde_turn import Hunt, March, Pounce
from companion.zombie_risk.light_turn import (
    CLEARED,
    END_ATTACKS,
    PURGE,
    RECLAIM,
    JustThrow,
    Muster,
)
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.reports import (
    OUT,
    WON,
    ZONE_OVERRUN,
    Census,
    LastToFall,
)
from companion.zombie_risk.rounds import Turn
from companion.zombie_risk.spread import WILD, ShowHand
from companion.zombie_risk.state import War, Zone


class Pause(Step[War, None]):
    """Stops the real board at the end of a turn."""

    def ask(self, war: War) -> Prompt:
        return PAUSE


PAUSE = Notice(text="The turn is over.", actor=HORDE)


def _sayable(counts: dict[str, int]) -> dict[str, int]:
    """Bots in a stalled game heap up more pieces than any box holds, or any prompt takes."""
    return {key: min(count, MOST_UNITS) for key, count in counts.items()}


class RealBoard:
    def __init__(self, game: Game[War], setup: Setup, bots: Bots) -> None:
        self._game, self._bots = game, bots
        self.real = game.begin(replace(setup, rules=replace(setup.rules, tracking="full")))
        self.real.stack[0] = Pause()
        self._light = self.real
        self._fell: list[str] = []
        self._shown: dict[str, Value] = {}
        self._script: Iterator[Value] = iter(())
        self._turns = 0
        self._following = False
        for _ in self._real_steps():
            pass

    def observe(self, state: War, events: Log) -> None:
        """Move the real pieces as Shambler says, in the horde's turn."""
        self._light = state
        if not self._following:
            return
        for name, zone in state.zones.items():
            if zone.known:
                owner = self.real.zones[name].owner if zone.armies else None
                self.real.zones[name] = Zone(owner, zone.armies, zone.zombies)
        for event in events:
            if isinstance(event, WildsShown):
                for name, zone in self.real.zones.items():
                    zone.zombies += event.zombies * (
                        zone.is_infected and not state.zones[name].known
                    )
        self.real.fallen = list(dict.fromkeys([*self.real.fallen, *state.fallen]))
        self.real.plundered = [*state.plundered]
        for name, human in self.real.humans.items():
            if not human.out and not self.real.held_by(name):
                human.out = human.turned = True
        if len(self.real.living) == 1 and self.real.alone_since is None:
            self.real.alone_since = state.round

    def answer(self, state: War, prompt: Prompt) -> Value:
        step, real = state.stack[-1], self.real
        self._following = state.phase == "horde"
        match step:
            case Census():
                return self._overrun()
            case LastToFall(_, zones):
                return next((name for name in reversed(self._fell) if name in zones), zones[-1])
            case ShowHand(player):
                return self._hand_of(player, prompt)
            case Hunt() | March():
                assert isinstance(prompt, Choice)
                return max(prompt.options, key=lambda option: lure_of(real.zones[option.id])).id
            case Pounce(_, target):
                zone = real.zones[target]
                return _sayable({"armies": zone.armies, "zombies": zone.zombies})
        if isinstance(prompt, Notice):
            return None
        if state.phase == "horde":
            return self._in_horde_turn(step, prompt)
        if self._turns != state.turns:
            self._turns, self._script = state.turns, self._turn()
        return next(self._script)

    def _in_horde_turn(self, step: Step[War, Any], prompt: Prompt) -> Value:
        if out := self._unreported():
            return OUT + out[0]
        if winner := self._winner():
            return WON + winner
        if not isinstance(prompt, Roll):
            return DONE
        if isinstance(step, Purge):
            owner = self.real.zones[step.target].owner
            if not self._bots.fights_on(self.real, replace(step, attacker=owner)):
                return DONE
        return random_throw(prompt, self._bots.rng)

    def _turn(self) -> Iterator[Value]:
        """The answers that a table gives Shambler while one player takes a turn."""
        real = self.real
        real.round = self._light.round
        real.stack = [Pause()]
        real.push(Review(), Turn(self._light.turn))
        for continent in [*self._light.fallen]:
            if is_clean(real, continent) and is_clean(self._light, continent):
                yield CLEARED + continent
        for step, value in self._real_steps():
            match step:
                case ShowSet():
                    yield from self._back_to_attack()
                    yield from self._news()
                    yield "trade"
                    yield value
                case BioAttack() | ValueSet():
                    yield value
                case ShowHand(player):
                    self._shown[player] = value
                case Battle() if isinstance(value, list):
                    yield from self._turn_to(step)
                    yield value
        yield from self._back_to_attack(leave_muster=True)
        if real.result or self._unreported():
            yield from self._news()
        top = self._light.stack[-1]
        yield END_ATTACKS.id if isinstance(top, JustThrow) and top.purging else DONE
        if any(continent not in self._light.plundered for continent in real.plundered):
            yield ZONE_OVERRUN.id
        yield DONE

    def _real_steps(self) -> Iterator[tuple[Step[War, Any], Value]]:
        """Each answer of the bots on the real board, just before it is played there."""
        log: Log = []
        prompt = self._game.settle(self.real, log)
        while True:
            self._bots.observe(self.real, log)
            self._fell += [event.zone for event in log if isinstance(event, Overrun)]
            if prompt is None or isinstance(self.real.stack[-1], Pause):
                return
            value = self._bots.answer(self.real, prompt)
            yield self.real.stack[-1], value
            log = []
            prompt = self._game.play(self.real, prompt, value, log)

    def _back_to_attack(self, leave_muster: bool = False) -> Iterator[Value]:
        top = self._light.stack[-1]
        if isinstance(top, Reclaim) or (leave_muster and isinstance(top, Muster)):
            yield DONE

    def _turn_to(self, battle: Battle) -> Iterator[Value]:
        """Whatever must be chosen before the next throw of this battle."""
        top = self._light.stack[-1]
        begun = battle.attacker_lost + battle.defender_lost
        if isinstance(top, Reclaim) and begun and self._agrees_on(battle.target):
            return
        yield from self._back_to_attack(leave_muster=True)
        top = self._light.stack[-1]
        assert isinstance(top, JustThrow)
        if isinstance(battle, Reclaim):
            if not self._agrees_on(battle.target) or self._is_walled_in(battle.target):
                yield ZONE_OVERRUN.id
            yield RECLAIM + battle.target
        elif top.purging != isinstance(battle, Purge):
            yield DONE if top.purging else PURGE.id

    def _agrees_on(self, name: str) -> bool:
        return self._light.zones[name] == self.real.zones[name]

    def _is_walled_in(self, name: str) -> bool:
        return not any(self._light.zones[t].armies for t in self.real.world.neighbours[name])

    def _news(self) -> Iterator[Value]:
        while out := self._unreported():
            yield OUT + out[0]
        if self.real.result:
            yield WON + self.real.result.winners[0]

    def _overrun(self) -> dict[str, int]:
        return _sayable({name: self.real.zones[name].zombies for name in self.real.overrun_zones()})

    def _unreported(self) -> list[str]:
        """The player whose turn it is comes last, as saying so ends that turn."""
        out = [name for name in self._light.living if self.real.humans[name].out]
        return sorted(out, key=lambda name: name == self._light.turn)

    def _winner(self) -> str | None:
        if self.real.result:
            return self.real.result.winners[0]
        return self.real.living[0] if safe_continents(self.real) else None

    def _hand_of(self, player: str, prompt: Prompt) -> Value:
        if player in self._shown:
            return self._shown.pop(player)
        shown = self._bots.deck.discard(player, self._bots.deck.hand(self.real, player))
        self.real.humans[player].cards = 0
        return shown.get(WILD, 0) if isinstance(prompt, Number) else shown
