"""A stand-in table that answers the questions of `light`."""

from collections.abc import Iterator
from typing import Any

from companion.kit.events import Log
from companion.kit.game import Game
from companion.kit.prompts import DONE, Choice, Notice, Prompt, Roll, Value
from companion.kit.setup import Setup
from companion.kit.state import Step
from companion.zombie_risk.battle import Battle
from companion.zombie_risk.battles import Purge, Reclaim
from companion.zombie_risk.bots import Bots
from companion.zombie_risk.cards import BioAttack, ShowSet, ValueSet
from companion.zombie_risk.endings import is_clean, safe_continents
from companion.zombie_risk.events import WildsShown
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
from companion.zombie_risk.real_board import RealBoard, sayable
from companion.zombie_risk.reports import (
    OUT,
    WON,
    ZONE_OVERRUN,
    Census,
    LastToFall,
)
from companion.zombie_risk.spread import ShowHand
from companion.zombie_risk.state import War


class LightTable(RealBoard):
    def __init__(self, game: Game[War], setup: Setup, bots: Bots) -> None:
        super().__init__(game, setup, bots)
        self._following = False

    def observe(self, state: War, events: Log) -> None:
        """Move the real pieces as Shambler says, in the horde's turn."""
        self._war = state
        if not self._following:
            return
        self._follow()
        for event in events:
            if isinstance(event, WildsShown):
                for name, zone in self.real.zones.items():
                    zone.zombies += event.zombies * (
                        zone.is_infected and not state.zones[name].known
                    )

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
                return sayable({"armies": zone.armies, "zombies": zone.zombies})
        if isinstance(prompt, Notice):
            return None
        if state.phase == "horde":
            return self._in_horde_turn(step, prompt)
        return self._from_script()

    def _in_horde_turn(self, step: Step[War, Any], prompt: Prompt) -> Value:
        if out := self._unreported():
            return OUT + out[0]
        if winner := self._winner():
            return WON + winner
        return self._defend(step, prompt) if isinstance(prompt, Roll) else DONE

    def _turn(self) -> Iterator[Value]:
        real = self.real
        for continent in [*self._war.fallen]:
            if is_clean(real, continent) and is_clean(self._war, continent):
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
                case Battle() if isinstance(value, list):
                    yield from self._turn_to(step)
                    yield value
        yield from self._back_to_attack(leave_muster=True)
        if real.result or self._unreported():
            yield from self._news()
        top = self._war.stack[-1]
        yield END_ATTACKS.id if isinstance(top, JustThrow) and top.purging else DONE
        if any(continent not in self._war.plundered for continent in real.plundered):
            yield ZONE_OVERRUN.id
        yield DONE

    def _back_to_attack(self, leave_muster: bool = False) -> Iterator[Value]:
        top = self._war.stack[-1]
        if isinstance(top, Reclaim) or (leave_muster and isinstance(top, Muster)):
            yield DONE

    def _turn_to(self, battle: Battle) -> Iterator[Value]:
        """Whatever must be chosen before the next throw of this battle."""
        top = self._war.stack[-1]
        begun = battle.attacker_lost + battle.defender_lost
        if isinstance(top, Reclaim) and begun and self._agrees_on(battle.target):
            return
        yield from self._back_to_attack(leave_muster=True)
        top = self._war.stack[-1]
        assert isinstance(top, JustThrow)
        if isinstance(battle, Reclaim):
            if not self._agrees_on(battle.target) or self._is_walled_in(battle.target):
                yield ZONE_OVERRUN.id
            yield RECLAIM + battle.target
        elif top.purging != isinstance(battle, Purge):
            yield DONE if top.purging else PURGE.id

    def _agrees_on(self, name: str) -> bool:
        return self._war.zones[name] == self.real.zones[name]

    def _is_walled_in(self, name: str) -> bool:
        return not any(self._war.zones[t].armies for t in self.real.world.neighbours[name])

    def _news(self) -> Iterator[Value]:
        while out := self._unreported():
            yield OUT + out[0]
        if self.real.result:
            yield WON + self.real.result.winners[0]

    def _overrun(self) -> dict[str, int]:
        return sayable({name: self.real.zones[name].zombies for name in self.real.overrun_zones()})

    def _winner(self) -> str | None:
        if self.real.result:
            return self.real.result.winners[0]
        return self.real.living[0] if safe_continents(self.real) else None
