"""Entering a whole board: a scenario when it is first played, or a game that a bot joins.

The phase is "setup" meanwhile, so that territories may be empty and nobody wins.
"""

from typing import Any, TypeVar

from msgspec.structs import replace

from companion.kit.events import Log, SeatChanged
from companion.kit.prompts import DONE, Allocate, Choice, Link, Number, Option
from companion.kit.state import Step
from companion.kit.words import counted
from companion.pvz.factions import FACTIONS, GNOMES, PLANTS, ZOMBIES
from companion.pvz.steps.hand import ShowHand
from companion.pvz_town.events import BoardEntered, ScenarioEntered
from companion.pvz_town.maps.chart import Chart
from companion.pvz_town.maps.checks import OBJECTIVES_IN_PLAY, SCENARIO_WAGONS
from companion.pvz_town.maps.sheet import MOST_IN_A_SCENARIO, Scenario
from companion.pvz_town.options import AdvancedRules, BasicRules
from companion.pvz_town.state import MOST_WAGONS, Town, objective_place
from companion.pvz_town.steps import set_up
from companion.pvz_town.steps.asking import territory_options
from companion.pvz_town.steps.deploy import CountRegions, CountTerritories, CountWagons, Trade
from companion.pvz_town.steps.invasion import ChooseInvasion
from companion.pvz_town.steps.light import Claim, ThrowFreely

V = TypeVar("V")


def begin_set_up(state: Town, scenario: Scenario) -> None:
    """Push the whole of the set-up. Advanced Play has an empty scenario."""
    if not isinstance(state.rules, BasicRules):
        state.push(set_up.RollForFirst(to_place=True))
        if state.is_tracked:
            state.push(set_up.LayOut("the board"))
        state.push(
            set_up.DrawWagons(),
            set_up.DrawObjectives(),
            set_up.GuardSites(),
            set_up.DrawGnomes(),
        )
        return
    number = state.rules.scenario
    _set_markers(state, scenario)
    state.push(set_up.LayOut(f"Scenario {number}"), set_up.RollForFirst())
    if not state.is_tracked:
        return
    steps = _asking_markers(state)
    if scenario.plants and scenario.zombies and sum(map(len, scenario.forces)) == len(state.owners):
        for side, force in zip((*FACTIONS, GNOMES), scenario.forces, strict=True):
            for name, units in force.items():
                state.set_force(name, side, units)
    else:
        steps = [*_asking_units(state), *steps]
    if steps:
        state.push(*steps, KeepScenario(number))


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


class Entry(Step[Town, V]):
    """A question about the board that the table is copying. No checklist is shown with it."""


def _which(state: Town, text: str, options: list[Option], least: int, most: int) -> Allocate:
    return Allocate(
        text=text,
        actor=state.a_person(),
        options=tuple(options),
        min=least,
        max=most,
        default={option.id: 1 for option in options[:least]},
        suggests=False,
    )


class PickHeld(Entry[dict[str, int] | None], tag="PickHeld"):
    """The Plants' territories, then the Zombies'. The gnomes have the rest."""

    faction: str

    def ask(self, state: Town) -> Allocate | None:
        empty = state.held_by("")
        most = len(empty) - (self.faction == PLANTS)
        if most < 1:
            return None
        text = f"Pick each territory that the {self.faction} hold."
        return _which(state, text, territory_options(state, empty, most=1), 1, most)

    def play(self, state: Town, value: dict[str, int] | None, log: Log) -> None:
        for name in value or ():
            state.set_force(name, self.faction, 1)
        if self.faction == ZOMBIES:
            for name in state.held_by(""):
                state.set_force(name, GNOMES, 1)


class CountUnits(Entry[int], tag="CountUnits"):
    place: str

    def ask(self, state: Town) -> Number:
        side = state.owners[self.place].lower()
        return Number(
            text=f"How many {side} are in {self.place}?",
            short=f"{self.place}: {side}?",
            actor=state.a_person(),
            places=(self.place,),
            min=1,
            max=MOST_IN_A_SCENARIO,
            default=1,
            suggests=False,
        )

    def play(self, state: Town, value: int, log: Log) -> None:
        state.units[self.place] = value


class PickWagons(Entry[dict[str, int]], tag="PickWagons"):
    count: int

    def ask(self, state: Town) -> Allocate:
        options = territory_options(state, list(state.owners), most=1)
        text = f"Pick the {self.count} territories with a wagon."
        return _which(state, text, options, self.count, self.count)

    def play(self, state: Town, value: dict[str, int], log: Log) -> None:
        state.wagons = [name for name in state.owners if name in value]


class PickObjectives(Entry[dict[str, int]], tag="PickObjectives"):
    def ask(self, state: Town) -> Allocate:
        options = [Option(name, name, max=1) for name in state.chart.objectives]
        text = f"Pick the {OBJECTIVES_IN_PLAY} objectives of this game, collected or not."
        return _which(state, text, options, OBJECTIVES_IN_PLAY, OBJECTIVES_IN_PLAY)

    def play(self, state: Town, value: dict[str, int], log: Log) -> None:
        state.objectives = {name: "" for name in state.chart.objectives if name in value}


class PickCollected(Entry[dict[str, int] | None], tag="PickCollected"):
    faction: str
    count: int

    def ask(self, state: Town) -> Allocate | None:
        options = [Option(name, name, max=1) for name, by in state.objectives.items() if not by]
        count = min(len(options), self.count - state.tally(self.faction).objectives)
        if count <= 0:
            return None
        text = f"Pick the {counted(count, 'objective')} that the {self.faction} have collected."
        return _which(state, text, options, count, count)

    def play(self, state: Town, value: dict[str, int] | None, log: Log) -> None:
        state.objectives |= dict.fromkeys(value or (), self.faction)


class KeepScenario(Step[Town, None], tag="KeepScenario"):
    number: int

    def play(self, state: Town, value: None, log: Log) -> None:
        forces = ({n: state.units[n] for n in state.held_by(side)} for side in (*FACTIONS, GNOMES))
        scenario = Scenario(list(state.wagons), list(state.objectives), *forces)
        log.append(ScenarioEntered(self.number, scenario))


class OfferBoard(Entry[str | None], tag="OfferBoard"):
    """A bot has been given a seat in light tracking."""

    chart: Chart
    scenario: Scenario

    def ask(self, state: Town) -> Choice | None:
        if not any(map(state.is_shambler, FACTIONS)):
            return None
        chart = self.chart
        text = f"A bot needs the whole board. Enter it once, on {chart.title}, and go on in full?"
        if chart.practice:
            text += " For the box's board, choose Not now and trace it first."
        enter = Option("enter", "Use practice map" if chart.practice else "Enter the board")
        return Choice(
            text=text,
            short="A bot needs the whole board",
            actor=state.a_person(),
            options=(enter, Option(DONE, "Not now", detail="A person keeps the seat.")),
            default=enter.id,
            suggests=not chart.practice,
            link=Link("Trace your map", "/town/map") if chart.practice else None,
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
        collected = [PickCollected(side, state.told[side].objectives) for side in FACTIONS]
        named = state.objectives
        state.track(self.chart)
        _set_markers(state, self.scenario)
        state.objectives = {name: named.get(name, "") for name in state.objectives}
        state.stack = [
            ChooseInvasion() if isinstance(step, ThrowFreely) else step
            for step in state.stack
            if not isinstance(step, CountTerritories | CountWagons | CountRegions | Trade | Claim)
        ]
        steps = *_asking_units(state), *_asking_markers(state), *collected
        state.push(*steps, GoOnInFull(state.phase))
        state.phase = "setup"


class GoOnInFull(Entry[str | None], tag="GoOnInFull"):
    phase: str

    def ask(self, state: Town) -> Choice | None:
        """Light tracking only knew that a defender had lost a unit."""
        if not state.now.has_conquered or self.phase == "maneuver":
            return None
        return Choice(
            text=f"Have the {state.faction} conquered a territory this turn?",
            actor=state.a_person(state.turn),
            options=(Option("yes", "Yes"), Option("no", "No")),
            default="yes",
            suggests=False,
        )

    def play(self, state: Town, value: str | None, log: Log) -> None:
        state.phase, state.now.has_conquered = self.phase, value == "yes"
        for place in *state.owners, *map(objective_place, state.objectives):
            state.to_do.done_by_hand(place)
        log.append(BoardEntered())
        if state.has_left(state.faction):
            state.drop_turn()
        state.push(*(ShowHand(side) for side in FACTIONS))
        state.end_if_won(log)
