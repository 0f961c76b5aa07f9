"""A stand-in table that answers the questions of the `horde` level."""

import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

from companion.kit.events import Log
from companion.kit.prompts import DONE, Choice, Notice, Number, Prompt, Roll, Value
from companion.kit.state import Step
from companion.zombie_risk.bots.real_board import RealBoard
from companion.zombie_risk.last_stand.rounds import Radio
from companion.zombie_risk.last_stand.turn import Regroup
from companion.zombie_risk.rules.moves import (
    END_AND_PICK,
    END_BUT,
    END_TURN,
    FIGHT,
    infected_territories,
    reckoned_to_fall,
)
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.battle import Battle
from companion.zombie_risk.steps.cards import BioAttack, ShowSet, ValueSet
from companion.zombie_risk.steps.holders import LAST, NOT_LAST, MaybeConquered, WhoHolds
from companion.zombie_risk.steps.horde_attack import ALL_ONE, LAST_OF, MORE, AnyoneEaten, PickTarget
from companion.zombie_risk.steps.horde_turn import March
from companion.zombie_risk.steps.open_fight import WIPED_OUT, Fight
from companion.zombie_risk.steps.open_turn import OpenTurn, WhichFall
from companion.zombie_risk.steps.reports import OUT
from companion.zombie_risk.steps.spread import MaybeEaten, ShowHand


class Played(NamedTuple):
    """An answer on the real board, and how a battle stood before it."""

    step: Step[War, Any]
    value: Value
    has_begun: bool = False
    has_zombies: bool = False
    holder: str | None = None


class HordeTable(RealBoard):
    def observe(self, state: War, events: Log) -> None:
        self._war = state
        if state.phase == "horde":
            self._follow()

    def answer(self, state: War, prompt: Prompt) -> Value:
        real = self.real
        match step := state.stack[-1]:
            case OpenTurn() | Fight() | WhichFall() | ShowSet() | BioAttack() | ValueSet():
                return self._from_script()
            case Regroup():
                return self._from_script()
            case Radio():
                return self._bots.answer(state, prompt)
            case WhoHolds():
                return real.territories[prompt.places[0]].owner
            case MaybeEaten(player) | MaybeConquered(player):
                return LAST if real.humans[player].out else NOT_LAST
            case AnyoneEaten():
                out = [name for name in step.in_doubt(state) if real.humans[name].out]
                return LAST_OF + out[0] if out else NOT_LAST
            case ShowHand(player):
                return self._hand_of(player, prompt)
            case PickTarget():
                return self._target(step, prompt)
            case March():
                assert isinstance(prompt, Choice)
                return max(prompt.options, key=lambda option: real.territories[option.id].armies).id
        if isinstance(prompt, Roll):
            return self._defend(step, prompt)
        return None if isinstance(prompt, Notice) else prompt.default

    def _target(self, step: PickTarget, prompt: Prompt) -> Value:
        territories, counts = self.real.territories, step.choices(self._war)
        name = max(counts, key=lambda name: territories[name].armies)
        armies = min(territories[name].armies, counts[name][-1])
        if isinstance(prompt, Number):
            return armies
        assert isinstance(prompt, Choice)
        wanted = [f"{name}:{armies}", f"{name}:{MORE}"]
        if armies == 1:
            wanted.insert(0, ALL_ONE)
        if self.real.is_last_territory(name):
            wanted.insert(0, f"{LAST_OF}{territories[name].owner}")
        offered = {option.id for option in prompt.options}
        return next(key for key in wanted if key in offered)

    def _turn(self) -> Iterator[Value]:
        self._follow()
        player = self._war.turn
        # Each is told once the real board has played it, as Shambler may ask what came of it.
        moves = itertools.chain(itertools.starmap(self._noted, self._real_steps()), [None])
        for played, _ in itertools.pairwise(moves):
            assert played is not None
            match played.step:
                case ShowSet():
                    yield from self._stop_fighting()
                    yield "trade"
                    yield played.value
                case BioAttack() | ValueSet() | Regroup():
                    yield played.value
                case Battle() if isinstance(played.value, list):
                    yield from self._throw(played.step, played)
                    yield from (OUT + name for name in self._unreported() if name != player)
        yield from self._end_turn()

    def _noted(self, step: Step[War, Any], value: Value) -> Played:
        if not isinstance(step, Battle):
            return Played(step, value)
        territory = self.real.territories[step.target]
        return Played(step, value, step.has_begun, territory.zombies > 0, territory.owner)

    def _fight(self) -> Fight | None:
        top = self._war.stack[-1]
        return top if isinstance(top, Fight) else None

    def _stop_fighting(self) -> Iterator[Value]:
        if self._fight():
            yield DONE

    def _throw(self, battle: Battle, played: Played) -> Iterator[Value]:
        fight = self._fight()
        is_same_territory = fight is not None and fight.battle.target == battle.target
        is_on_offer = fight is not None and is_same_territory and not fight.battle.has_begun
        if not played.has_begun and not is_on_offer:
            if fight and (fight.in_doubt or is_same_territory or not played.has_zombies):
                yield DONE
            if played.has_zombies:
                yield FIGHT + battle.target
        yield played.value
        fight = self._fight()
        if fight and fight.in_doubt and self.real.territories[battle.target].owner != played.holder:
            yield WIPED_OUT

    def _end_turn(self) -> Iterator[Value]:
        if (fight := self._fight()) and fight.in_doubt:
            yield DONE
        falling = [
            name
            for name in infected_territories(self._war)
            if self.real.territories[name].is_overrun
        ]
        surprises = {*falling} ^ {*reckoned_to_fall(self._war)}
        if len(surprises) > 1:
            yield END_AND_PICK
            yield dict.fromkeys(falling, 1)
        else:
            yield END_BUT + surprises.pop() if surprises else END_TURN
