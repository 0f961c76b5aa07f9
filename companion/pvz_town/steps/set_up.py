"""Setting up the board: a scenario of Basic Training, or Advanced Play step by step."""

from typing import ClassVar

from companion.kit.events import Log
from companion.kit.prompts import (
    LEAVE_TO_SHAMBLER,
    Allocate,
    Choice,
    Dice,
    Item,
    Link,
    Notice,
    Option,
    Roll,
)
from companion.kit.state import Step
from companion.kit.words import counted
from companion.pvz.factions import DICE_COLOURS, FACTIONS, GNOMES, PLANTS, ZOMBIES, enemy_of
from companion.pvz.steps.dice_cards import Faces
from companion.pvz_town.events import FirstChosen, UnitsPlaced
from companion.pvz_town.maps.box import SITE_TERRITORIES
from companion.pvz_town.maps.checks import OBJECTIVES_IN_PLAY
from companion.pvz_town.state import MOST_WAGONS, AdvancedTown, Town, Turn
from companion.pvz_town.steps.asking import choice, is_asked, named_in, spread, territory_options
from companion.pvz_town.steps.turn import BeginTurn

STARTING_UNITS = 24
GNOMES_ON_A_SITE = 6
GNOMES_ELSEWHERE = 3
THE_REST = Option("rest", "Place all the rest", detail="Enter them together, not turn about.")


class LayOut(Step[Town, None], tag="LayOut"):
    """One checklist of all that stands on the board, as far as Shambler knows it."""

    title: str

    def ask(self, state: Town) -> Notice:
        short, actor = f"Set up {self.title}", state.a_person()
        if state.chart.practice:
            return Notice(
                text=f"{short} on {state.chart.title}. It is not the box's map.",
                short=f"{short}, practice map",
                actor=actor,
                link=Link("Print the map", "/town/practice"),
            )
        if state.is_tracked:
            return Notice(text=f"{short} on {state.chart.title}.", short=short, actor=actor)
        diagram = "As the rulebook's diagram shows"
        counts = "25 Plants", "25 Zombies", "60 Garden Gnomes"
        checklist = (
            *(Item(count, "Units", diagram) for count in counts),
            *(Item(name, "Station wagons") for name in state.wagons),
            *(Item(name, "Objectives") for name in state.objectives),
        )
        text = f"{short} on the town side of the board."
        return Notice(text=text, short=short, actor=actor, checklist=checklist)

    def play(self, state: Town, value: None, log: Log) -> None:
        pass


class RollForFirst(Step[Town, Faces | str], tag="RollForFirst"):
    to_place: bool = False
    """Whoever wins places the first unit. Otherwise they take the first turn."""

    def ask(self, state: Town) -> Roll:
        verb = "places" if self.to_place else "goes"
        return Roll(
            text=f"Throw one die of each colour. The higher {verb} first.",
            short=f"Who {verb} first? One die each",
            actor=state.a_person(),
            for_shambler=not state.people(),
            dice=tuple(Dice(faction, 1, 1, DICE_COLOURS[faction]) for faction in FACTIONS),
            options=(LEAVE_TO_SHAMBLER, *(Option(side, f"{side} first") for side in FACTIONS)),
        )

    def play(self, state: Town, value: Faces | str, log: Log) -> None:
        if isinstance(value, list):
            value = "" if value[0] == value[1] else PLANTS if value[0] > value[1] else ZOMBIES
        log.append(FirstChosen(value, self.to_place))
        if not value:
            state.push(self)
        elif self.to_place:  # P4: turn about, the other faction places the last unit.
            state.push(TurnToPlace(value), BeginTurn(enemy_of(value)))
        else:
            state.push(BeginTurn(value))


class Draw(Step[AdvancedTown, dict[str, int] | None]):
    """Things picked at random: by the table unseen, by the table and entered, or by Shambler."""

    text: ClassVar[str]
    short: ClassVar[str]

    def count(self, state: AdvancedTown) -> int:
        raise NotImplementedError

    def options(self, state: AdvancedTown) -> list[Option]:
        raise NotImplementedError

    def take(self, state: AdvancedTown, names: list[str]) -> None:
        raise NotImplementedError

    def ask(self, state: AdvancedTown) -> Notice | Allocate | None:
        count, actor = self.count(state), state.a_person()
        text, short = self.text.format(count), self.short.format(count)
        if not count or (state.is_tracked and state.rules.deal == "shambler"):
            return None
        if not state.is_tracked:
            return Notice(text=text, short=short, actor=actor)
        options = self.options(state)
        return Allocate(
            text=f"{text} Which are they?",
            short=short,
            actor=actor,
            options=tuple(options),
            min=count,
            max=count,
            default={option.id: 1 for option in options[:count]},
            suggests=False,
        )

    def play(self, state: AdvancedTown, value: dict[str, int] | None, log: Log) -> None:
        if state.is_tracked:
            names = [option.id for option in self.options(state)]
            drawn = value or state.chance.shuffled(names)[: self.count(state)]
            self.take(state, [name for name in names if name in drawn])


class DrawWagons(Draw, tag="DrawWagons"):
    text = (
        "Shuffle a faction deck and draw {} cards. Put a station wagon in each territory "
        "that they name, then shuffle them back."
    )
    short = "Draw {} cards: a wagon in each place"

    def count(self, state: AdvancedTown) -> int:
        return MOST_WAGONS

    def options(self, state: AdvancedTown) -> list[Option]:
        return territory_options(state, list(state.owners), most=1)

    def take(self, state: AdvancedTown, names: list[str]) -> None:
        state.wagons = names


class DrawObjectives(Draw, tag="DrawObjectives"):
    text = "Mix the objectives face down, and put {} of them on the board."
    short = "Lay out {} objectives at random"

    def count(self, state: AdvancedTown) -> int:
        return 0 if state.rules.is_domination else OBJECTIVES_IN_PLAY

    def options(self, state: AdvancedTown) -> list[Option]:
        return [Option(name, name, max=1) for name in state.chart.objectives]

    def take(self, state: AdvancedTown, names: list[str]) -> None:
        state.objectives = dict.fromkeys(names, "")


class GuardSites(Step[Town, None], tag="GuardSites"):
    def ask(self, state: Town) -> Notice | None:
        if state.is_tracked:
            return None
        return Notice(
            text=f"Put {GNOMES_ON_A_SITE} gnomes in each territory that has a Strategic Site.",
            short=f"{GNOMES_ON_A_SITE} gnomes on each site",
            actor=state.a_person(),
            checklist=tuple(Item(f"{name}: {GNOMES_ON_A_SITE}") for name in SITE_TERRITORIES),
        )

    def play(self, state: Town, value: None, log: Log) -> None:
        for name in state.chart.sites.values():
            state.set_force(name, GNOMES, GNOMES_ON_A_SITE)


class DrawGnomes(Draw, tag="DrawGnomes"):
    text = (
        "Draw {} cards, drawing again for any that names a Strategic Site. Put 3 gnomes in each "
        "territory named, then shuffle the cards back."
    )
    short = "Draw {} cards, no sites: 3 gnomes each"

    def count(self, state: AdvancedTown) -> int:
        if not state.is_tracked:
            return state.rules.neutral
        return max(0, min(state.rules.neutral, len(state.held_by("")) - len(FACTIONS)))

    def options(self, state: AdvancedTown) -> list[Option]:
        return territory_options(state, state.held_by(""), most=1)

    def take(self, state: AdvancedTown, names: list[str]) -> None:
        for name in names:
            state.set_force(name, GNOMES, GNOMES_ELSEWHERE)


def left_to_place(state: Town, faction: str) -> int:
    """It is counted from the board, so that it follows a correction."""
    left = STARTING_UNITS - state.units_of(faction)
    if state.held_by(""):
        return max(1, left)
    return max(0, left) if state.held_by(faction) else 0


class TurnToPlace(Step[Town, None], tag="TurnToPlace"):
    faction: str

    def play(self, state: Town, value: None, log: Log) -> None:
        state.now, state.turn = Turn(self.faction), state.player_of(self.faction)
        other = enemy_of(self.faction)
        if not state.is_tracked:
            state.push(PlaceUnseen())
        elif left_to_place(state, other):
            state.push(PlaceOne(), TurnToPlace(other))
        else:
            state.push(PlaceTheRest())


class PlaceUnseen(Step[Town, None], tag="PlaceUnseen"):
    def ask(self, state: Town) -> Notice:
        first, last = state.faction, enemy_of(state.faction)
        return Notice(
            text=f"Place {STARTING_UNITS} units each, turn about, {first} first.",
            short=f"Place {STARTING_UNITS} each in turn, {first} first",
            actor=state.a_person(state.turn),
            checklist=(
                Item("Claim the empty territories", short="Claim empty land"),
                Item("Then add to your own", reason=f"The {last} place the last, and so start."),
            ),
        )

    def play(self, state: Town, value: None, log: Log) -> None:
        pass


def _place(state: Town, units: dict[str, int], log: Log) -> None:
    for name, count in units.items():
        state.set_force(name, state.faction, state.units[name] + count)
    state.note(log, state.faction, UnitsPlaced(state.faction, units))


class PlaceOne(Step[Town, str | None], tag="PlaceOne"):
    def ask(self, state: Town) -> Choice | None:
        left, empty = left_to_place(state, state.faction), state.held_by("")
        if not left:
            return None
        names = empty or state.held_by(state.faction)
        options = territory_options(state, names, "in")
        verb = "claim a territory" if empty else "add a unit"
        text = f"{state.faction}: {verb}. You have {counted(left, 'unit')} to place."
        largest = max(names, key=state.units.__getitem__)
        if not empty and left > 1 and len(names) > 1:
            options.append(THE_REST)
        return choice(state, text, f"{state.faction}: {verb}", options, f"in:{largest}")

    def play(self, state: Town, value: str | None, log: Log) -> None:
        if value == THE_REST.id:
            state.push(PlaceTheRest())
        elif value is not None:
            if is_asked(self.ask(state)) and state.faction in state.people():
                state.to_do.done_by_hand(named_in(value))
            _place(state, {named_in(value): 1}, log)


class PlaceTheRest(Step[Town, dict[str, int] | None], tag="PlaceTheRest"):
    def ask(self, state: Town) -> Allocate | None:
        left = left_to_place(state, state.faction)
        text = f"{state.faction}: place your last {counted(left, 'unit')}."
        return spread(state, left, text, f"{state.faction}: place {left}")

    def play(self, state: Town, value: dict[str, int] | None, log: Log) -> None:
        if value is not None:
            state.placed_by_hand(self.ask(state), value)
            _place(state, value, log)
