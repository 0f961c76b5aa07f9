"""The questions, and the labels of their answers."""

from collections.abc import Sequence
from typing import assert_never

from companion.kit.language import listed, say, say_count
from companion.kit.words import Words
from companion.zombie_plague.events import Arrival
from companion.zombie_plague.rules.house import Spot
from companion.zombie_plague.rules.squares import (
    Facing,
    Pose,
    Square,
    facing_of,
    square_name,
    square_of,
)
from companion.zombie_plague.state import Human, Who
from companion.zombie_plague.texts.cards import faces_that_count, the_card, weapon_of
from companion.zombie_plague.texts.figures import figure_name
from companion.zombie_plague.texts.places import exactly, in_words, side_name

# Coming on to the board


def which_side() -> Words:
    return Words(say("Come in from where?"), say("Which side of the board do you come in from?"))


def side_label(side: Facing, square: Square) -> str:
    name = square_name(square)
    if side % 2:
        return say("The {side}, column {column}", side=side_name(side), column=name[0])
    return say("The {side}, row {row}", side=side_name(side), row=name[1:])


def any_side() -> str:
    return say("We cannot agree")


def edge_heading(side: Facing) -> str:
    return say("The {side} edge", side=side_name(side))


def part_heading(heading: str, first: Square, last: Square) -> str:
    ends = {"first": square_name(first), "last": square_name(last)}
    if heading:
        return say("{heading}: {first} to {last}", heading=heading, **ends)
    return say("{first} to {last}", **ends)


def where_to_start(name: str) -> Words:
    return Words(say("Start where?"), say("{name}, where do you start?", name=name))


def where_the_horde_starts(count: int, side: Facing) -> Words:
    return Words(
        say_count("Place {count} zombie", "Place {count} zombies", count),
        say_count(
            "Pick a square on the {side} edge for {count} zombie.",
            "Pick squares on the {side} edge for {count} zombies.",
            count,
            side=side_name(side),
        ),
    )


def where_a_zombie_comes(arrival: Arrival, side: Facing) -> Words:
    match arrival:
        case "edge":
            full = say("A zombie comes from the {side}. Where does it stand?", side=side_name(side))
        case "surprise":
            full = say("A zombie leaps out! Where does it stand?")
        case "dead-resident" | "boredom":
            full = say("A zombie wakes in an empty room. Where does it stand?")
        case _:
            assert_never(arrival)
    return Words(say("New zombie: where?"), full)


def no_square_for(name: str) -> str:
    return say("There is no free square for {name}. Let them join later.", name=name)


# A human's turn


def your_move(name: str, ap: int, has_stench: bool, falling: Sequence[Spot]) -> Words:
    """With what the zombies' next turn holds, so that it is in view for every move before it."""
    told = [say("The zombies will have 4 AP!")] * has_stench
    if falling:
        told.append(
            say(
                "They are breaking in at {places}!",
                places=listed(dict.fromkeys(map(in_words, falling))),
            )
        )
    told.append(say("{name}, you have {ap} AP.", name=name, ap=ap))
    short = say("They are breaking in!") if falling else told[0] if has_stench else say("Your move")
    return Words(short, " ".join(told))


def end_turn() -> str:
    return say("End turn")


def drink() -> Words:
    return Words(say("Use Power Drink"), say("8 AP this turn"))


def reload() -> Words:
    return Words(say("Reload"), say("It takes your Ammo, and no AP"))


def search(spot: Spot) -> str:
    return say("Search {place}", place=exactly(spot))


def barricade(spot: Spot) -> str:
    return say("Barricade {place}", place=exactly(spot))


def take_down(spot: Spot) -> str:
    return say("Open up {place}", place=exactly(spot))


def attack(hit: Sequence[Who]) -> str:
    if friends := [who for who in hit if isinstance(who, str)]:
        return say("Shoot: may hit {friends}!", friends=listed(friends))
    if hit[1:]:
        return say("Shoot {number} and {more} more", number=hit[0], more=len(hit) - 1)
    return say("Attack zombie {number}", number=hit[0])


def use_the_car(rule: str) -> Words:
    """Its label, and what follows under this rule for the Car Keys."""
    if rule == "stalls":
        return Words(say("Get into the car"), car_danger())
    if rule == "together":
        return Words(say("Get the car ready"), say("It takes 4 AP in a row."))
    return Words(say("Drive off"), say("It takes 4 AP in a row."))


def car_danger() -> str:
    return say("It starts on a 6. If four zombies reach the car first, they get you.")


def aim_label(aim: object, square: Square) -> str:
    return say("{aim} ({square})", aim=aim, square=square_name(square))


def row_heading(row: int) -> str:
    return say("Move to row {row}", row=row)


def from_elsewhere() -> str:
    return say("From another square")


def start_the_car(name: str) -> Words:
    told = say("{name} turns the key.", name=name), car_danger()
    return Words(say("Car starts on a 6"), " ".join(told))


# Fighting


def attack_roll(human: Human, target: Who, friends: Sequence[str]) -> Words:
    """`friends` are those whom the rest of the blast would reach."""
    fields = {"name": human.name, "target": figure_name(target)}
    short = say("{weapon} v {target}", weapon=weapon_of(human), target=figure_name(target))
    if isinstance(target, str):
        full = say("{target} is in the line of fire! 6 wounds, 5 pushes.", target=target)
        return Words(say("May hit {friends}!", friends=target), full)
    told = [say("{name} attacks {target}.", **fields), faces_that_count(human.wields)]
    if friends:
        short = say("May hit {friends}!", friends=listed(friends))
        told.insert(0, say("Careful: this shot may hit {friends}!", friends=listed(friends)))
    return Words(short, " ".join(told))


def stop_attacking(ap: int) -> str:
    return say("Stop, with {ap} AP left", ap=ap)


def second_roll(name: str, zombie: int, kills: bool) -> Words:
    fields = {"name": name, "target": figure_name(zombie)}
    if kills:
        return Words(say("Another 6 kills"), say("{name}, another 6 kills {target}.", **fields))
    return Words(say("Another 5 pushes"), say("{name}, another 5 pushes {target} back.", **fields))


def use_item(name: str, item: str) -> Words:
    short = say("Use {card}?", card=the_card(item))
    if item == "ammo":
        return Words(short, say("{name}, reload with your Ammo?", name=name))
    return Words(short, say("{name}, heal the wound with your Med-Pak?", name=name))


def use_it() -> str:
    return say("Use it")


def keep_it() -> str:
    return say("Keep it")


def wound_roll(name: str) -> Words:
    return Words(
        say("A 1 turns you"), say("{name} is wounded. A 1 turns you into a zombie.", name=name)
    )


def own_zombie(name: str, number: int) -> Words:
    full = say(
        "{name}, you are now Zombie {number}. Do you want to move it?", name=name, number=number
    )
    return Words(say("Play your zombie?"), full)


def own_zombie_answers() -> tuple[str, str]:
    return say("I will play it"), say("It joins the horde")


def bite(number: int, name: str) -> Words:
    fields = {"zombie": figure_name(number), "name": name}
    return Words(
        say("{zombie} v {name}: doubles bite", **fields),
        say("{zombie} attacks {name}. It bites on doubles.", **fields),
    )


# Cards


def which_card(name: str) -> Words:
    return Words(
        say("Draw a card. Which?"), say("{name}, draw a search card. Which is it?", name=name)
    )


def which_weapon(name: str) -> Words:
    return Words(say("Keep which weapon?"), say("{name}, which weapon do you keep?", name=name))


def smash_which() -> Words:
    return Words(say("Smash which?"), say("Which barricade do the zombies smash?"))


def spare_them() -> str:
    return say("Spare them all")


def free_barricade(name: str) -> Words:
    return Words(
        say("Free barricade where?"), say("{name}, where does your free barricade go?", name=name)
    )


def build_none() -> str:
    return say("Build none")


# The zombies' turn


def move_zombies(name: str, count: int) -> Words:
    return Words(
        say_count("{count} zombie to move", "{count} zombies to move", count),
        say_count(
            "{name}, you have {count} zombie to move.",
            "{name}, you have {count} zombies to move.",
            count,
            name=name,
        ),
    )


def leave_the_rest() -> Words:
    return Words(say("Shambler moves them"), say("For the rest of this turn"))


def zombie_heading(number: int, square: Square) -> str:
    return say("{zombie}, on {square}", zombie=figure_name(number), square=square_name(square))


def zombie_move(number: int, start: Pose, end: Pose, prey: str) -> str:
    """`prey` is whoever it then attacks."""
    square, facing = square_name(square_of(end)), side_name(facing_of(end))
    if prey:
        return say("{number}: attack {name} from {square}", number=number, name=prey, square=square)
    if start == end:
        return say("{number}: stay on {square}", number=number, square=square)
    return say("{number}: to {square} {facing}", number=number, square=square, facing=facing)
