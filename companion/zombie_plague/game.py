"""Zombie Plague, as the table sees it."""

import random
from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from companion.kit.chance import Chance
from companion.kit.contract import Again, Move, OwnerFile, StandIn
from companion.kit.corrections import Fix
from companion.kit.events import Event, Log
from companion.kit.game import Game
from companion.kit.language import marked
from companion.kit.news import News
from companion.kit.orders import Check, Deed, Order, Pieces
from companion.kit.prompts import Item, Link, Meter, Prompt
from companion.kit.seats import Seat
from companion.kit.setup import Plain, Setup
from companion.kit.state import Pause
from companion.kit.topics import Topic
from companion.kit.upgrades import OldStep
from companion.kit.words import Words
from companion.zombie_plague import board, corrections, orders, outlook, seats, upgrades
from companion.zombie_plague.board_file import FILE_NAME, authors_board, check_new_board, read_plan
from companion.zombie_plague.bots.players import People, think
from companion.zombie_plague.events import EVENTS
from companion.zombie_plague.options import Rules
from companion.zombie_plague.problems import problems
from companion.zombie_plague.rules import endings, nightfall
from companion.zombie_plague.rules.cards import CARDS
from companion.zombie_plague.state import ZOMBIES, Human, Plague
from companion.zombie_plague.steps import (
    arrivals,
    fighting,
    human_turn,
    moving,
    searching,
    setting_up,
    zombie_turn,
)
from companion.zombie_plague.texts import status
from companion.zombie_plague.texts.events import words
from companion.zombie_plague.texts.news import news
from companion.zombie_plague.texts.topics import topics

__all__ = ["ZombiePlague"]

HUMANS = marked("Humans")
STEPS = (
    setting_up.LayOut,
    arrivals.ChooseSide,
    arrivals.PlaceHuman,
    arrivals.PlaceHorde,
    arrivals.PlaceZombie,
    human_turn.HumanTurn,
    human_turn.HumanActs,
    human_turn.StartCar,
    searching.Draw,
    searching.ChooseWeapon,
    searching.Smash,
    searching.FreeBarricade,
    fighting.Attack,
    fighting.Blast,
    fighting.SecondRoll,
    fighting.OfferAmmo,
    fighting.OfferMedPak,
    fighting.WoundRoll,
    fighting.OfferOwnZombie,
    fighting.Bite,
    zombie_turn.Round,
    zombie_turn.ZombieTurn,
    zombie_turn.Wake,
    zombie_turn.ZombiesAct,
    zombie_turn.ZombieTurnEnds,
)
AT_REST = (
    Pause,
    zombie_turn.Round,
    zombie_turn.ZombieTurn,
    human_turn.HumanTurn,
    human_turn.HumanActs,
    human_turn.StartCar,
    fighting.Attack,
)
"""Nothing is half done while one of these comes next."""


class ZombiePlague(Game[Plague]):
    id = "zombie-plague"
    title = short_title = marked("Zombie Plague")
    credit = marked(
        "Zombie Plague is by Brian S. Roe and Scott W. Kilander. Shambler is unofficial."
    )
    drawing = "house"
    player_counts = range(1, 5)
    reserved_names = (ZOMBIES,)
    rules_type = Rules
    files = (
        OwnerFile(
            FILE_NAME, marked("Your own Zombie Plague board"), check_new_board, authors_board
        ),
    )
    links = (Link(marked("Print the board and figures"), "/plague/print"),)
    bots = ("survivor", "driver", "random")
    round_limit = 150
    side_colours = MappingProxyType({HUMANS: "Blue", ZOMBIES: "Green"})
    zombie_phases = ("zombies",)
    seat_kinds = ("person", "bot", "nobody")
    takes_latecomers = True
    standings_rule = status.STANDINGS_RULE

    def __init__(self) -> None:
        super().__init__(Plague, STEPS, EVENTS)

    def begin(self, setup: Setup) -> Plague:
        rules: Rules = setup.rules
        names, zombie_players = seats.sides(setup.players, rules)
        state = Plague(
            players=setup.players,
            seats=setup.seats,
            rules=rules,
            chance=Chance(setup.seed),
            plan=read_plan(setup.files.get(FILE_NAME, authors_board())),
            humans=[Human(name) for name in names],
            zombie_players=zombie_players,
            deck=dict.fromkeys(CARDS, rules.sheets),
        )
        state.push(*map(arrivals.PlaceHuman, names), arrivals.PlaceHorde(), zombie_turn.Round())
        if rules.goal == "nightfall":
            nightfall.begin(state)
        else:
            state.push(arrivals.ChooseSide())
        state.push(setting_up.LayOut(is_owners=FILE_NAME in setup.files))
        return state

    def upgrade_step(self, step: OldStep) -> None:
        upgrades.upgrade(step)

    def think(self, state: Plague, prompt: Prompt) -> Move:
        return think(state, prompt)

    def stand_in(self, setup: Setup, bots: Sequence[str], rng: random.Random) -> StandIn:
        return People(dict(zip(setup.players, bots, strict=True)), rng)

    # What the table is shown

    def board(self, state: Plague) -> dict[str, Any]:
        return board.board(state)

    def board_with(self, state: Plague, pieces: Pieces) -> dict[str, Any]:
        return board.board(board.with_pieces(state, pieces))

    def forecast(self, state: Plague) -> list[Item]:
        return outlook.forecast(state)

    def goal(self, state: Plague) -> str:
        return outlook.goal(state)

    def meters(self, state: Plague) -> list[Meter]:
        return outlook.meters(state)

    def belongings(self, state: Plague, name: str) -> list[str]:
        return outlook.belongings(state, name)

    def words(self, event: Event) -> Words:
        return words(event)

    def news(self, event: Event) -> News:
        return news(event) if isinstance(event, EVENTS) else super().news(event)

    def reminder(self, state: Plague) -> str:
        return status.reminder(state.phase, state.rules.goal == "nightfall")

    def topics(self, rules: Rules) -> list[Topic]:
        return topics(rules)

    def strength(self, state: Plague) -> dict[str, int]:
        return {HUMANS: len(state.in_play), ZOMBIES: len(state.zombies)}

    def advice(self, entered: Collection[str]) -> Mapping[int, str]:
        if FILE_NAME not in entered:
            return {}
        return dict.fromkeys(self.player_counts, status.own_board_in_use())

    # The real board

    def pieces(self, state: Plague) -> Pieces:
        return orders.pieces(state)

    def uncounted(self, state: Plague, place: str) -> tuple[str, ...]:
        return ("card",) if place == orders.DECK else ()

    def order_lines(self, state: Plague, given: Sequence[Order]) -> list[Item]:
        return orders.order_lines(state, given)

    def check_lines(self, state: Plague, checks: Sequence[Check]) -> list[Item]:
        return orders.check_lines(state, checks)

    def deed_line(self, state: Plague, deed: Deed, given: Sequence[Order]) -> Item:
        return orders.deed_line(deed, given)

    def set_up_lines(self, state: Plague) -> list[Item]:
        return orders.set_up_lines(state)

    def fixes(self, state: Plague) -> list[Fix]:
        return list(corrections.fixes(state))

    def set_board(self, state: Plague, changes: Mapping[tuple[str, ...], Plain], log: Log) -> None:
        with corrections.tidied(state, changes, log):
            super().set_board(state, changes, log)

    def problems(self, state: Plague) -> list[str]:
        return problems(state)

    # Seats, rules and an early end

    def all_seats(self, players: list[Seat], rules: Rules) -> list[Seat]:
        return seats.all_seats(players, rules)

    def seat_changed(self, state: Plague, before: Seat | None, after: Seat, log: Log) -> None:
        seats.seat_changed(state, before, after, log)

    def again(self, state: Plague) -> Again:
        return seats.again(state, self.colours, self.player_counts[-1])

    def is_between_turns(self, state: Plague) -> bool:
        step = state.stack[-1]
        if isinstance(step, human_turn.HumanActs):
            return not step.last
        starts_a_turn = Pause | human_turn.StartCar | zombie_turn.ZombiesAct
        return state.phase == "setup" or isinstance(step, starts_a_turn)

    def rules_changed(self, state: Plague, before: Rules, log: Log) -> None:
        if before.pieces != state.rules.pieces:
            moving.take_off_the_far(state, log)
            moving.bring_on_the_near(state, log)

    def is_under_way(self, state: Plague) -> bool:
        return state.phase != "setup" and not isinstance(state.stack[-1], AT_REST)

    def standings(self, state: Plague, log: Log) -> None:
        state.result = endings.standings(state)
