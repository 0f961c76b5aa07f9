"""Bots, which answer the prompts of full tracking: in a seat at the table, or in a simulation."""

import random
from collections.abc import Mapping

from companion.kit.answers import random_answer, random_throw
from companion.kit.contract import Move
from companion.kit.events import Log
from companion.kit.language import Text
from companion.kit.prompts import (
    DONE,
    LEAVE_TO_SHAMBLER,
    Allocate,
    Choice,
    Notice,
    Number,
    Prompt,
    Roll,
    Value,
)
from companion.zombie_risk.bots.strategy import Strategy, goes_on
from companion.zombie_risk.events import Eliminated
from companion.zombie_risk.last_stand.bots.tactics import Raider, Turtle, dawn_choice
from companion.zombie_risk.last_stand.steps.radio import DawnStory, Radio
from companion.zombie_risk.last_stand.steps.turn import Supply
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.rules.deck import Deck, kind_of_set
from companion.zombie_risk.rules.hands import WILD
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.battle import FINISH, Battle
from companion.zombie_risk.steps.cards import BioAttack, ShowSet, ValueSet
from companion.zombie_risk.steps.deploy import MUST_TRADE, Deploy, OfferTrade
from companion.zombie_risk.steps.endings import OfferVictory
from companion.zombie_risk.steps.fights import MoveIn, Purge, Reclaim
from companion.zombie_risk.steps.full_turn import TO, Attack, Fortify
from companion.zombie_risk.steps.opening import FirstOutbreak, PlaceArmies
from companion.zombie_risk.steps.spread import ShowHand
from companion.zombie_risk.texts import stored

STYLES = "cleanser", "warlord", "turtle", "random"
"""One fights the infection, one neglects it, one only defends, and one gives any legal answer."""
WATCHED_BATTLE = 40
"""A seated bot looks again after each throw of a battle of up to this many pieces."""


def strategy_for(player: str, style: str, goal: str) -> Strategy:
    kind = Turtle if style == "turtle" else Raider if goal == "last-stand" else Strategy
    return kind(player, cleanses=style != "warlord")


class Bots:
    def __init__(
        self, styles: Mapping[str, str], rng: random.Random, goal: str = "conquest"
    ) -> None:
        self.rng = rng
        self.deck = Deck(rng)
        self.strategies = {
            name: strategy_for(name, style, goal)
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
                # A person who left in mid-trade may have had a set where the bot has none.
                cards = self.deck.best_set(state, state.turn) or self.deck.hand(state, state.turn)
                return self.deck.discard(state.turn, cards[:3])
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
        if not battle.can_stop:
            return True
        strategy = self.strategies.get(battle.attacker)
        if strategy is None:
            return self.rng.random() < 0.8
        attackers, defenders = battle.forces(war)
        if isinstance(battle, Purge) and not battle.has_begun:
            return strategy.cleanses(war) and strategy.should_purge(war, attackers, defenders)
        if isinstance(battle, Reclaim) and isinstance(strategy, Raider):
            return strategy.presses_on(war, battle.source, battle.target)
        return goes_on(war, battle.kind, attackers, defenders)

    def _sensible(self, war: War, prompt: Choice | Number | Allocate, strategy: Strategy) -> Value:
        match war.stack[-1], prompt:
            case Deploy() | PlaceArmies() | Supply(), Allocate():
                return strategy.deploy(war, prompt.max)
            case Attack(), Choice():
                return strategy.attack(war, prompt)
            case MoveIn(source, target), Number():
                return strategy.moving_in(war, source, target, prompt.min, prompt.max)
            case Fortify(), Choice():
                return strategy.fortify(war, prompt)
            case DawnStory() | Radio() as step, Choice():
                return dawn_choice(war, step)
        return prompt.default


def think(war: War, prompt: Prompt) -> Move:
    """For a bot's seat, or for the neutrals of one that is empty. It is a new bot each time."""
    player, step = prompt.actor, war.stack[-1]
    if war.plays(player) != "bot" or not war.level.counts_armies:
        return Move(_least_effort(prompt))
    bots = Bots({player: STYLES[0]}, random.Random(war.chance.seed), war.rules.goal)
    bots.deck = Deck(bots.rng, war.bot_hands)
    strategy = bots.strategies[player]
    if war.held_by(player):
        strategy.choose_goal(war)
    value = bots.answer(war, prompt)
    if isinstance(step, Battle) and isinstance(prompt, Roll) and value != DONE:
        attackers, defenders = step.forces(war)
        is_watched = step.can_stop and attackers + defenders <= WATCHED_BATTLE
        return Move(LEAVE_TO_SHAMBLER.id if is_watched else FINISH)
    return Move(value, _reason(war, strategy, value))


def _least_effort(prompt: Prompt) -> Value:
    """Neutrals defend to the last army, and turn down all else."""
    if isinstance(prompt, Choice | Roll) and any(option.id == DONE for option in prompt.options):
        return DONE
    if isinstance(prompt, Roll):
        return FINISH
    return None if isinstance(prompt, Notice) else prompt.default


def _reason(war: War, strategy: Strategy, value: Value) -> Text:
    match step := war.stack[-1]:
        case Battle() if value == DONE and step.has_begun:
            return stored.gives_up(strategy.player, step.target)
        case _ if value == DONE:
            return ""
        case Deploy() | PlaceArmies() | Supply():
            return strategy.why_deploy(war, [name for name, armies in value.items() if armies])
        case Attack() if TO in value:
            return strategy.why_attack(war, *value.split(TO))
        case Attack():
            return stored.against_infection()
        case Fortify():
            return strategy.why_fortify(war, *value.split(TO))
        case ShowSet():
            is_forced = war.humans[war.turn].cards >= MUST_TRADE
            return stored.must_trade() if is_forced else stored.for_more_armies()
        case BioAttack():
            return stored.largest_army(value)
    return ""
