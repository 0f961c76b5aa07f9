"""What no board can show. A stored game may hold anything, so each check guards the next."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from companion.kit.errors import Refused
from companion.kit.language import listed, say
from companion.zombie_plague.board_file import Plan, refuse_first
from companion.zombie_plague.rules.board_mistakes import mistakes
from companion.zombie_plague.rules.cards import CARDS, ITEMS, WEAPONS
from companion.zombie_plague.rules.figures import highest_number
from companion.zombie_plague.rules.squares import square_name
from companion.zombie_plague.state import (
    CAR_AP,
    HUMAN_AP,
    ZOMBIE_AP,
    ZOMBIES,
    Human,
    Plague,
    Zombie,
)
from companion.zombie_plague.steps.arrivals import PlaceZombie
from companion.zombie_plague.steps.searching import ChooseWeapon, Draw
from companion.zombie_plague.steps.zombie_turn import Round
from companion.zombie_plague.texts.figures import figure_name


def problems(state: Plague) -> list[str]:
    for kind in of_the_plan, of_names, of_counts, of_places, of_steps, of_figures:
        if found := list(kind(state)):
            return found
    return []


@lru_cache(maxsize=4)
def mistake_in(plan: Plan) -> str:
    try:
        refuse_first(mistakes(plan.house))
    except Refused as error:
        return str(error).rstrip(".")
    return ""


def of_the_plan(state: Plague) -> Iterator[str]:
    if mistake := mistake_in(state.plan):
        yield say("the board cannot be played on: {mistake}", mistake=mistake)


def of_names(state: Plague) -> Iterator[str]:
    seats, humans = {seat.name for seat in state.seats}, [human.name for human in state.humans]
    if not humans or len(set(humans)) < len(humans) or not seats.issuperset(humans):
        yield say("the humans are not each a different player")
    if not state.zombie_players or not seats.issuperset(state.zombie_players):
        yield say("the zombies' seat is no player's")
    if state.turn not in {*seats, ZOMBIES, ""}:
        yield say("it is the turn of somebody who is not playing")
    if state.phase not in ("setup", "humans", "zombies"):
        yield say("the game is in no phase that it has")
    if any(zombie.player not in {*seats, ""} for zombie in state.zombies):
        yield say("a zombie is moved by somebody who is not playing")
    if state.deck.keys() != set(CARDS):
        yield say("the deck does not have the cards of a sheet")
    for human in state.humans:
        if human.weapon not in WEAPONS or not set(human.items) <= set(ITEMS):
            yield say("{name} holds a card that no sheet has", name=human.name)


def of_counts(state: Plague) -> Iterator[str]:
    numbers = [zombie.number for zombie in state.zombies]
    if not all(1 <= number <= highest_number(state) for number in numbers):
        yield say("a zombie's number is not from 1 to {most}", most=highest_number(state))
    if len(set(numbers)) < len(numbers):
        yield say("two zombies have the same number")
    if not 0 <= state.ap <= 2 * HUMAN_AP or not all(
        0 <= z.ap <= 2 * ZOMBIE_AP for z in state.zombies
    ):
        yield say("a figure has more AP than a turn gives, or fewer than none")
    if not all(0 <= left <= state.rules.sheets for left in state.deck.values()):
        yield say("the deck has more of a card than its sheets do, or fewer than none")
    for human in state.humans:
        if not 0 <= human.loads <= WEAPONS[human.weapon].barrels:
            yield say("{name} has more loaded barrels than the weapon has", name=human.name)
        if not 0 <= human.car_ap <= CAR_AP:
            yield say("{name} has spent more AP at the car than it takes", name=human.name)


def of_places(state: Plague) -> Iterator[str]:
    house = state.house
    placed = [h for h in state.humans if h.pose or h.fate not in ("waiting", "left")]
    figures: list[Human | Zombie] = [*placed, *state.zombies]
    for figure in figures:
        if figure.square not in house.free:
            yield say("{name} is not on a free square", name=figure_name(figure.who))
    if not all(set(human.searched) <= set(house.searches) for human in state.humans):
        yield say("a square that was searched is no search square")
    if not set(state.besieged) <= set(state.barricades) <= house.openings.keys():
        yield say("a barricade is not on a door or window")
    if state.side not in range(4):
        yield say("the humans came in by no edge of the board")


def of_steps(state: Plague) -> Iterator[str]:
    names, squares = [human.name for human in state.humans], state.house.squares
    if not state.result and not (state.stack and isinstance(state.stack[0], Round)):
        yield say("no round follows this one")
    for step in state.stack:
        match step:
            case _ if getattr(step, "name", names[0]) not in names:
                yield say("a step is for somebody who is no human")
            case ChooseWeapon() if step.drawn not in WEAPONS:
                yield say("a weapon was drawn that no sheet has")
            case Draw(square=square) | PlaceZombie(arrival="surprise", near=square) if (
                square not in squares
            ):
                yield say("a card was found off the board")
            case PlaceZombie() if step.side not in range(4):
                yield say("a zombie enters by no edge of the board")


def of_figures(state: Plague) -> Iterator[str]:
    house = state.house
    figures: list[Human | Zombie] = [*state.standing, *state.zombies]
    for square, count in Counter(figure.square for figure in figures).items():
        if count > 1:
            names = listed(figure_name(figure.who) for figure in figures if figure.square == square)
            yield say("{names} are both on {square}", names=names, square=square_name(square))
    for human in state.humans:
        if 0 < human.car_ap < CAR_AP and human.square not in house.car_doors:
            yield say("{name} is unlocking the car, but is not at its door", name=human.name)
        if human.fate in ("in the car", "escaped") and not house.car:
            yield say("{name} cannot use a car that this board does not have", name=human.name)
    if sum(human.fate == "in the car" for human in state.humans) > (not state.car_is_gone):
        yield say("there is only one car, for one driver")
