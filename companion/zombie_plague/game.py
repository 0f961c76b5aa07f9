"""Zombie Plague, as the table sees it."""

import random
from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import Annotated, Any

import msgspec

from companion.kit.chance import Chance
from companion.kit.checklist import Pieces
from companion.kit.contract import Move, OwnerFile, StandIn
from companion.kit.corrections import Fix
from companion.kit.events import Event, Log
from companion.kit.game import Game
from companion.kit.news import News
from companion.kit.prompts import Change, Item, Link, Prompt
from companion.kit.seats import Seat
from companion.kit.setup import SHAMBLER, Plain, Setup
from companion.kit.state import Pause
from companion.kit.words import Words
from companion.zombie_plague import board, corrections, orders, seats
from companion.zombie_plague.board_file import FILE_NAME, authors_board, check_new_board, read_plan
from companion.zombie_plague.bots.players import People, think
from companion.zombie_plague.events import EVENTS, Happening
from companion.zombie_plague.news import news
from companion.zombie_plague.options import Rules
from companion.zombie_plague.problems import problems
from companion.zombie_plague.rules import endings, nightfall
from companion.zombie_plague.rules.cards import CARDS
from companion.zombie_plague.rules.squares import Pose, pose_name
from companion.zombie_plague.state import ZOMBIES, Human, Plague
from companion.zombie_plague.steps import (
    arrivals,
    fighting,
    human_turn,
    searching,
    setting_up,
    zombie_turn,
)

__all__ = ["ZombiePlague"]

HUMANS = "Humans"
STEPS = (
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


class Trail(msgspec.Struct):
    """In format 1, where a zombie had been since a person last answered."""

    poses: Annotated[list[Pose], msgspec.Meta(min_length=1)]
    is_new: bool = False
    reason: str = ""


class ZombiePlague(Game[Plague]):
    id = "zombie-plague"
    title = short_title = "Zombie Plague"
    credit = "Zombie Plague is by Brian S. Roe and Scott W. Kilander. Shambler is unofficial."
    drawing = "house"
    player_counts = range(1, 5)
    reserved_names = (ZOMBIES,)
    rules_type = Rules
    files = (OwnerFile(FILE_NAME, "Your own Zombie Plague board", check_new_board, authors_board),)
    links = (Link("Print the board and figures", "/plague/print"),)
    bots = ("survivor", "driver", "random")
    round_limit = 150
    side_colours = MappingProxyType({HUMANS: "Blue", ZOMBIES: "Green"})
    zombie_phases = ("zombies",)
    seat_kinds = ("person", "bot", "nobody")
    takes_latecomers = True
    standings_rule = endings.STANDINGS_RULE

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
        state.to_do.tasks += setting_up.tasks(state, is_owners=FILE_NAME in setup.files)
        state.push(*map(arrivals.PlaceHuman, names), arrivals.PlaceHorde(), zombie_turn.Round())
        if rules.goal == "nightfall":
            nightfall.begin(state)
        else:
            state.push(arrivals.ChooseSide())
        return state

    def upgrade(self, state: Plague, stored: dict[str, Any]) -> None:
        """Format 1 kept its own checklist, as chores and the trails of zombies."""
        state.zombie_players = state.zombie_players or [SHAMBLER]
        state.zombie_turns = max(0, state.round - (state.phase != "zombies"))
        state.to_do.tasks += msgspec.convert(stored.get("chores", []), list[Item])
        trails = msgspec.convert(stored.get("trails", {}), dict[int, Trail], str_keys=True)
        for zombie in state.zombies:
            if trail := trails.get(zombie.number):
                start = {"zombie": zombie.number, **orders.standing(trail.poses[0])}
                state.to_do.set_out[zombie.name] = {} if trail.is_new else start
                state.to_do.explain(zombie.name, path=tuple(map(pose_name, trail.poses)))
                state.explain(zombie, trail.reason)

    def think(self, state: Plague, prompt: Prompt) -> Move:
        return think(state, prompt)

    def stand_in(self, setup: Setup, bots: Sequence[str], rng: random.Random) -> StandIn:
        return People(dict(zip(setup.players, bots, strict=True)), rng)

    def board(self, state: Plague) -> dict[str, Any]:
        return board.board(state)

    def forecast(self, state: Plague) -> list[Item]:
        return board.forecast(state)

    def words(self, event: Event) -> Words:
        assert isinstance(event, Happening)
        return event.words()

    def news(self, event: Event) -> News:
        return news(event)

    def goal(self, state: Plague) -> str:
        return endings.goal(state)

    def reminder(self, state: Plague) -> str:
        if state.phase == "setup" and state.rules.goal == "nightfall":
            return "The humans start indoors, and the zombies on an edge."
        if state.phase == "setup":
            return "The humans line up on one edge of the board, and the zombies on the far one."
        if state.phase == "zombies":
            return (
                "A zombie has 2 AP: 1 to step forward, turn or attack. Stench of Fear gives it 4. "
                "Doubles wound, and a wounded human turns on a 1. Four joined zombies that stay "
                "at a barricade until their next turn break it."
            )
        take_down = "build or take down" if state.rules.take_down else "build"
        boring = " A round with no attack, search or barricade brings a zombie indoors."
        return (
            "Each step, quarter turn or deed costs 1 AP. "
            f"You may step back too, attack, search a yellow X, or {take_down} a barricade. "
            "To win, do the searches, barricade the house, and leave no zombie inside."
            + (boring if state.rules.how_boring else "")
        )

    def fixes(self, state: Plague) -> list[Fix]:
        return list(corrections.fixes(state))

    def set_board(self, state: Plague, changes: Mapping[tuple[str, ...], Plain], log: Log) -> None:
        with corrections.tidied(state, changes, log):
            super().set_board(state, changes, log)

    def problems(self, state: Plague) -> list[str]:
        return problems(state)

    def strength(self, state: Plague) -> dict[str, int]:
        return {HUMANS: len(state.in_play), ZOMBIES: len(state.zombies)}

    def advice(self, entered: Collection[str]) -> Mapping[int, str]:
        told = "Your own board replaces the authors'. Delete its file to go back to theirs."
        return dict.fromkeys(self.player_counts, told) if FILE_NAME in entered else {}

    def pieces(self, state: Plague) -> Pieces:
        return orders.pieces(state)

    def change_words(self, state: Plague, change: Change) -> Item:
        return orders.change_words(state, change)

    def shared_lines(self, state: Plague, lines: list[Item]) -> list[Item]:
        return orders.shared_lines(state, lines)

    def all_seats(self, players: list[Seat], rules: Rules) -> list[Seat]:
        return seats.all_seats(players, rules)

    def seat_changed(self, state: Plague, before: Seat | None, after: Seat, log: Log) -> None:
        seats.seat_changed(state, before, after)

    def is_between_turns(self, state: Plague) -> bool:
        step = state.stack[-1]
        if isinstance(step, human_turn.HumanActs):
            return not step.last
        starts_a_turn = Pause | human_turn.StartCar | zombie_turn.ZombiesAct
        return state.phase == "setup" or isinstance(step, starts_a_turn)

    def standings(self, state: Plague, log: Log) -> None:
        state.result = endings.standings(state)
