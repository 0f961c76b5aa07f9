"""Zombie Plague, as the table sees it."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from companion.kit.chance import Chance
from companion.kit.corrections import Fix
from companion.kit.events import Event, Log
from companion.kit.game import Game, Move, OwnerFile, StandIn
from companion.kit.prompts import LEAVE_TO_SHAMBLER, Item, Notice, Prompt, Roll, Value
from companion.kit.setup import Plain, Setup
from companion.kit.words import Words
from companion.zombie_plague import (
    arrivals,
    board,
    correcting,
    cunning,
    fighting,
    human_turn,
    searching,
    shambling,
    zombie_turn,
)
from companion.zombie_plague.board_file import FILE_NAME, authors_board, read_plan
from companion.zombie_plague.bots import People
from companion.zombie_plague.cards import CARDS
from companion.zombie_plague.events import EVENTS, Happening
from companion.zombie_plague.squares import edge_name, pose_name
from companion.zombie_plague.state import ZOMBIES, Human, Plague, Rules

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


class ZombiePlague(Game[Plague]):
    id = "zombie-plague"
    title = short_title = "Zombie Plague"
    credit = "Zombie Plague is by Brian S. Roe and Scott W. Kilander. Shambler is unofficial."
    drawing = "house"
    player_counts = range(1, 5)
    reserved_names = (ZOMBIES,)
    rules_type = Rules
    files = (OwnerFile(FILE_NAME, "Your own Zombie Plague board", read_plan, authors_board),)
    bots = ("survivor", "driver", "random")
    round_limit = 150

    def __init__(self) -> None:
        super().__init__(Plague, STEPS, EVENTS)

    def begin(self, setup: Setup) -> Plague:
        rules: Rules = setup.rules
        names = setup.players[: max(1, len(setup.players) - rules.zombie_players)]
        zombie_players = setup.players[len(names) :] or names[: rules.zombie_players]
        state = Plague(
            players=setup.players,
            rules=rules,
            chance=Chance(setup.seed),
            plan=read_plan(setup.files.get(FILE_NAME, authors_board())),
            humans=[Human(name) for name in names],
            zombie_players=zombie_players,
            deck=dict.fromkeys(CARDS, rules.sheets),
        )
        placing = map(arrivals.PlaceHuman, names)
        state.push(arrivals.ChooseSide(), *placing, arrivals.PlaceHorde(), zombie_turn.Round())
        return state

    def presented(self, state: Plague, prompt: Prompt) -> Prompt:
        if prompt.for_shambler or not (state.trails or state.chores):
            return prompt
        return replace(prompt, checklist=board.checklist(state))

    def play(self, state: Plague, prompt: Prompt, value: Value, log: Log) -> Prompt | None:
        """A person who answers has seen the checklist."""
        if not prompt.for_shambler:
            state.trails, state.chores = {}, []
        return super().play(state, prompt, value, log)

    def think(self, state: Plague, prompt: Prompt) -> Move:
        level = cunning if state.rules.horde == "cunning" else shambling
        match state.stack[-1]:
            case zombie_turn.ZombiesAct() as step:
                zombie = step.movers(state)[0]
                pose, reason = level.move(state, zombie)
                return Move(zombie_turn.order_id(zombie, pose), reason)
            case arrivals.PlaceZombie() as step:
                pose, reason = level.place(state, step.poses(state))
                return Move(pose_name(pose), reason)
            case searching.Smash():
                edge, reason = level.smash(state)
                return Move(edge_name(edge), reason)
        return Move(LEAVE_TO_SHAMBLER.id if isinstance(prompt, Roll | Notice) else prompt.default)

    def stand_in(self, setup: Setup, bots: Sequence[str], rng: random.Random) -> StandIn:
        return People(dict(zip(setup.players, bots, strict=True)), rng, self.think)

    def board(self, state: Plague) -> dict[str, Any]:
        return board.board(state)

    def forecast(self, state: Plague) -> list[Item]:
        return board.forecast(state)

    def words(self, event: Event) -> Words:
        assert isinstance(event, Happening)
        return event.words()

    def reminder(self, state: Plague) -> str:
        if state.phase == "setup":
            return "The humans line up on one edge of the board, and the zombies on the far one."
        if state.phase == "zombies":
            return (
                "A zombie has 2 AP, or 4 after Stench of Fear: 1 to step forward, turn or attack. "
                "Doubles wound, and a wounded human turns on a 1. Four joined zombies that stay "
                "at a barricade until their next turn break it."
            )
        take_down = "build or take down" if state.rules.take_down else "build"
        boring = " A round with no attack, search or barricade brings a zombie indoors."
        return (
            "You have 4 AP: 1 to step forward or back, turn a quarter, attack, search, or "
            f"{take_down} a barricade. To win, search every X, barricade the house's outer doors "
            "and windows, and leave no zombie inside." + boring * state.rules.how_boring
        )

    def fixes(self, state: Plague) -> list[Fix]:
        return list(correcting.fixes(state))

    def set_board(self, state: Plague, changes: Mapping[tuple[str, ...], Plain], log: Log) -> None:
        correcting.set_board(state, changes)

    def problems(self, state: Plague) -> list[str]:
        return list(correcting.problems(state))

    def strength(self, state: Plague) -> dict[str, int]:
        return {"Humans": len(state.in_play), ZOMBIES: len(state.zombies)}
