"""Bots in people's seats, with dice, cards and a board of their own."""

import random
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion.kit.answers import random_answer, random_throw
from companion.kit.events import Log
from companion.kit.game import Game
from companion.kit.prompts import DONE, Choice, Prompt, Roll, Value
from companion.kit.setup import Setup
from companion.pvz.factions import FACTIONS, GNOMES, enemy_of
from companion.pvz.steps.hand import DrawForShambler, ShowHand
from companion.pvz.texts.questions import PLAY_A_CARD
from companion.pvz_town.bots.tactics import GIVES_UP_BELOW, chance, decide
from companion.pvz_town.events import CardEarned, CoinsTraded, ObjectiveCollected
from companion.pvz_town.state import Tally, Town
from companion.pvz_town.steps.collect import Claim
from companion.pvz_town.steps.counting import CountRegions, CountTerritories, CountWagons
from companion.pvz_town.steps.deploy import Deploy, Trade
from companion.pvz_town.steps.entering import Entry
from companion.pvz_town.steps.invasion import Battle
from companion.pvz_town.steps.light import ThrowFreely
from companion.pvz_town.steps.set_up import Draw, LayOut, RollForFirst
from companion.pvz_town.texts.questions import CLAIM, END_TURN, OBJECTIVE, REGIONS, TRADE

STYLES = "sensible", "random"
COINS_ON_CARDS = 1, 1, 2
"""A guess: the rulebook does not say how many cards have two."""


class Players:
    """Plays full tracking. They trade their cards, and play none for its power."""

    def __init__(self, styles: Sequence[str], rng: random.Random) -> None:
        self.styles = dict(zip(FACTIONS, styles, strict=False))
        self.rng = rng
        self.coins = dict.fromkeys(FACTIONS, 0)

    def observe(self, state: Town, events: Log) -> None:
        for event in events:
            if isinstance(event, CardEarned):
                self.coins[event.faction] += self.rng.choice(COINS_ON_CARDS)
            elif isinstance(event, CoinsTraded):
                self.coins[event.faction] -= event.coins

    def answer(self, state: Town, prompt: Prompt) -> Value:
        step, coins = state.stack[-1], self.coins[state.faction]
        at_random = self.styles.get(state.faction) == "random"
        if isinstance(step, ShowHand):
            return DONE
        if isinstance(step, DrawForShambler):
            return f"card-{self.rng.choice(COINS_ON_CARDS) - 1}"
        if isinstance(prompt, Roll):
            if isinstance(step, Battle) and not state.shamblers_turn:
                odds = chance(state, state.units[step.source] - 1, step.target)
                if self.rng.random() < 0.1 if at_random else odds < GIVES_UP_BELOW:
                    return DONE
            return random_throw(prompt, self.rng)
        if at_random and isinstance(prompt, Choice):
            barred = {PLAY_A_CARD.id, *map(str, range(coins + 1, 11))}
            return self.rng.choice([each.id for each in prompt.options if each.id not in barred])
        if at_random or isinstance(step, Draw | LayOut | Entry):
            return random_answer(prompt, self.rng)
        return decide(state, prompt, coins).value


class RealTurn(Struct):
    """What happened in one turn on the board that Shambler does not see."""

    tally: Tally
    coins: int = 0
    throws: list[tuple[bool, Value]] = []
    """Whether gnomes defended, and the faces."""
    has_collected: bool = False
    eliminated: bool = False


class UnseenBoard:
    """Plays light tracking: each turn is played out on the practice map, and then told."""

    def __init__(
        self, game: Game[Any], setup: Setup, styles: Sequence[str], rng: random.Random
    ) -> None:
        self.game, self.rng, self.players = game, rng, Players(styles, rng)
        rules = replace(setup.rules, tracking="full", map="practice")
        self.real: Town = game.start(replace(setup, rules=rules))[0]
        self.turn = RealTurn(Tally())

    def observe(self, state: Town, events: Log) -> None:
        pass

    def answer(self, state: Town, prompt: Prompt) -> Value:
        if state.phase == "setup":
            return random_throw(prompt, self.rng) if isinstance(prompt, Roll) else None
        if self.real.turns <= state.turns and not self.real.result:
            self.turn = self._play_turn(state.faction)
        turn = self.turn
        match state.stack[-1]:
            case CountTerritories():
                return turn.tally.territories
            case CountWagons():
                return turn.tally.wagons
            case CountRegions():
                return turn.tally.region_bonus
            case Deploy() if state.told[state.faction].region_bonus != turn.tally.region_bonus:
                return REGIONS
            case Deploy() if turn.coins and not state.now.coins:
                return TRADE.id
            case Deploy():
                return self._throw(ThrowFreely())
            case Trade():
                return str(turn.coins)
            case ThrowFreely() as step:
                return self._throw(step)
            case Claim():
                return OBJECTIVE.id
        return None

    def _throw(self, told: ThrowFreely) -> Value:
        """They say when gnomes defend, but throw their two dice into fog without a word."""
        if not self.turn.throws:
            if self.turn.eliminated:
                return "eliminated"
            return CLAIM.id if self.turn.has_collected else END_TURN.id
        if told.gnomes != self.turn.throws[0][0]:
            return "gnomes"
        return self.turn.throws.pop(0)[1]

    def _answer(self, value: Value = None) -> tuple[Value, Log]:
        prompt, log = self.game.prompt(self.real), Log()
        assert prompt is not None
        value = value or self.players.answer(self.real, prompt)
        self.game.play(self.real, prompt, value, log)
        self.players.observe(self.real, log)
        return value, log

    def _play_turn(self, faction: str) -> RealTurn:
        real = self.real
        while real.phase == "setup":
            if isinstance(step := real.stack[-1], RollForFirst):
                self._answer(enemy_of(faction) if step.to_place else faction)
            else:
                self._answer()
        turn, number = RealTurn(real.tally(faction)), real.turns
        while real.turns == number and not real.result:
            step = real.stack[-1]
            gnomes = isinstance(step, Battle) and real.owners[step.target] == GNOMES
            value, log = self._answer()
            if isinstance(value, list):
                turn.throws.append((gnomes, value))
            for event in log:
                if isinstance(event, CoinsTraded):
                    turn.coins = event.coins
                elif isinstance(event, ObjectiveCollected):
                    turn.has_collected = True
        turn.eliminated = not real.held_by(enemy_of(faction))
        return turn
