"""Front Yard Skirmish, as the table sees it."""

import random
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from companion.kit.chance import Chance
from companion.kit.combat import CLASSIC
from companion.kit.contract import Move, StandIn
from companion.kit.corrections import Fix
from companion.kit.events import Event, Log
from companion.kit.language import marked, translated
from companion.kit.news import News
from companion.kit.odds import Kind
from companion.kit.orders import Order, Pieces
from companion.kit.prompts import Item, Meter, Prompt
from companion.kit.setup import Plain, Setup
from companion.kit.topics import Topic
from companion.kit.upgrades import OldStep
from companion.kit.words import Words
from companion.pvz.card_file import entered_cards
from companion.pvz.factions import FACTIONS, PLANTS, ZOMBIES
from companion.pvz.game import PvzGame
from companion.pvz_skirmish import board, corrections, seats, upgrades
from companion.pvz_skirmish import orders as real_board
from companion.pvz_skirmish.bots import search
from companion.pvz_skirmish.bots.stand_in import STYLES, Bots
from companion.pvz_skirmish.events import EVENTS
from companion.pvz_skirmish.options import PRESETS, Rules
from companion.pvz_skirmish.rules.yard import LANES, empty_yard
from companion.pvz_skirmish.state import Skirmish
from companion.pvz_skirmish.steps import actions, advance, deploy, turn
from companion.pvz_skirmish.texts import news
from companion.pvz_skirmish.texts.help import topics

__all__ = ["FrontYardSkirmish"]

STEPS = (
    turn.SetUp,
    turn.BeginTurn,
    turn.ShamblerShops,
    turn.ThrowForTurn,
    turn.ShareDice,
    deploy.Deploy,
    advance.Advance,
    advance.BeginMeal,
    advance.Eat,
    advance.StepIn,
    actions.NextAction,
    actions.PickAction,
    actions.Shoot,
    actions.GroundAttack,
    turn.DrawCards,
)

TOPIC_OF_PHASE = {"setup": "goal", "roll": "turn", "draw": "upgrades"}
"""Where it is not the phase's own name."""


class FrontYardSkirmish(PvzGame[Skirmish]):
    id = "pvz-skirmish"
    title = marked("Plants vs. Zombies: Front Yard Skirmish")
    short_title = marked("PvZ Skirmish")
    mode = marked("Front Yard Skirmish")
    drawing = "lawn"
    rules_type = Rules
    presets = PRESETS
    bots = STYLES
    standings_rule = marked("Whoever has more units left, on the lawn and in reserve, wins.")

    def __init__(self) -> None:
        super().__init__(Skirmish, STEPS, EVENTS)

    def begin(self, setup: Setup) -> Skirmish:
        rules: Rules = setup.rules
        state = Skirmish(
            players=setup.players,
            seats=setup.seats,
            rules=rules,
            chance=Chance(setup.seed),
            cards=entered_cards(setup.files),
            yard=empty_yard(),
            porch=[0] * len(LANES),
            reserves={PLANTS: rules.plant_reserve, ZOMBIES: rules.zombie_reserve},
        )
        state.push(turn.SetUp(), turn.BeginTurn(ZOMBIES))
        return state

    def upgrade_step(self, step: OldStep) -> None:
        upgrades.upgrade(step)

    # What is shown

    def board(self, state: Skirmish) -> dict[str, Any]:
        return board.board_of(state)

    def words(self, event: Event) -> Words:
        return news.words(event)

    def news(self, event: Event) -> News:
        return news.news(event) or super().news(event)

    def place_name(self, place: str) -> str:
        return translated(place)

    def topics(self, rules: Rules) -> list[Topic]:
        return topics(rules)

    def reminder(self, state: Skirmish) -> str:
        about = actions.TOPICS[state.faction] if state.phase == "act" else state.phase
        about = TOPIC_OF_PHASE.get(about, about)
        return next((topic.text for topic in topics(state.rules) if topic.id == about), "")

    def goal(self, state: Skirmish) -> str:
        lanes = len(state.breached()), state.rules.lanes_to_breach
        return news.goal(state.units_left(ZOMBIES), *lanes)

    def meters(self, state: Skirmish) -> list[Meter]:
        return board.meters_of(state)

    def belongings(self, state: Skirmish, name: str) -> list[str]:
        faction = state.faction_of(name)
        owned = (card for card in state.in_play if card.is_upgrade and card.faction == faction)
        return [news.in_reserve(state.reserves[faction]), *(card.name for card in owned)]

    def forecast(self, state: Skirmish) -> list[Item]:
        return board.next_advance(state)

    def battles(self, rules: Rules) -> Mapping[str, Kind]:
        return {"classic": Kind(CLASSIC)}

    def strength(self, state: Skirmish) -> dict[str, int]:
        return {state.player_of(side): state.units_left(side) for side in FACTIONS}

    def is_zombies_turn(self, state: Skirmish) -> bool:
        return state.faction == ZOMBIES and state.phase != "setup"

    # The real board

    def pieces(self, state: Skirmish) -> Pieces:
        return real_board.pieces_of(state)

    def order_lines(self, state: Skirmish, orders: Sequence[Order]) -> list[Item]:
        return real_board.order_lines(state, orders)

    def board_with(self, state: Skirmish, pieces: Pieces) -> dict[str, Any]:
        real_board.lay_out(state := self.copy(state), pieces)
        return self.board(state)

    def set_up_lines(self, state: Skirmish) -> list[Item]:
        return real_board.set_up_lines(state)

    def fixes(self, state: Skirmish) -> list[Fix]:
        return corrections.fixes_of(state)

    def set_board(
        self, state: Skirmish, changes: Mapping[tuple[str, ...], Plain], log: Log
    ) -> None:
        corrections.refuse_shared_squares(changes)
        super().set_board(state, changes, log)
        state.check_ending(log)

    def board_problems(self, state: Skirmish) -> Iterator[str]:
        return board.problems_of(state)

    # Seats, bots and an early end

    def player_changed(self, state: Skirmish, faction: str, log: Log) -> None:
        seats.player_changed(state, faction, log)

    def think(self, state: Skirmish, prompt: Prompt) -> Move:
        return search.think(state, prompt)

    def stand_in(self, setup: Setup, bots: Sequence[str], rng: random.Random) -> StandIn:
        return Bots(bots, rng)

    def is_under_way(self, state: Skirmish) -> bool:
        meals = advance.Advance, advance.BeginMeal, advance.Eat, advance.StepIn
        return isinstance(state.stack[-1], meals) or super().is_under_way(state)

    def standings(self, state: Skirmish, log: Log) -> None:
        units = {side: (state.units_left(side),) for side in FACTIONS}
        state.end_on(units, news.units_left(*map(state.units_left, FACTIONS)), log)
