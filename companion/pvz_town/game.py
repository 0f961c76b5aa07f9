"""Basic Training and Advanced Play. They differ only in how the board is set up."""

import random
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

import msgspec

from companion.kit.chance import Chance
from companion.kit.checklist import Pieces
from companion.kit.combat import CLASSIC, FOG
from companion.kit.contract import Move, StandIn
from companion.kit.corrections import Fix
from companion.kit.errors import Refused
from companion.kit.events import Event, Learned, Log
from companion.kit.news import News
from companion.kit.odds import Kind
from companion.kit.prompts import Change, Item, Prompt
from companion.kit.seats import Seat
from companion.kit.setup import Plain, Setup
from companion.kit.state import Step
from companion.kit.words import Words
from companion.pvz.card_file import CARD_FILE, entered_cards
from companion.pvz.factions import FACTIONS, PLANTS, ZOMBIES
from companion.pvz.game import PvzGame
from companion.pvz.state import CardStep
from companion.pvz.steps.hand import MOST_IN_HAND, ShowHand, coins_in
from companion.pvz_town import board, orders
from companion.pvz_town.bots.stand_in import STYLES, Players, UnseenBoard
from companion.pvz_town.bots.tactics import decide, forecast
from companion.pvz_town.events import EVENTS, ScenarioEntered, town_news, words_for
from companion.pvz_town.maps.box import known_sheet
from companion.pvz_town.maps.chart import chart_of
from companion.pvz_town.maps.checks import SITES, TERRITORIES
from companion.pvz_town.maps.file import MAP_FILE, practice_text, read_map, with_scenario
from companion.pvz_town.maps.sheet import Scenario, Sheet
from companion.pvz_town.options import AdvancedRules, BasicRules, TownRules
from companion.pvz_town.state import OBJECTIVES_TO_WIN, AdvancedTown, BasicTown, Tally, Town
from companion.pvz_town.steps import deploy, entering, invasion, light, set_up, standings, turn

__all__ = ["AdvancedPlay", "BasicTraining", "TownGame"]

T = TypeVar("T", bound=Town)

STEPS: tuple[type[Step[Any, Any]], ...] = (
    set_up.LayOut,
    set_up.RollForFirst,
    entering.OfferBoard,
    entering.PickHeld,
    entering.CountUnits,
    entering.PickWagons,
    entering.PickObjectives,
    entering.PickCollected,
    entering.KeepScenario,
    entering.GoOnInFull,
    turn.BeginTurn,
    turn.BeginPhase,
    deploy.CountTerritories,
    deploy.CountWagons,
    deploy.CountRegions,
    deploy.Deploy,
    deploy.Trade,
    light.ThrowFreely,
    light.SameInvasion,
    light.Claim,
    invasion.ChooseInvasion,
    invasion.Battle,
    invasion.PressOn,
    invasion.Conquer,
    invasion.MoveIn,
    turn.Collect,
    turn.Maneuver,
    turn.ManeuverTo,
    turn.ManeuverUnits,
    standings.CountAtTheEnd,
)
ADVANCED_STEPS: tuple[type[Step[Any, Any]], ...] = (
    set_up.DrawWagons,
    set_up.DrawObjectives,
    set_up.GuardSites,
    set_up.DrawGnomes,
    set_up.TurnToPlace,
    set_up.PlaceUnseen,
    set_up.PlaceOne,
    set_up.PlaceTheRest,
)

REMINDERS = {
    "deploy": "A unit for every 3 territories and wagons, at least 3. Add the bonus of each region "
    "that you wholly hold. Once a turn you may trade cards with 2 to 10 coins.",
    "invade": "Up to 3 dice against 2, and only 2 into fog. Leave one unit at home. The defender "
    "wins ties. The other player throws for gnomes, with all the dice they can.",
    "collect": "An objective, or else a card for a conquest. Take one objective that you have "
    "achieved, or a card if you conquered a territory, but never both.",
    "maneuver": "One move of any size through your own territories. Leave one unit behind.",
}
TO_WIN = "Three objectives win. So does eliminating the other faction."
TO_DOMINATE = "Eliminate the other faction to win. There are no objectives, and gnomes may remain."
WITHOUT_A_MAP = (
    "A bot needs a map, and the box's has not been entered. Tonight you can play Front Yard "
    "Skirmish at once, this game on your own board after tracing it over a photo, or this game "
    "on Shambler's practice map, which you print."
)


def _is_tracked(setup: Setup) -> bool:
    """A bot cannot play a board that it does not see."""
    has_a_bot = len(setup.players) == 1 or any(seat.plays == "bot" for seat in setup.seats)
    return setup.rules.tracking == "full" or has_a_bot


def _own_sheet(rules: TownRules, files: Mapping[str, str]) -> Sheet | None:
    is_entered = rules.map == "own" and MAP_FILE.name in files
    return read_map(files[MAP_FILE.name]) if is_entered else None


def _sheet(rules: TownRules, files: Mapping[str, str]) -> Sheet:
    return _own_sheet(rules, files) or read_map(practice_text())


def _scenario(rules: TownRules, sheet: Sheet) -> Scenario:
    if isinstance(rules, BasicRules) and rules.scenario <= len(sheet.scenario):
        return sheet.scenario[rules.scenario - 1]
    return Scenario()


def _begin(kind: type[T], setup: Setup) -> T:
    state = kind(
        players=setup.players,
        seats=setup.seats,
        rules=setup.rules,
        chance=Chance(setup.seed),
        cards=entered_cards(setup.files),
    )
    if _is_tracked(setup):
        sheet = _sheet(setup.rules, setup.files)
        state.track(chart_of(sheet))
    else:
        sheet = known_sheet()
        state.told = {faction: Tally() for faction in FACTIONS}
    entering.begin_set_up(state, _scenario(setup.rules, sheet))
    return state


class TownGame(PvzGame[T]):
    drawing = "town"
    files = (MAP_FILE, CARD_FILE)
    bots = STYLES
    bots_need: ClassVar[Mapping[str, Plain]] = {"tracking": "full"}
    standings_rule = standings.RULE

    def board(self, state: T) -> dict[str, Any]:
        return board.board_of(state)

    def words(self, event: Event) -> Words:
        return words_for(event)

    def news(self, event: Event) -> News:
        return town_news(event) or super().news(event)

    def reminder(self, state: T) -> str:
        if state.rules.is_domination:
            draw = "Draw one card if you conquered a territory."
            return draw if state.phase == "collect" else REMINDERS.get(state.phase, TO_DOMINATE)
        return REMINDERS.get(state.phase, TO_WIN)

    def goal(self, state: T) -> str:
        if state.rules.is_domination:
            return "Eliminate the other faction."
        have = ", ".join(f"{side} {state.tally(side).objectives}" for side in FACTIONS)
        return f"{OBJECTIVES_TO_WIN} objectives win: {have}."

    def battles(self, rules: TownRules) -> Mapping[str, Kind]:
        return {"classic": Kind(CLASSIC), "fog": Kind(FOG)}

    def is_zombies_turn(self, state: T) -> bool:
        return state.faction == ZOMBIES and state.phase != "setup"

    def fixes(self, state: T) -> list[Fix]:
        return board.fixes_of(state)

    def set_board(self, state: T, changes: Mapping[tuple[str, ...], Plain], log: Log) -> None:
        super().set_board(state, changes, log)
        if problem := next(board.problems_of(state), ""):
            raise Refused(f"That board is impossible: {problem}. Correct that part too.")
        if state.phase != "setup":
            state.end_if_won(log)

    def board_problems(self, state: T) -> Iterator[str]:
        return board.problems_of(state)

    def strength(self, state: T) -> dict[str, int]:
        """Units where they are known, and otherwise territories."""
        if not state.is_tracked:
            return {state.player_of(side): state.told[side].territories for side in FACTIONS}
        return {state.player_of(side): state.units_of(side) for side in FACTIONS}

    def standings(self, state: T, log: Log) -> None:
        state.push(standings.CountAtTheEnd(PLANTS))

    # The checklist

    def pieces(self, state: T) -> Pieces:
        """None is known while a game's board is being entered."""
        if state.phase == "setup" and state.round:
            return {}
        return orders.pieces_of(state)

    def change_words(self, state: T, change: Change) -> Item:
        return orders.line_for(state, change)

    def shared_lines(self, state: T, lines: list[Item]) -> list[Item]:
        return orders.as_moves(lines)

    def checklist_waits(self, state: T) -> bool:
        step = state.stack[-1]
        is_dealing = state.is_tracked and isinstance(step, set_up.Draw | entering.Entry)
        return is_dealing or isinstance(step, invasion.MoveIn) or super().checklist_waits(state)

    def put_back(self, left: T, reached: T) -> tuple[Item, ...]:
        """Nothing can be said between a board that is known and one that is not."""
        if left.round and not (self.pieces(left) and self.pieces(reached)):
            return ()
        return super().put_back(left, reached)

    def pending_moves(self, state: T, stored: dict[str, Any]) -> list[Item]:
        if any(isinstance(step, set_up.LayOut) for step in state.stack):
            state.to_do.set_out = {place: {} for place, has in self.pieces(state).items() if has}
        moves = [
            Item(f"{name}: {side} {units}", region, stored["to_set"][name], (name,))
            for name, region, side, units in state.forces()
            if name in stored.get("to_set", {})
        ]
        return moves + msgspec.convert(stored.get("reminders", []), list[Item])

    # Bots

    def think(self, state: T, prompt: Prompt) -> Move:
        return decide(state, prompt, coins_in(state.hand_of(state.faction)))

    def forecast(self, state: T) -> list[Item]:
        return forecast(state)

    def stand_in(self, setup: Setup, bots: Sequence[str], rng: random.Random) -> StandIn:
        return Players(bots, rng) if _is_tracked(setup) else UnseenBoard(self, setup, bots, rng)

    def seat_changed(self, state: T, before: Seat | None, after: Seat, log: Log) -> None:
        is_offered = any(isinstance(step, entering.OfferBoard) for step in state.stack)
        if is_offered and before and before.plays != after.plays == "nobody":
            raise Refused("Shambler has asked about the bot's board. Answer that first.")
        super().seat_changed(state, before, after, log)

    def player_changed(self, state: T, faction: str, log: Log) -> None:
        if not state.is_tracked:
            return
        if not state.is_shambler(faction):
            state.most_cards.setdefault(faction, min(MOST_IN_HAND, len(state.hand_of(faction))))
        elif state.most_cards.pop(faction) and state.phase != "setup":
            state.push(ShowHand(faction))

    # The owner's files

    def advice(self, entered: Collection[str]) -> Mapping[int, str]:
        return {} if MAP_FILE.name in entered else {1: WITHOUT_A_MAP}

    def take_files(self, state: T, files: Mapping[str, str]) -> None:
        is_offered = any(isinstance(step, entering.OfferBoard) for step in state.stack)
        if state.is_tracked or is_offered or not any(map(state.is_shambler, FACTIONS)):
            return
        if state.dice or isinstance(state.stack[-1], CardStep):
            raise Refused("A card is being played. Finish that, then give the seat to a bot.")
        sheet = _sheet(state.rules, files)
        state.push(entering.OfferBoard(chart_of(sheet), _scenario(state.rules, sheet)))

    def learned(self, state: T, event: Learned, files: Mapping[str, str]) -> Mapping[str, str]:
        if isinstance(event, ScenarioEntered) and MAP_FILE.name in files:
            return {
                MAP_FILE.name: with_scenario(files[MAP_FILE.name], event.number, event.scenario)
            }
        return super().learned(state, event, files)


class BasicTraining(TownGame[BasicTown]):
    id = "pvz-basic"
    title = "Risk: Plants vs. Zombies, Basic Training"
    short_title = "PvZ Basic Training"
    rules_type = BasicRules

    def __init__(self) -> None:
        super().__init__(BasicTown, STEPS, EVENTS)

    def begin(self, setup: Setup) -> BasicTown:
        return _begin(BasicTown, setup)


class AdvancedPlay(TownGame[AdvancedTown]):
    id = "pvz-advanced"
    title = "Risk: Plants vs. Zombies, Advanced Play"
    short_title = "PvZ Advanced Play"
    rules_type = AdvancedRules

    def __init__(self) -> None:
        super().__init__(AdvancedTown, (*STEPS, *ADVANCED_STEPS), EVENTS)

    def begin(self, setup: Setup) -> AdvancedTown:
        state = _begin(AdvancedTown, setup)
        if not state.is_tracked:
            sheet = _own_sheet(state.rules, setup.files) or known_sheet()
            state.possible_objectives = [each.name for each in sheet.objective]
        for tally in state.told.values():
            tally.territories = (TERRITORIES - SITES - state.rules.neutral) // 2
        return state
