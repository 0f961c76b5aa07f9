"""Setting up the board: a scenario of Basic Training, or Advanced Play step by step."""

from typing import TypeVar

from companion.kit.events import Log
from companion.kit.language import translated
from companion.kit.orders import NewScene, Recheck, task
from companion.kit.prompts import LEAVE_TO_SHAMBLER, Allocate, Choice, Dice, Notice, Option, Roll
from companion.kit.state import Step
from companion.kit.words import Words
from companion.pvz.factions import DICE_COLOURS, FACTIONS, GNOMES, PLANTS, ZOMBIES, enemy_of
from companion.pvz.orders import in_batches
from companion.pvz.rules.throws import Faces
from companion.pvz.steps.asking import allocate, choice, notice, roll
from companion.pvz.texts.names import said
from companion.pvz_town import orders
from companion.pvz_town.events import FirstChosen, UnitsPlaced
from companion.pvz_town.maps.box import SITE_TERRITORIES
from companion.pvz_town.maps.checks import OBJECTIVES_IN_PLAY
from companion.pvz_town.state import MOST_WAGONS, AdvancedTown, Town, Turn
from companion.pvz_town.steps.territories import (
    add_units,
    named_in,
    spread,
    territory_options,
    was_chosen,
)
from companion.pvz_town.steps.turn import BeginTurn
from companion.pvz_town.texts import set_up as texts

T = TypeVar("T", bound=Town)
V = TypeVar("V")

STARTING_UNITS = 24
GNOMES_ON_A_SITE = 6
GNOMES_ELSEWHERE = 3
TOPICS = ("set-up",)


class Preparing(Step[T, V]):
    """A step on the way to the first turn. Each says how many are left."""


def steps_left(state: Town) -> int:
    """After the one that is being asked."""
    later = [step for step in state.stack[:-1] if isinstance(step, Preparing) and step.ask(state)]
    return len(later) + (RollForFirst(to_place=True) in state.stack)


def pick(words: Words, state: Town, options: list[Option], least: int, most: int) -> Allocate:
    default = {option.id: 1 for option in options[:least]}
    return allocate(words, state.a_person(), options, default, max=most, suggests=False)


class SetOut(Step[Town, None], tag="SetOut"):
    """Has the table put out all that Shambler knows of. A board that was begun is only checked."""

    def play(self, state: Town, value: None, log: Log) -> None:
        if not state.is_tracked:
            log.append(task(texts.copy_the_diagram(state.rules.scenario_number)))
            log += [NewScene(), *(task(texts.wagons_in(each)) for each in in_batches(state.wagons))]
            for scene in in_batches([*state.objectives], 4):
                log += [NewScene(), *(task(texts.objectives_out(e)) for e in in_batches(scene, 2))]
            return
        if state.real_board == "empty":
            log += orders.for_an_empty_board(state)
        else:
            log.append(Recheck(tuple(dict.fromkeys([*state.owners, *orders.on_the_board(state)]))))
        state.real_board = "counted"


class LayOut(Preparing[Town, None], tag="LayOut"):
    def ask(self, state: Town) -> Notice:
        link = texts.linked(texts.PRINT_THE_MAP) if state.chart.practice else None
        words = texts.lay_out(state.rules.scenario_number, state.chart)
        return notice(words, state.a_person(), link=link, topics=TOPICS)

    def play(self, state: Town, value: None, log: Log) -> None:
        pass


class RollForFirst(Preparing[Town, Faces | str], tag="RollForFirst"):
    to_place: bool = False
    """Whoever wins places the first unit. Otherwise they take the first turn."""

    def ask(self, state: Town) -> Roll:
        return roll(
            texts.who_is_first(self.to_place),
            state.a_person(),
            [Dice(faction, 1, 1, DICE_COLOURS[faction]) for faction in FACTIONS],
            for_shambler=not state.people(),
            options=(LEAVE_TO_SHAMBLER, *(Option(f, texts.side_first(f)) for f in FACTIONS)),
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


class Draw(Preparing[AdvancedTown, dict[str, int] | None]):
    """Things picked at random: by the table unseen, by the table and entered, or by Shambler."""

    def count(self, state: AdvancedTown) -> int:
        raise NotImplementedError

    def words(self, count: int, is_entered: bool) -> Words:
        raise NotImplementedError

    def options(self, state: AdvancedTown) -> list[Option]:
        raise NotImplementedError

    def take(self, state: AdvancedTown, names: list[str]) -> None:
        raise NotImplementedError

    def ask(self, state: AdvancedTown) -> Notice | Allocate | None:
        count = self.count(state)
        if not count or (state.is_tracked and state.rules.deal == "shambler"):
            return None
        words = self.words(count, state.is_tracked)
        if not state.is_tracked:
            return notice(words, state.a_person(), topics=TOPICS)
        return pick(words, state, self.options(state), count, count)

    def play(self, state: AdvancedTown, value: dict[str, int] | None, log: Log) -> None:
        if state.is_tracked:
            names = [option.id for option in self.options(state)]
            drawn = value or state.chance.shuffled(names)[: self.count(state)]
            self.take(state, [name for name in names if name in drawn])


class DrawWagons(Draw, tag="DrawWagons"):
    def count(self, state: AdvancedTown) -> int:
        return MOST_WAGONS

    def words(self, count: int, is_entered: bool) -> Words:
        return texts.draw_wagons(count, is_entered)

    def options(self, state: AdvancedTown) -> list[Option]:
        return territory_options(state, list(state.owners), most=1)

    def take(self, state: AdvancedTown, names: list[str]) -> None:
        state.wagons = names


class DrawObjectives(Draw, tag="DrawObjectives"):
    def count(self, state: AdvancedTown) -> int:
        return 0 if state.rules.is_domination else OBJECTIVES_IN_PLAY

    def words(self, count: int, is_entered: bool) -> Words:
        return texts.draw_objectives(count, is_entered)

    def options(self, state: AdvancedTown) -> list[Option]:
        return [Option(name, translated(name), max=1) for name in state.chart.objectives]

    def take(self, state: AdvancedTown, names: list[str]) -> None:
        state.objectives = dict.fromkeys(names, "")


class GuardSites(Preparing[Town, None], tag="GuardSites"):
    def ask(self, state: Town) -> Notice | None:
        words = texts.guard_sites(GNOMES_ON_A_SITE, SITE_TERRITORIES)
        return None if state.is_tracked else notice(words, state.a_person())

    def play(self, state: Town, value: None, log: Log) -> None:
        for name in state.chart.sites.values():
            state.set_force(name, GNOMES, GNOMES_ON_A_SITE)


class DrawGnomes(Draw, tag="DrawGnomes"):
    def count(self, state: AdvancedTown) -> int:
        if not state.is_tracked:
            return state.rules.neutral
        return max(0, min(state.rules.neutral, len(state.held_by("")) - len(FACTIONS)))

    def words(self, count: int, is_entered: bool) -> Words:
        return texts.draw_gnomes(count, is_entered)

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
        words = texts.place_unseen(STARTING_UNITS, state.faction)
        return notice(words, state.a_person(state.turn))

    def play(self, state: Town, value: None, log: Log) -> None:
        pass


def _place(state: Town, units: dict[str, int], done: bool, log: Log) -> None:
    log += [NewScene()] * (not done)
    state.note(log, state.faction, UnitsPlaced(state.faction, units))
    add_units(state, units, done, log)


class PlaceOne(Step[Town, str | None], tag="PlaceOne"):
    def ask(self, state: Town) -> Choice | None:
        left, empty = left_to_place(state, state.faction), state.held_by("")
        if not left:
            return None
        names = empty or state.held_by(state.faction)
        options = territory_options(state, names, "in")
        largest = max(names, key=state.units.__getitem__)
        if not empty and left > 1 and len(names) > 1:
            options.append(said(texts.THE_REST))
        words = texts.place_one(state.faction, left, bool(empty))
        return choice(words, state.turn, options, f"in:{largest}")

    def play(self, state: Town, value: str | None, log: Log) -> None:
        if value == texts.THE_REST.id:
            state.push(PlaceTheRest())
        elif value is not None:
            _place(state, {named_in(value): 1}, was_chosen(state, self.ask(state)), log)


class PlaceTheRest(Step[Town, dict[str, int] | None], tag="PlaceTheRest"):
    def ask(self, state: Town) -> Allocate | None:
        left = left_to_place(state, state.faction)
        return spread(state, left, texts.place_the_rest(state.faction, left))

    def play(self, state: Town, value: dict[str, int] | None, log: Log) -> None:
        if value is not None:
            _place(state, value, state.chose_places(self.ask(state), value), log)
