"""Basic Training and Advanced Play. They differ only in how the board is set up."""

import random
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from msgspec.structs import replace

from companion.kit.chance import Chance
from companion.kit.combat import CLASSIC, FOG
from companion.kit.contract import Move, Packing, StandIn
from companion.kit.corrections import Fix
from companion.kit.errors import Refused
from companion.kit.events import Event, Learned, Log
from companion.kit.language import marked
from companion.kit.news import News
from companion.kit.odds import Kind
from companion.kit.orders import Check, Deed, Order, Pieces
from companion.kit.prompts import Item, Meter, Prompt, Value
from companion.kit.seats import Seat
from companion.kit.setup import Plain, Setup
from companion.kit.state import Ending, Step
from companion.kit.topics import Topic
from companion.kit.upgrades import OldStep
from companion.kit.words import Words
from companion.pvz.card_file import CARD_FILE, entered_cards
from companion.pvz.factions import FACTIONS, ZOMBIES
from companion.pvz.game import PvzGame
from companion.pvz.rules.coins import coins_in
from companion.pvz_town import board, corrections, seats, upgrades
from companion.pvz_town import orders as real_board
from companion.pvz_town.bots import tactics
from companion.pvz_town.bots.stand_in import STYLES, Players, UnseenBoard
from companion.pvz_town.events import EVENTS, ScenarioEntered
from companion.pvz_town.maps.box import known_sheet
from companion.pvz_town.maps.chart import chart_of
from companion.pvz_town.maps.checks import SITES, TERRITORIES
from companion.pvz_town.maps.file import MAP_FILE, scenario_in, sheet_in, with_scenario
from companion.pvz_town.options import AdvancedRules, BasicRules, TownRules
from companion.pvz_town.state import AdvancedTown, BasicTown, Tally, Town
from companion.pvz_town.steps import (
    collect,
    counting,
    deploy,
    entering,
    invasion,
    light,
    maneuver,
    set_up,
    turn,
)
from companion.pvz_town.texts import news, questions
from companion.pvz_town.texts import set_up as set_up_texts
from companion.pvz_town.texts.help import topics

__all__ = ["AdvancedPlay", "BasicTraining", "TownGame"]

T = TypeVar("T", bound=Town)

STEPS: tuple[type[Step[Any, Any]], ...] = (
    set_up.SetOut, set_up.LayOut, set_up.RollForFirst,
    entering.OfferBoard, entering.PickHeld, entering.CountUnits, entering.PickWagons,
    entering.PickObjectives, entering.PickCollected, entering.KeepScenario, entering.BoardTaken,
    turn.BeginTurn, turn.BeginPhase,
    counting.CountTerritories, counting.CountWagons, counting.CountRegions,
    counting.QuerySum, counting.Recount, counting.CountAtTheEnd,
    deploy.Deploy, deploy.Trade,
    light.ThrowFreely, light.SameInvasion,
    invasion.ChooseInvasion, invasion.Battle, invasion.PressOn, invasion.Conquer, invasion.MoveIn,
    collect.Collect, collect.Claim,
    maneuver.Maneuver, maneuver.ManeuverTo, maneuver.ManeuverUnits,
)  # fmt: skip
ADVANCED_STEPS: tuple[type[Step[Any, Any]], ...] = (
    set_up.DrawWagons, set_up.DrawObjectives, set_up.GuardSites, set_up.DrawGnomes,
    set_up.TurnToPlace, set_up.PlaceUnseen, set_up.PlaceOne, set_up.PlaceTheRest,
)  # fmt: skip

TOPIC_OF_PHASE = {"setup": "goal", "invade": "invading", "collect": "objectives"}
"""Where it is not the phase's own name."""


def _is_tracked(setup: Setup) -> bool:
    """A bot cannot play a board that it does not see."""
    has_a_bot = len(setup.players) == 1 or any(seat.plays == "bot" for seat in setup.seats)
    return setup.rules.tracking == "full" or has_a_bot


def _begin(kind: type[T], setup: Setup) -> T:
    state = kind(
        players=setup.players,
        seats=setup.seats,
        rules=setup.rules,
        chance=Chance(setup.seed),
        cards=entered_cards(setup.files),
    )
    if _is_tracked(setup):
        sheet = sheet_in(setup.files, setup.rules.map)
        state.track(chart_of(sheet))
        state.real_board = "empty"
    else:
        sheet = known_sheet()
        state.told = {faction: Tally() for faction in FACTIONS}
        if MAP_FILE.name in setup.files and setup.rules.map == "own":
            state.own_chart = chart_of(sheet_in(setup.files, "own"))
    entering.begin_set_up(state, scenario_in(sheet, setup.rules.scenario_number))
    return state


class TownGame(PvzGame[T]):
    drawing = "town"
    files = (MAP_FILE, CARD_FILE)
    bots = STYLES
    bots_need: ClassVar[Mapping[str, Plain]] = {"tracking": "full"}
    standings_rule = marked("More objectives win, or else more territories.")
    part_of_a_throw = (*PvzGame.part_of_a_throw, invasion.Conquer, invasion.MoveIn)

    def upgrade_step(self, step: OldStep) -> None:
        upgrades.upgrade(step)

    def play(self, state: T, prompt: Prompt, value: Value, log: Log) -> Prompt | None:
        """A board that was taken down in light tracking is known only until play goes on."""
        is_packed = state.real_board == "counted" and not state.is_tracked
        if is_packed and not isinstance(state.stack[-1], Ending | entering.OfferBoard):
            state.forget_board()
        return super().play(state, prompt, value, log)

    # What is shown

    def presented(self, state: T, prompt: Prompt) -> Prompt:
        if isinstance(state.stack[-1], set_up.Preparing) and (left := set_up.steps_left(state)):
            words = set_up_texts.with_steps_left(Words(prompt.short, prompt.text), left)
            prompt = replace(prompt, text=words.full, short=words.short)
        return super().presented(state, prompt)

    def board(self, state: T) -> dict[str, Any]:
        return board.board_of(state)

    def words(self, event: Event) -> Words:
        return news.words(event)

    def news(self, event: Event) -> News:
        return news.news(event) or super().news(event)

    def topics(self, rules: TownRules) -> list[Topic]:
        return topics(rules)

    def reminder(self, state: T) -> str:
        about = TOPIC_OF_PHASE.get(state.phase, state.phase)
        return next((topic.text for topic in topics(state.rules) if topic.id == about), "")

    def goal(self, state: T) -> str:
        objectives = {side: state.tally(side).objectives for side in FACTIONS}
        return news.goal(None if state.rules.is_domination else objectives)

    def meters(self, state: T) -> list[Meter]:
        return board.meters_of(state)

    def belongings(self, state: T, name: str) -> list[str]:
        return board.belongings_of(state, state.faction_of(name))

    def forecast(self, state: T) -> list[Item]:
        return tactics.forecast(state)

    def battles(self, rules: TownRules) -> Mapping[str, Kind]:
        return {"classic": Kind(CLASSIC), "fog": Kind(FOG)}

    def is_zombies_turn(self, state: T) -> bool:
        return state.faction == ZOMBIES and state.phase != "setup"

    def strength(self, state: T) -> dict[str, int]:
        """Units where they are known, and otherwise territories."""
        if not state.is_tracked:
            return {state.player_of(side): state.told[side].territories for side in FACTIONS}
        return {state.player_of(side): state.units_of(side) for side in FACTIONS}

    # The real board

    def pieces(self, state: T) -> Pieces:
        return real_board.pieces_of(state)

    def uncounted(self, state: T, place: str) -> tuple[str, ...]:
        return real_board.uncounted(state, place)

    def has_untold_moves(self, state: T) -> bool:
        is_moving = state.phase != "setup" or not state.round
        return not state.is_tracked and state.real_board == "untold" and is_moving

    def order_lines(self, state: T, orders: Sequence[Order]) -> list[Item]:
        return real_board.order_lines(state, orders)

    def check_lines(self, state: T, checks: Sequence[Check]) -> list[Item]:
        return real_board.check_lines(state, checks)

    def deed_line(self, state: T, deed: Deed, orders: Sequence[Order]) -> Item:
        return real_board.deed_line(state, deed, orders)

    def board_with(self, state: T, pieces: Pieces) -> dict[str, Any]:
        if state.real_board == "counted":
            real_board.lay_out(state := self.copy(state), pieces)
        return self.board(state)

    def set_up_lines(self, state: T) -> list[Item]:
        return real_board.set_up_lines(state)

    def packing(self, state: T) -> Packing:
        if state.real_board != "untold":
            return super().packing(state)
        is_free = state.phase != "setup" and not (state.closing or state.is_playing_a_card())
        can = bool(state.own_chart) and is_free and not seats.is_asking_for_the_board(state)
        return Packing(set_up_texts.packing(can), can)

    def take_down(self, state: T, log: Log) -> None:
        entering.take_down(state)

    def fixes(self, state: T) -> list[Fix]:
        return corrections.fixes_of(state)

    def set_board(self, state: T, changes: Mapping[tuple[str, ...], Plain], log: Log) -> None:
        super().set_board(state, changes, log)
        if problem := next(board.problems_of(state), ""):
            raise Refused(questions.impossible(problem))
        if state.phase != "setup":
            state.end_if_won(log)

    def board_problems(self, state: T) -> Iterator[str]:
        return board.problems_of(state)

    # Seats, bots and an early end

    def think(self, state: T, prompt: Prompt) -> Move:
        return tactics.decide(state, prompt, coins_in(state.hand_of(state.faction)))

    def stand_in(self, setup: Setup, bots: Sequence[str], rng: random.Random) -> StandIn:
        return Players(bots, rng) if _is_tracked(setup) else UnseenBoard(self, setup, bots, rng)

    def seat_changed(self, state: T, before: Seat | None, after: Seat, log: Log) -> None:
        is_leaving = before and before.plays != after.plays == "nobody"
        if is_leaving and seats.is_asking_for_the_board(state):
            raise Refused(set_up_texts.answer_first())
        super().seat_changed(state, before, after, log)

    def player_changed(self, state: T, faction: str, log: Log) -> None:
        seats.player_changed(state, faction)

    def is_under_way(self, state: T) -> bool:
        """While a board is entered, neither side's holdings are known."""
        is_entering = any(isinstance(step, entering.BoardTaken) for step in state.stack)
        return is_entering or (state.is_tracked and super().is_under_way(state)) or bool(state.dice)

    def before_standings(self, state: T) -> Sequence[Step[Any, Any]]:
        return counting.for_the_standings(state)

    def standings(self, state: T, log: Log) -> None:
        tallies = {side: state.tally(side) for side in FACTIONS}
        scores = {side: (each.objectives, each.territories) for side, each in tallies.items()}
        objectives, territories = zip(*scores.values(), strict=True)
        by_objectives = len(set(objectives)) > 1
        how = news.standings(by_objectives, *(objectives if by_objectives else territories))
        state.end_on(scores, how, log)

    # The owner's files

    def advice(self, entered: Collection[str]) -> Mapping[int, str]:
        return {} if MAP_FILE.name in entered else set_up_texts.without_a_map()

    def take_files(self, state: T, files: Mapping[str, str]) -> None:
        seats.offer_board(state, files)

    def learned(self, state: T, event: Learned, files: Mapping[str, str]) -> Mapping[str, str]:
        if isinstance(event, ScenarioEntered) and MAP_FILE.name in files:
            text = with_scenario(files[MAP_FILE.name], event.number, event.scenario)
            return {MAP_FILE.name: text}
        return super().learned(state, event, files)


class BasicTraining(TownGame[BasicTown]):
    id = "pvz-basic"
    title = marked("Risk: Plants vs. Zombies, Basic Training")
    short_title = marked("PvZ Basic Training")
    mode = marked("Basic Training")
    rules_type = BasicRules

    def __init__(self) -> None:
        super().__init__(BasicTown, STEPS, EVENTS)

    def begin(self, setup: Setup) -> BasicTown:
        return _begin(BasicTown, setup)


class AdvancedPlay(TownGame[AdvancedTown]):
    id = "pvz-advanced"
    title = marked("Risk: Plants vs. Zombies, Advanced Play")
    short_title = marked("PvZ Advanced Play")
    mode = marked("Advanced Play")
    rules_type = AdvancedRules

    def __init__(self) -> None:
        super().__init__(AdvancedTown, (*STEPS, *ADVANCED_STEPS), EVENTS)

    def begin(self, setup: Setup) -> AdvancedTown:
        state = _begin(AdvancedTown, setup)
        if not state.is_tracked:
            known = [each.name for each in known_sheet().objective]
            state.possible_objectives = [*state.own_chart.objectives] if state.own_chart else known
        for tally in state.told.values():
            tally.territories = (TERRITORIES - SITES - state.rules.neutral) // 2
        return state
