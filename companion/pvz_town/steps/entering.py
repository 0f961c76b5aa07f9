"""Entering a whole board: a scenario when it is first played, for a bot, or to pack it away.

The phase is "setup" meanwhile, so that territories may be empty and nobody wins.
"""

from typing import Any, TypeVar

from msgspec.structs import replace

from companion.kit.events import Log, SeatChanged
from companion.kit.language import translated
from companion.kit.prompts import DONE, Allocate, Choice, Number, Option
from companion.kit.state import Step
from companion.pvz.factions import FACTIONS, GNOMES, PLANTS, SIDES, ZOMBIES
from companion.pvz.steps.asking import choice, number
from companion.pvz.steps.hand import ShowHand
from companion.pvz.texts.names import said
from companion.pvz_town.events import BoardEntered, ScenarioEntered
from companion.pvz_town.maps.chart import Chart
from companion.pvz_town.maps.checks import OBJECTIVES_IN_PLAY, SCENARIO_WAGONS
from companion.pvz_town.maps.sheet import MOST_IN_A_SCENARIO, Scenario
from companion.pvz_town.options import AdvancedRules, BasicRules
from companion.pvz_town.state import MOST_WAGONS, Town
from companion.pvz_town.steps import counting, set_up
from companion.pvz_town.steps.collect import Claim
from companion.pvz_town.steps.deploy import Trade
from companion.pvz_town.steps.invasion import ChooseInvasion
from companion.pvz_town.steps.light import ThrowFreely
from companion.pvz_town.steps.set_up import pick
from companion.pvz_town.steps.territories import territory_options
from companion.pvz_town.texts import set_up as texts

V = TypeVar("V")

ONLY_IN_LIGHT = (
    counting.CountTerritories, counting.CountWagons, counting.CountRegions, counting.QuerySum,
    counting.Recount, counting.CountAtTheEnd, Trade, Claim,
)  # fmt: skip


def begin_set_up(state: Town, scenario: Scenario) -> None:
    """Push the whole of the set-up. Advanced Play has an empty scenario."""
    if not isinstance(state.rules, BasicRules):
        state.push(set_up.RollForFirst(to_place=True))
        if state.is_tracked:
            state.push(set_up.SetOut(), set_up.LayOut())
        draws = set_up.DrawWagons(), set_up.DrawObjectives()
        state.push(*draws, set_up.GuardSites(), set_up.DrawGnomes())
        return
    _set_markers(state, scenario)
    state.push(set_up.SetOut(), set_up.LayOut(), set_up.RollForFirst())
    if not state.is_tracked:
        return
    steps = _asking_markers(state)
    if scenario.plants and scenario.zombies and sum(map(len, scenario.forces)) == len(state.owners):
        for side, force in zip(SIDES, scenario.forces, strict=True):
            for name, units in force.items():
                state.set_force(name, side, units)
    else:
        steps = [*_asking_units(state), *steps]
    if steps:
        state.push(*steps, KeepScenario(state.rules.scenario))


def take_down(state: Town) -> None:
    """The game stays in light tracking."""
    assert state.own_chart is not None
    state.last_throw = None
    state.use_map(state.own_chart)
    state.wagons = [name for name in state.wagons if name in state.owners]
    _ask_for_the_board(state, {side: state.told[side].objectives for side in FACTIONS})


def _ask_for_the_board(state: Town, objectives: dict[str, int]) -> None:
    collected = (PickCollected(side, count) for side, count in objectives.items())
    state.push(*_asking_units(state), *_asking_markers(state), *collected, BoardTaken(state.phase))
    state.phase = "setup"


def _set_markers(state: Town, scenario: Scenario) -> None:
    state.wagons, state.objectives = scenario.wagons, dict.fromkeys(scenario.objectives, "")


def _asking_units(state: Town) -> list[Step[Town, Any]]:
    return [PickHeld(PLANTS), PickHeld(ZOMBIES), *(CountUnits(name) for name in state.owners)]


def _asking_markers(state: Town) -> list[Step[Town, Any]]:
    """Those that the scenario does not give."""
    wagons = SCENARIO_WAGONS if isinstance(state.rules, BasicRules) else MOST_WAGONS
    steps: list[Step[Town, Any]] = []
    if len(state.wagons) != wagons:
        state.wagons = []
        steps.append(PickWagons(wagons))
    if len(state.objectives) != OBJECTIVES_IN_PLAY and not state.rules.is_domination:
        state.objectives = {}
        steps.append(PickObjectives())
    return steps


class Entry(set_up.Preparing[Town, V]):
    """A question about the board or the diagram that the table is copying."""


class PickHeld(Entry[dict[str, int] | None], tag="PickHeld"):
    """The Plants' territories, then the Zombies'. The gnomes have the rest."""

    faction: str

    def ask(self, state: Town) -> Allocate | None:
        empty = state.held_by("")
        most = len(empty) - (self.faction == PLANTS)
        if most < 1:
            return None
        words = texts.which_held(self.faction, 0 if state.round else state.rules.scenario_number)
        return pick(words, state, territory_options(state, empty, most=1), 1, most)

    def play(self, state: Town, value: dict[str, int] | None, log: Log) -> None:
        for name in value or ():
            state.set_force(name, self.faction, 1)
        if self.faction == ZOMBIES:
            for name in state.held_by(""):
                state.set_force(name, GNOMES, 1)


class CountUnits(Entry[int], tag="CountUnits"):
    place: str

    def ask(self, state: Town) -> Number:
        words, actor = texts.how_many_in(self.place, state.owners[self.place]), state.a_person()
        return number(words, actor, 1, MOST_IN_A_SCENARIO, 1, places=(self.place,), suggests=False)

    def play(self, state: Town, value: int, log: Log) -> None:
        state.units[self.place] = value


class PickWagons(Entry[dict[str, int]], tag="PickWagons"):
    count: int

    def ask(self, state: Town) -> Allocate:
        options = territory_options(state, list(state.owners), most=1)
        return pick(texts.which_wagons(self.count), state, options, self.count, self.count)

    def play(self, state: Town, value: dict[str, int], log: Log) -> None:
        state.wagons = [name for name in state.owners if name in value]


class PickObjectives(Entry[dict[str, int]], tag="PickObjectives"):
    def ask(self, state: Town) -> Allocate:
        options = [Option(name, translated(name), max=1) for name in state.chart.objectives]
        words = texts.which_objectives(OBJECTIVES_IN_PLAY)
        return pick(words, state, options, OBJECTIVES_IN_PLAY, OBJECTIVES_IN_PLAY)

    def play(self, state: Town, value: dict[str, int], log: Log) -> None:
        state.objectives = {name: "" for name in state.chart.objectives if name in value}


class PickCollected(Entry[dict[str, int] | None], tag="PickCollected"):
    faction: str
    count: int

    def ask(self, state: Town) -> Allocate | None:
        options = [
            Option(name, translated(name), max=1) for name, by in state.objectives.items() if not by
        ]
        count = min(len(options), self.count - [*state.objectives.values()].count(self.faction))
        if count <= 0:
            return None
        return pick(texts.which_collected(self.faction, count), state, options, count, count)

    def play(self, state: Town, value: dict[str, int] | None, log: Log) -> None:
        state.objectives |= dict.fromkeys(value or (), self.faction)


class KeepScenario(Step[Town, None], tag="KeepScenario"):
    number: int

    def play(self, state: Town, value: None, log: Log) -> None:
        forces = ({n: state.units[n] for n in state.held_by(side)} for side in SIDES)
        scenario = Scenario(list(state.wagons), list(state.objectives), *forces)
        log.append(ScenarioEntered(self.number, scenario))


class OfferBoard(Step[Town, str | None], tag="OfferBoard"):
    """A bot has been given a seat in light tracking."""

    chart: Chart
    scenario: Scenario

    def ask(self, state: Town) -> Choice | None:
        if not any(map(state.is_shambler, FACTIONS)):
            return None
        is_practice = self.chart.practice
        enter = texts.USE_PRACTICE_MAP if is_practice else texts.ENTER_THE_BOARD
        return choice(
            texts.offer_board(self.chart),
            state.a_person(),
            (said(enter), said(texts.NOT_NOW)),
            suggests=not is_practice,
            link=texts.linked(texts.TRACE_THE_MAP) if is_practice else None,
        )

    def play(self, state: Town, value: str | None, log: Log) -> None:
        if value == DONE:
            for n, seat in enumerate(state.seats):
                if seat.plays == "bot":
                    state.seats[n] = replace(seat, plays="person")
                    log.append(SeatChanged(seat, state.seats[n]))
        elif value and state.phase == "setup":
            self._set_up_again(state)
        elif value:
            self._enter(state)

    def _set_up_again(self, state: Town) -> None:
        has_dealt = not isinstance(state.stack[-1], set_up.DrawWagons)
        if has_dealt and isinstance(state.rules, AdvancedRules):
            state.rules = replace(state.rules, deal="table")
        state.stack.clear()
        state.track(self.chart)
        begin_set_up(state, self.scenario)

    def _enter(self, state: Town) -> None:
        collected = {side: state.told[side].objectives for side in FACTIONS}
        named = state.objectives
        state.track(self.chart)
        _set_markers(state, self.scenario)
        state.objectives = {name: named.get(name, "") for name in state.objectives}
        state.stack = [
            ChooseInvasion() if isinstance(step, ThrowFreely) else step
            for step in state.stack
            if not isinstance(step, ONLY_IN_LIGHT)
        ]
        _ask_for_the_board(state, collected)


class BoardTaken(Entry[str | None], tag="GoOnInFull"):
    phase: str

    def ask(self, state: Town) -> Choice | None:
        """Light tracking only knew that a defender had lost a unit."""
        if not (state.is_tracked and state.now.has_conquered) or self.phase == "maneuver":
            return None
        words, options = texts.has_conquered(state.faction), (said(texts.YES), said(texts.NO))
        return choice(words, state.a_person(state.turn), options, suggests=False)

    def play(self, state: Town, value: str | None, log: Log) -> None:
        state.phase, state.real_board = self.phase, "counted"
        log.append(BoardEntered())
        if not state.is_tracked:
            return
        state.now.has_conquered = value == texts.YES.id
        if state.has_left(state.faction):
            state.drop_turn()
        state.push(*(ShowHand(side) for side in FACTIONS))
        state.end_if_won(log)
