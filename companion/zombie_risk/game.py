"""Risk: Zombie Edition, as the table sees it."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from companion.kit.chance import Chance
from companion.kit.corrections import Fix
from companion.kit.errors import Refused
from companion.kit.events import Event, Log
from companion.kit.game import Game, StandIn
from companion.kit.prompts import Item, Prompt, Value
from companion.kit.setup import Plain, Setup
from companion.kit.words import Words
from companion.zombie_risk import (
    battles,
    board,
    cards,
    deploy,
    endings,
    full_turn,
    horde_turn,
    light_turn,
    opening,
    reports,
    rounds,
    spread,
    words,
)
from companion.zombie_risk.bots import STYLES, Bots
from companion.zombie_risk.checklist import checklist, forecast
from companion.zombie_risk.events import EVENTS
from companion.zombie_risk.options import DEFENDER, HORDE, STARTING_ARMIES, Rules
from companion.zombie_risk.presets import PRESETS
from companion.zombie_risk.real_board import RealBoard
from companion.zombie_risk.state import Doings, Human, War, Zone
from companion.zombie_risk.world import classic_world

STEPS = (
    rounds.Round, rounds.Turn, rounds.Phase,
    opening.LayOut, opening.Deal, opening.ShowDeal, opening.Claim, opening.FirstOutbreak,
    opening.PlaceArmies,
    deploy.OfferTrade, deploy.TradeDown, deploy.Deploy,
    cards.ShowSet, cards.BioAttack, cards.ValueSet, cards.CardBonus,
    full_turn.Attack, full_turn.Fortify, full_turn.FortifyWith, full_turn.EndTurn,
    light_turn.Muster, light_turn.JustThrow, light_turn.FightOut, light_turn.WrapUp,
    battles.Invasion, battles.Purge, battles.Reclaim, battles.HordeAttack, battles.MoveIn,
    horde_turn.Grow, horde_turn.Hunt, horde_turn.Pounce, horde_turn.Migrate, horde_turn.March,
    horde_turn.Settle,
    reports.Census, reports.LastToFall, reports.Turned, reports.WildPanic,
    spread.ShowHand, endings.Review, endings.OfferVictory,
)  # fmt: skip


class ZombieRisk(Game[War]):
    id = "zombie-risk"
    title = "Risk: Zombie Edition"
    short_title = "Zombie Risk"
    credit = (
        "Risk: Zombie Edition is a fan's variant of Risk, which Albert Lamorisse designed and "
        "Hasbro publishes. Shambler is unofficial."
    )
    drawing = "world"
    player_counts = range(min(STARTING_ARMIES), max(STARTING_ARMIES) + 1)
    usual_players = 4
    reserved_names = (HORDE, DEFENDER)
    rules_type = Rules
    presets = PRESETS
    bots = STYLES

    def __init__(self) -> None:
        super().__init__(War, STEPS, EVENTS)

    def begin(self, setup: Setup) -> War:
        world = classic_world()
        light = setup.rules.tracking == "light"
        war = War(
            players=setup.players,
            rules=setup.rules,
            chance=Chance(setup.seed),
            turn=setup.players[0],
            world=world,
            zones={name: Zone.untracked() if light else Zone() for name in world.neighbours},
            humans={name: Human() for name in setup.players},
            doings=Doings(),
        )
        war.push(*opening.opening(war), rounds.Round())
        return war

    def presented(self, state: War, prompt: Prompt) -> Prompt:
        due = state.chores and _chores_are_due(state)
        return replace(prompt, checklist=checklist(state)) if due else prompt

    def play(self, state: War, prompt: Prompt, value: Value, log: Log) -> Prompt | None:
        if state.chores and _chores_are_due(state):
            state.chores = []
        return super().play(state, prompt, value, log)

    def correct(self, state: War, patch: object) -> tuple[War, Log]:
        if not board.is_dealt(state):
            raise Refused("The deal is not finished. Enter the rest of it, or undo to change it.")
        return super().correct(state, board.with_what_follows(state, patch))

    def board(self, state: War) -> dict[str, Any]:
        return board.board(state)

    def words(self, event: Event) -> Words:
        return words.words(event)

    def reminder(self, state: War) -> str:
        return words.reminder(state.phase, state.rules)

    def fixes(self, state: War) -> list[Fix]:
        return board.fixes(state)

    def set_board(self, state: War, changes: Mapping[tuple[str, ...], Plain], log: Log) -> None:
        board.set_board(state, changes)

    def problems(self, state: War) -> list[str]:
        return board.problems(state)

    def strength(self, state: War) -> dict[str, int]:
        tracked = [] if state.is_light else state.players
        armies = {name: sum(state.zones[t].armies for t in state.held_by(name)) for name in tracked}
        return armies | {HORDE: state.horde_size}

    def forecast(self, state: War) -> list[Item]:
        return [] if state.phase == "horde" else forecast(self.copy(state))

    def stand_in(self, setup: Setup, bots: Sequence[str], rng: random.Random) -> StandIn:
        people = Bots(dict(zip(setup.players, bots, strict=True)), rng)
        return RealBoard(self, setup, people) if setup.rules.tracking == "light" else people


def _chores_are_due(war: War) -> bool:
    """The horde's own wait for the checklist that ends its turn."""
    return war.phase != "horde" or isinstance(war.stack[-1], reports.Census)
