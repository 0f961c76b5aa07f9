"""Basic Training and Advanced Play. They differ only in how the board is set up."""

import random
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from companion.kit.chance import Chance
from companion.kit.corrections import Fix
from companion.kit.errors import Refused
from companion.kit.events import Event, Log
from companion.kit.game import Move, StandIn, Step
from companion.kit.prompts import Item, Prompt
from companion.kit.setup import Plain, Setup
from companion.kit.words import Words
from companion.pvz.card_file import CARD_FILE, entered_cards
from companion.pvz.factions import FACTIONS, GNOMES
from companion.pvz.game import PvzGame
from companion.pvz.hand import coins_in
from companion.pvz_town import board, deployment, invasion, setting_up, turn
from companion.pvz_town.bots.stand_in import STYLES, Players, UnseenBoard
from companion.pvz_town.bots.tactics import decide, forecast
from companion.pvz_town.events import EVENTS, words_for
from companion.pvz_town.maps.box import known_sheet
from companion.pvz_town.maps.chart import chart_of
from companion.pvz_town.maps.checks import SITES, TERRITORIES, scenario_check
from companion.pvz_town.maps.file import MAP_FILE, practice_text, read_map
from companion.pvz_town.maps.sheet import Sheet
from companion.pvz_town.options import AdvancedRules, BasicRules
from companion.pvz_town.state import AdvancedTown, BasicTown, Tally, Town

T = TypeVar("T", bound=Town)

STEPS: tuple[type[Step[Any, Any]], ...] = (
    setting_up.LayOut,
    setting_up.RollForFirst,
    turn.BeginTurn,
    turn.BeginPhase,
    deployment.CountTerritories,
    deployment.CountWagons,
    deployment.CountRegions,
    deployment.Deploy,
    deployment.Trade,
    invasion.ThrowFreely,
    invasion.ChooseInvasion,
    invasion.Battle,
    invasion.PressOn,
    invasion.MoveIn,
    turn.Collect,
    turn.Maneuver,
    turn.ManeuverTo,
    turn.ManeuverUnits,
)
ADVANCED_STEPS: tuple[type[Step[Any, Any]], ...] = (
    setting_up.DrawWagons,
    setting_up.DrawObjectives,
    setting_up.GuardSites,
    setting_up.DrawGnomes,
    setting_up.TurnToPlace,
    setting_up.PlaceUnseen,
    setting_up.PlaceOne,
    setting_up.PlaceTheRest,
)

REMINDERS = {
    "deploy": "Add your territories and wagons and divide by 3; you get at least 3. Add the bonus "
    "of each region that you wholly hold. Once a turn you may trade cards with 2 to 10 coins.",
    "invade": "Attack with up to 3 dice, or 2 into fog, and leave one unit at home. The defender "
    "throws 1 or 2 and wins ties. The other player throws for gnomes, with all the dice they can.",
    "collect": "Take one objective that you have achieved, or a card if you conquered a "
    "territory, but never both.",
    "maneuver": "Once, move any number of units to a territory that your own territories join "
    "them to. Leave one behind.",
}
TO_WIN = "Collect three objectives to win, or eliminate the other faction."
TO_DOMINATE = "There are no objectives. Eliminate the other faction to win, even if gnomes remain."


def _is_tracked(setup: Setup) -> bool:
    """Shambler cannot play a board that it does not see."""
    return setup.rules.tracking == "full" or len(setup.players) == 1


def _sheet(setup: Setup) -> Sheet:
    if not _is_tracked(setup):
        return known_sheet()
    if setup.rules.map == "own" and MAP_FILE.name in setup.files:
        return read_map(setup.files[MAP_FILE.name])
    return read_map(practice_text())


def _empty_town(kind: type[T], setup: Setup, sheet: Sheet) -> T:
    state = kind(
        players=setup.players,
        rules=replace(setup.rules, tracking="full" if _is_tracked(setup) else "light"),
        chance=Chance(setup.seed),
        cards=entered_cards(setup.files),
    )
    if state.is_tracked:
        state.chart = chart_of(sheet)
        state.owners = dict.fromkeys(state.chart.map.neighbours, "")
        state.units = dict.fromkeys(state.owners, 0)
        state.most_cards = dict.fromkeys(FACTIONS[: len(setup.players)], 0)
    else:
        state.told = {faction: Tally() for faction in FACTIONS}
    return state


class TownGame(PvzGame[T]):
    drawing = "town"
    files = (MAP_FILE, CARD_FILE)
    pages = (*PvzGame.pages, "town")
    bots = STYLES

    def board(self, state: T) -> dict[str, Any]:
        return board.board_of(state)

    def words(self, event: Event) -> Words:
        return words_for(event)

    def reminder(self, state: T) -> str:
        if state.rules.is_domination:
            draw = "Draw one card if you conquered a territory."
            return draw if state.phase == "collect" else REMINDERS.get(state.phase, TO_DOMINATE)
        return REMINDERS.get(state.phase, TO_WIN)

    def fixes(self, state: T) -> list[Fix]:
        return board.fixes_of(state)

    def set_board(self, state: T, changes: Mapping[tuple[str, ...], Plain], log: Log) -> None:
        board.set_board(state, changes)

    def problems(self, state: T) -> list[str]:
        return board.problems_of(state)

    def strength(self, state: T) -> dict[str, int]:
        """Units where they are known, and otherwise territories."""
        if not state.is_tracked:
            return {state.player_of(side): state.told[side].territories for side in FACTIONS}
        return {state.player_of(side): state.units_of(side) for side in FACTIONS}

    def think(self, state: T, prompt: Prompt) -> Move:
        return decide(state, prompt, coins_in(state.shambler_hand))

    def forecast(self, state: T) -> list[Item]:
        return forecast(state)

    def stand_in(self, setup: Setup, bots: Sequence[str], rng: random.Random) -> StandIn:
        return Players(bots, rng) if _is_tracked(setup) else UnseenBoard(self, setup, bots, rng)


class BasicTraining(TownGame[BasicTown]):
    id = "pvz-basic"
    title = "Risk: Plants vs. Zombies, Basic Training"
    short_title = "PvZ Basic Training"
    rules_type = BasicRules

    def __init__(self) -> None:
        super().__init__(BasicTown, STEPS, EVENTS)

    def begin(self, setup: Setup) -> BasicTown:
        sheet, number = _sheet(setup), setup.rules.scenario
        state = _empty_town(BasicTown, setup, sheet)
        if state.is_tracked and (problem := scenario_check(sheet, number).problem):
            raise Refused(
                f"Scenario {number} of your map is not ready. {problem} Finish it in the map "
                "editor, or choose Advanced Play or the practice map."
            )
        scenario = sheet.scenario[number - 1]
        state.wagons, state.objectives = scenario.wagons, dict.fromkeys(scenario.objectives, "")
        for side, force in zip((*FACTIONS, GNOMES), scenario.forces, strict=True):
            for name, units in force.items():
                state.set_force(name, side, units)
        state.push(setting_up.LayOut(f"Scenario {number}"), setting_up.RollForFirst())
        return state


class AdvancedPlay(TownGame[AdvancedTown]):
    id = "pvz-advanced"
    title = "Risk: Plants vs. Zombies, Advanced Play"
    short_title = "PvZ Advanced Play"
    rules_type = AdvancedRules

    def __init__(self) -> None:
        super().__init__(AdvancedTown, (*STEPS, *ADVANCED_STEPS), EVENTS)

    def begin(self, setup: Setup) -> AdvancedTown:
        state = _empty_town(AdvancedTown, setup, _sheet(setup))
        for tally in state.told.values():
            tally.territories = (TERRITORIES - SITES - state.rules.neutral) // 2
        state.push(
            setting_up.DrawWagons(),
            setting_up.DrawObjectives(),
            setting_up.GuardSites(),
            setting_up.DrawGnomes(),
            *[setting_up.LayOut("the board")] * state.is_tracked,
            setting_up.RollForFirst(to_place=True),
        )
        return state
