"""A stand-in for the people and their real board at the `horde` level.

Bots play their turns on that board, as a game in `full` that Shambler never sees. They tell
Shambler their throws, trades and fights with zombies, and otherwise only what it asks.
"""

import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from companion.kit.answers import random_throw
from companion.kit.events import Log
from companion.kit.game import Game
from companion.kit.prompts import DONE, Allocate, Choice, Notice, Prompt, Roll, Value
from companion.kit.setup import Setup
from companion.kit.state import Pause, Step
from companion.zombie_risk.bots.answers import Bots
from companion.zombie_risk.last_stand.steps.radio import DawnStory, Radio
from companion.zombie_risk.last_stand.steps.turn import Regroup
from companion.zombie_risk.rules.hands import WILD
from companion.zombie_risk.rules.horde import human_neighbours
from companion.zombie_risk.rules.moves import END_TURN, FIGHT
from companion.zombie_risk.state import Territory, War
from companion.zombie_risk.steps.battle import Battle
from companion.zombie_risk.steps.cards import TRADE, BioAttack, ShowSet, ValueSet
from companion.zombie_risk.steps.endings import (
    LAST_OF,
    NOBODY,
    Leaders,
    Review,
    WhoIsOut,
    rivals_in_doubt,
)
from companion.zombie_risk.steps.fights import Purge
from companion.zombie_risk.steps.holders import WhoHolds
from companion.zombie_risk.steps.horde_attack import NameHoldings, WhoMayFall, attackers_to_come
from companion.zombie_risk.steps.open_fight import WIPED_OUT, Fight
from companion.zombie_risk.steps.open_turn import OpenTurn
from companion.zombie_risk.steps.opening import ClaimInfected
from companion.zombie_risk.steps.rounds import Turn
from companion.zombie_risk.steps.spread import LAST, NOT_LAST, Infection, MaybeEaten, ShowHand


class Played(NamedTuple):
    """An answer on the real board, and how a battle stood before it."""

    step: Step[War, Any]
    value: Value
    has_begun: bool = False
    has_zombies: bool = False
    holder: str | None = None


class HordeTable:
    def __init__(self, game: Game[War], setup: Setup, bots: Bots) -> None:
        self._game, self._bots = game, bots
        self.real = game.begin(replace(setup, rules=replace(setup.rules, tracking="full")))
        self.real.stack[0] = Pause()
        self._war = self.real
        """The game as Shambler has it."""
        self._shown: dict[str, Value] = {}
        self._script: Iterator[Value] = iter(())
        self._turns = 0
        for _ in self._real_steps():
            pass

    def observe(self, state: War, events: Log) -> None:
        self._war = state
        if state.phase == "horde":
            self._follow()

    def answer(self, state: War, prompt: Prompt) -> Value:
        match step := state.stack[-1]:
            case OpenTurn() | Fight() | ShowSet() | BioAttack() | ValueSet() | Regroup():
                return self._from_script()
            case DawnStory() | Radio():
                return self._bots.answer(state, prompt)
            case ShowHand(player):
                return self._hand_of(player, prompt)
        match prompt:
            case Roll():
                return self._defend(step, prompt)
            case Notice():
                return None
            case Allocate():
                return self._counts(step, prompt)
            case Choice():
                return self._fact(step, prompt)
        return prompt.default

    def _fact(self, step: Step[War, Any], prompt: Choice) -> str | None:
        real = self.real
        match step:
            case WhoHolds():
                return real.territories[prompt.places[0]].owner
            case MaybeEaten(player):
                return LAST if real.humans[player].out else NOT_LAST
            case Infection():
                return LAST if real.territories[prompt.places[0]].is_overrun else NOT_LAST
            case WhoIsOut():
                out = [name for name in rivals_in_doubt(self._war) if real.humans[name].out]
                return LAST_OF + out[0] if out else NOBODY
        return prompt.default

    def _counts(self, step: Step[War, Any], prompt: Allocate) -> dict[str, int]:
        real, room = self.real, {option.id: option.max or 0 for option in prompt.options}
        if prompt.level:
            armies = {name: min(real.territories[name].armies, most) for name, most in room.items()}
            best = [name for name in armies if armies[name] == max(armies.values())]
            return dict.fromkeys(best if armies[best[0]] > 1 else best[:1], armies[best[0]])
        match step:
            case Infection():
                return {name: 1 for name in room if real.territories[name].is_overrun}
            case ClaimInfected() | NameHoldings():
                return {name: 1 for name in room if real.territories[name].owner == prompt.actor}
            case WhoMayFall():
                hordes, attacks = real.overrun_territories(), len(attackers_to_come(self._war))
                front = {name for horde in hordes for name in human_neighbours(real, horde)}
                held = {name: real.held_by(name) for name in room}
                return {
                    name: 1
                    for name in room
                    if len(held[name]) <= attacks and front.issuperset(held[name])
                }
            case Leaders():
                most = max(len(real.held_by(name)) for name in room)
                return {name: 1 for name in room if len(real.held_by(name)) == most}
        return prompt.default

    def _defend(self, step: Step[War, Any], prompt: Roll) -> Value:
        """A throw in the horde's turn."""
        if isinstance(step, Purge):
            owner = self.real.territories[step.target].owner
            if not self._bots.fights_on(self.real, replace(step, attacker=owner)):
                return DONE
        return random_throw(prompt, self._bots.rng)

    def _hand_of(self, player: str, prompt: Prompt) -> Value:
        if player in self._shown:
            shown = self._shown.pop(player)
        else:
            shown = self._bots.deck.discard(player, self._bots.deck.hand(self.real, player))
            self.real.humans[player].cards = 0
        if isinstance(prompt, Allocate):
            return {option.id: shown[option.id] for option in prompt.options if option.id in shown}
        return shown if isinstance(shown, int) else shown.get(WILD, 0)

    # The real board

    def _follow(self) -> None:
        """Move the real pieces as Shambler says."""
        state, real = self._war, self.real
        for name, territory in state.territories.items():
            there = real.territories[name]
            armies = territory.armies if territory.known else there.armies
            real.territories[name] = Territory(
                there.owner if armies else None, armies, territory.zombies
            )
        real.stand, real.streaks = state.stand, dict(state.streaks)
        real.fallen = list(dict.fromkeys([*real.fallen, *state.fallen]))
        real.plundered = [*state.plundered]
        for name, human in real.humans.items():
            if not human.out and state.can_fall(name) and not real.held_by(name):
                human.out = human.turned = True
        if len(real.living) == 1 and real.alone_since is None:
            real.alone_since = state.round

    def _real_steps(self) -> Iterator[tuple[Step[War, Any], Value]]:
        """Each answer of the bots on the real board, just before it is played there."""
        log: Log = []
        prompt = self._game.settle(self.real, log)
        while True:
            self._bots.observe(self.real, log)
            if prompt is None or isinstance(self.real.stack[-1], Pause):
                return
            value = self._bots.answer(self.real, prompt)
            if isinstance(step := self.real.stack[-1], ShowHand):
                self._shown[step.player] = value
            yield step, value
            log = []
            prompt = self._game.play(self.real, prompt, value, log)

    # A player's turn, as the answers that the table gives Shambler

    def _from_script(self) -> Value:
        if self._turns != self._war.turns:
            self.real.round = self._war.round
            self.real.stack = [Pause()]
            self.real.push(Review(), Turn(self._war.turn))
            self._turns, self._script = self._war.turns, self._turn()
        return next(self._script)

    def _turn(self) -> Iterator[Value]:
        self._follow()
        # Each is told once the real board has played it, as Shambler may ask what came of it.
        moves = itertools.chain(itertools.starmap(self._noted, self._real_steps()), [None])
        for played, _ in itertools.pairwise(moves):
            assert played is not None
            match played.step:
                case ShowSet():
                    yield from self._stop_fighting()
                    yield TRADE
                    yield played.value
                case BioAttack() | ValueSet() | Regroup():
                    yield played.value
                case Battle() if isinstance(played.value, list):
                    yield from self._throw(played.step, played)
        if (fight := self._fight()) and fight.in_doubt:
            yield DONE
        yield END_TURN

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
