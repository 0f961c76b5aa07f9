"""Front Yard Skirmish, as the table sees it."""

import random
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from companion.kit.chance import Chance
from companion.kit.checklist import Pieces
from companion.kit.combat import CLASSIC
from companion.kit.contract import Move, StandIn
from companion.kit.corrections import Fix
from companion.kit.events import Event, Log
from companion.kit.news import News
from companion.kit.odds import Kind
from companion.kit.prompts import LEAVE_TO_SHAMBLER, Change, Item, Prompt, Roll
from companion.kit.setup import Plain, Preset, Setup
from companion.kit.words import Words
from companion.pvz.board import units_line
from companion.pvz.card_file import entered_cards
from companion.pvz.factions import FACTIONS, PLANTS, ZOMBIES, pieces
from companion.pvz.game import PvzGame
from companion.pvz.steps.hand import ShowHand
from companion.pvz_skirmish import board, orders
from companion.pvz_skirmish.bots import plants, zombies
from companion.pvz_skirmish.bots.stand_in import STYLES, Bots
from companion.pvz_skirmish.events import EVENTS, skirmish_news, skirmish_words
from companion.pvz_skirmish.options import Rules
from companion.pvz_skirmish.rules.yard import LANES, SPOTS, empty_yard
from companion.pvz_skirmish.state import Skirmish
from companion.pvz_skirmish.steps.actions import GroundAttack, NextAction, PickAction, Shoot, StepIn
from companion.pvz_skirmish.steps.deploy import Deploy
from companion.pvz_skirmish.steps.turn import (
    STARTING_CARDS,
    Advance,
    BeginTurn,
    DrawCards,
    Eat,
    ShamblerShops,
    ShareDice,
    ThrowForTurn,
    bot_draws,
)

__all__ = ["FrontYardSkirmish"]

STEPS = (
    BeginTurn,
    ShamblerShops,
    ThrowForTurn,
    ShareDice,
    Deploy,
    Advance,
    Eat,
    NextAction,
    PickAction,
    Shoot,
    GroundAttack,
    StepIn,
    DrawCards,
)

_REMINDERS = {
    "setup": "The Zombies begin. Each side takes its reserve and two faction cards. The Zombies "
    "win by reaching the porch, and the Plants by leaving no zombie.",
    "roll": "One die is units, and the other is actions. "
    "Upgrades are bought now, with the coins on faction cards.",
    "deploy": "Up to 3 in a square. Zombies go on the sidewalk, and plants on any square "
    "without zombies. Lane A is at the top, and square 1 is beside the sidewalk.",
    "advance": "Every group steps forward for free, or eats. Those nearest the house go first. "
    "A group with plants in its way throws a die for each zombie, 3 at most, and each 4, 5 or 6 "
    "eats one. The Plants neither defend nor play cards.",
    "draw": "Each turn ends with a draw. A bot spends its coins on the upgrades that have been "
    "entered, and plays the cards whose powers have been.",
    PLANTS: "One action a group, and all shooting comes first. A group shoots at the closest "
    "zombies in front of it, and each 6 hits. Or it fights one battle with those next to it. "
    "The likeliest attack is set up for you: throw for it, or pick another group.",
    ZOMBIES: "One action a group: a step, or one battle. It steps into an empty square, or fights "
    "the plants ahead. The defender wins ties. Zombies that clear a square move into it.",
}


class FrontYardSkirmish(PvzGame[Skirmish]):
    id = "pvz-skirmish"
    title = "Plants vs. Zombies: Front Yard Skirmish"
    short_title = "PvZ Skirmish"
    drawing = "lawn"
    rules_type = Rules
    presets = (
        Preset("as-written", "As written", "30 units a side. The Zombies have the edge.", {}),
        Preset(
            "even", "Even", "20 zombies: a close game against Shambler.", {"zombie_reserve": 20}
        ),
    )
    bots = STYLES
    standings_rule = "Whoever has more units left, on the lawn and in reserve, wins."

    def __init__(self) -> None:
        super().__init__(Skirmish, STEPS, EVENTS)

    def begin(self, setup: Setup) -> Skirmish:
        rules: Rules = setup.rules
        reserves = {PLANTS: rules.plant_reserve, ZOMBIES: rules.zombie_reserve}
        state = Skirmish(
            players=setup.players,
            seats=setup.seats,
            rules=rules,
            chance=Chance(setup.seed),
            cards=entered_cards(setup.files),
            yard=empty_yard(),
            porch=[0] * len(LANES),
            reserves=reserves,
        )
        units = " and ".join(pieces(side, count) for side, count in reserves.items())
        state.to_do.add(Item(f"Take {units}", "Set-up"))
        state.to_do.add(Item("Lay out the upgrades", "Set-up"))
        draws = DrawCards(PLANTS, STARTING_CARDS), DrawCards(ZOMBIES, STARTING_CARDS)
        state.push(*draws, BeginTurn(ZOMBIES))
        return state

    def board(self, state: Skirmish) -> dict[str, Any]:
        return board.board_of(state)

    def words(self, event: Event) -> Words:
        return skirmish_words(event)

    def reminder(self, state: Skirmish) -> str:
        return _REMINDERS.get(state.phase) or _REMINDERS[state.faction]

    def goal(self, state: Skirmish) -> str:
        zombies, lanes = pieces(ZOMBIES, state.units_left(ZOMBIES)), state.rules.lanes_to_breach
        if lanes == 1:
            return f"{zombies} left. One on the porch wins."
        return f"{zombies} left. {len(state.breached())} of {lanes} lanes breached."

    def news(self, event: Event) -> News:
        return skirmish_news(event) or super().news(event)

    def battles(self, rules: Rules) -> Mapping[str, Kind]:
        return {"classic": Kind(CLASSIC)}

    def fixes(self, state: Skirmish) -> list[Fix]:
        return board.fixes_of(state)

    def set_board(
        self, state: Skirmish, changes: Mapping[tuple[str, ...], Plain], log: Log
    ) -> None:
        board.refuse_shared_squares(changes)
        super().set_board(state, changes, log)
        state.check_ending(log)

    def board_problems(self, state: Skirmish) -> Iterator[str]:
        return board.problems_of(state)

    def strength(self, state: Skirmish) -> dict[str, int]:
        return {state.player_of(side): state.units_left(side) for side in FACTIONS}

    def pieces(self, state: Skirmish) -> Pieces:
        return orders.pieces_of(state)

    def change_words(self, state: Skirmish, change: Change) -> Item:
        return units_line(change, SPOTS[change.place].lane_name)

    def shared_lines(self, state: Skirmish, lines: list[Item]) -> list[Item]:
        return orders.as_moves(lines)

    def pending_moves(self, state: Skirmish, stored: dict[str, Any]) -> list[Item]:
        return orders.pending_moves(state, stored.get("moved", {}), stored.get("eaten", {}))

    def player_changed(self, state: Skirmish, faction: str, log: Log) -> None:
        if state.is_shambler(faction) and bot_draws(state, faction) and state.turn:
            state.push(ShowHand(faction))
        state.check_ending(log)

    def is_zombies_turn(self, state: Skirmish) -> bool:
        return state.faction == ZOMBIES and state.phase != "setup"

    def standings(self, state: Skirmish, log: Log) -> None:
        units = {side: (state.units_left(side),) for side in FACTIONS}
        left = " and ".join(pieces(side, count) for side, (count,) in units.items())
        state.end_on(units, f"Left on the lawn and in reserve: {left}.", log)

    def stand_in(self, setup: Setup, bots: Sequence[str], rng: random.Random) -> StandIn:
        return Bots(bots, rng)

    def forecast(self, state: Skirmish) -> list[Item]:
        return board.next_advance(state)

    def think(self, state: Skirmish, prompt: Prompt) -> Move:
        if isinstance(prompt, Roll):
            return Move(LEAVE_TO_SHAMBLER.id)
        think = zombies.think if state.faction == ZOMBIES else plants.think
        return think(state, prompt)
