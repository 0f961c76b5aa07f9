"""Front Yard Skirmish, as the table sees it."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

from companion.kit.chance import Chance
from companion.kit.corrections import Fix
from companion.kit.events import Event, Log
from companion.kit.game import Move, StandIn
from companion.kit.prompts import Item, Prompt
from companion.kit.setup import Plain, Preset, Setup
from companion.kit.words import Words, counted
from companion.pvz.card_file import entered_cards
from companion.pvz.factions import PLANTS, ZOMBIES
from companion.pvz.game import PvzGame
from companion.pvz_skirmish import board, horde
from companion.pvz_skirmish.actions import GroundAttack, NextAction, PickAction, Shoot
from companion.pvz_skirmish.bots import STYLES, Bots
from companion.pvz_skirmish.deploy import Deploy
from companion.pvz_skirmish.events import EVENTS, skirmish_words
from companion.pvz_skirmish.state import Rules, Skirmish
from companion.pvz_skirmish.turn import (
    STARTING_CARDS,
    Advance,
    BeginTurn,
    DrawCards,
    Eat,
    ShamblerShops,
    ShareDice,
    ThrowForTurn,
)
from companion.pvz_skirmish.yard import LANES, empty_yard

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
    DrawCards,
)

_REMINDERS = {
    "setup": "Each side takes its reserve and two faction cards. The Zombies begin.",
    "roll": "One die is the units to deploy, and the other the actions to take. "
    "Upgrades are bought now, with the coins on faction cards.",
    "deploy": "Up to 3 in a square. Zombies go on the sidewalk, and plants on any square "
    "without zombies. Lane A is at the top, and square 1 is beside the sidewalk.",
    "advance": "Every group steps forward for free, nearest the house first. A group with plants "
    "in its way throws a die for each zombie, 3 at most, and each 4, 5 or 6 eats one. "
    "The Plants neither defend nor play cards.",
    "draw": "Each turn ends with a draw. Shambler spends its coins on the upgrades that have been "
    "entered, and plays the cards whose powers have been.",
    PLANTS: "One action a group. A group shoots at the closest zombies in front of it, and each 6 "
    "hits. Or it fights one battle with those next to it. All shooting comes first. "
    "The likeliest attack is set up for you: throw for it, or pick another group.",
    ZOMBIES: "One action a group: step into an empty square, or fight one battle with the plants "
    "ahead. The defender wins ties. Zombies that clear a square move into it.",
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

    def __init__(self) -> None:
        super().__init__(Skirmish, STEPS, EVENTS)

    def begin(self, setup: Setup) -> Skirmish:
        rules: Rules = setup.rules
        reserves = {PLANTS: rules.plant_reserve, ZOMBIES: rules.zombie_reserve}
        state = Skirmish(
            players=setup.players,
            rules=rules,
            chance=Chance(setup.seed),
            cards=entered_cards(setup.files),
            yard=empty_yard(),
            porch=[0] * len(LANES),
            reserves=reserves,
            chores=[
                Item(f"Take {reserves[PLANTS]} plants, {reserves[ZOMBIES]} zombies", "Set-up"),
                Item("Lay out the upgrades", "Set-up"),
            ],
        )
        draws = DrawCards(PLANTS, STARTING_CARDS), DrawCards(ZOMBIES, STARTING_CARDS)
        state.push(*draws, BeginTurn(ZOMBIES))
        return state

    def board(self, state: Skirmish) -> dict[str, Any]:
        return board.board_of(state)

    def words(self, event: Event) -> Words:
        return skirmish_words(event)

    def reminder(self, state: Skirmish) -> str:
        lanes = counted(state.rules.lanes_to_breach, "lane")
        return (
            f"{_REMINDERS.get(state.phase) or _REMINDERS[state.faction]} The Zombies win by "
            f"reaching the porch in {lanes}, and the Plants by leaving no zombie."
        )

    def fixes(self, state: Skirmish) -> list[Fix]:
        return board.fixes_of(state)

    def set_board(
        self, state: Skirmish, changes: Mapping[tuple[str, ...], Plain], log: Log
    ) -> None:
        board.set_board(state, changes)

    def problems(self, state: Skirmish) -> list[str]:
        return board.problems_of(state)

    def strength(self, state: Skirmish) -> dict[str, int]:
        return {
            state.player_of(side): state.on_lawn(side) + n for side, n in state.reserves.items()
        }

    def stand_in(self, setup: Setup, bots: Sequence[str], rng: random.Random) -> StandIn:
        return Bots(bots, rng)

    def forecast(self, state: Skirmish) -> list[Item]:
        return board.next_advance(state)

    def think(self, state: Skirmish, prompt: Prompt) -> Move:
        return horde.think(state, prompt)
