"""Bots in the people's seats, answering the prompts of full tracking."""

import random
from collections.abc import Mapping

from companion.kit.answers import random_answer, random_throw
from companion.kit.events import Log
from companion.kit.prompts import DONE, Allocate, Choice, Notice, Number, Prompt, Roll, Value
from companion.zombie_risk.battle import Battle
from companion.zombie_risk.battles import MoveIn, Purge
from companion.zombie_risk.cards import ShowSet, ValueSet
from companion.zombie_risk.deck import Deck, kind_of_set
from companion.zombie_risk.deploy import Deploy, OfferTrade
from companion.zombie_risk.endings import OfferVictory
from companion.zombie_risk.events import Eliminated
from companion.zombie_risk.full_turn import Attack, Fortify
from companion.zombie_risk.opening import FirstOutbreak, PlaceArmies
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.spread import WILD, ShowHand
from companion.zombie_risk.state import War
from companion.zombie_risk.strategy import Strategy, goes_on

STYLES = "cleanser", "warlord", "random"
"""One fights the infection, one neglects it, and one gives any legal answer."""


class Bots:
    def __init__(self, styles: Mapping[str, str], rng: random.Random) -> None:
        self.rng = rng
        self.deck = Deck(rng)
        self.strategies = {
            name: Strategy(name, cleanses=style == "cleanser")
            for name, style in styles.items()
            if style != "random"
        }

    def observe(self, state: War, events: Log) -> None:
        for event in events:
            if isinstance(event, Eliminated) and event.by != HORDE:
                self.deck.hand_over(event.player, event.by)

    def answer(self, state: War, prompt: Prompt) -> Value:
        step = state.stack[-1]
        if isinstance(prompt, Roll):
            assert isinstance(step, Battle)
            fights = self.fights_on(state, step)
            return random_throw(prompt, self.rng) if fights else DONE
        if isinstance(prompt, Notice):
            return None
        match step:
            case OfferTrade() if not self.deck.best_set(state, state.turn):
                return DONE
            case OfferTrade() if state.turn in self.strategies:
                # Every trade starts outbreaks, so one that cleanses waits until it must.
                return DONE if self.strategies[state.turn].cleanses(state) else "trade"
            case ShowSet():
                return self.deck.discard(state.turn, self.deck.best_set(state, state.turn) or [])
            case ValueSet(cards):
                return kind_of_set(state, cards)
            case ShowHand(player):
                shown = self.deck.discard(player, self.deck.hand(state, player))
                return shown.get(WILD, 0) if isinstance(prompt, Number) else shown
            case FirstOutbreak() | OfferVictory():
                return prompt.default
        if prompt.actor not in self.strategies:
            return random_answer(prompt, self.rng)
        return self._sensible(state, prompt, self.strategies[prompt.actor])

    def fights_on(self, war: War, battle: Battle) -> bool:
        if battle.call_off is None:
            return True
        strategy = self.strategies.get(battle.attacker)
        if strategy is None:
            return self.rng.random() < 0.8
        attackers, defenders = battle.forces(war)
        assert attackers is not None
        if isinstance(battle, Purge) and not battle.attacker_lost + battle.defender_lost:
            return strategy.cleanses(war) and strategy.should_purge(war, attackers, defenders)
        return goes_on(war, battle.kind, attackers, defenders)

    def _sensible(self, war: War, prompt: Choice | Number | Allocate, strategy: Strategy) -> Value:
        match war.stack[-1], prompt:
            case Deploy() | PlaceArmies(), Allocate():
                return strategy.deploy(war, prompt.max)
            case Attack(), Choice():
                return strategy.attack(war, prompt)
            case MoveIn(source, target), Number():
                return prompt.max if strategy.moves_in_all(war, source, target) else prompt.min
            case Fortify(), Choice():
                return strategy.fortify(war, prompt)
        return prompt.default
