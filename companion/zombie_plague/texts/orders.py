"""The sentences of orders and check lines. `orders.py` decides which go together."""

from collections.abc import Sequence

from companion.kit.language import listed, phrase, say, say_as, say_count
from companion.kit.words import Words
from companion.zombie_plague.rules.house import Spot
from companion.zombie_plague.rules.squares import FORWARD
from companion.zombie_plague.texts.cards import card_name, the_card
from companion.zombie_plague.texts.places import exactly, label, map_name
from companion.zombie_plague.texts.ways import steps


def short_list(things: Sequence[str]) -> str:
    return ", ".join(things)


def short_numbers(numbers: Sequence[str]) -> str:
    return " ".join(say_as("short for Zombie 3", "Z{number}", number=number) for number in numbers)


def shared_steps(numbers: Sequence[str], strides: str) -> Words:
    """Zombies that move alike. Each way of spending 2 AP has a sentence of its own."""
    count, who, way = len(numbers), listed(numbers), str(steps(strides))
    match strides:
        case "F":
            full = say_count(
                "Zombie {who} steps forward", "Zombies {who} step forward", count, who=who
            )
        case "L":
            full = say_count("Zombie {who} turns left", "Zombies {who} turn left", count, who=who)
        case "R":
            full = say_count("Zombie {who} turns right", "Zombies {who} turn right", count, who=who)
        case "LL" | "RR":
            full = say_count("Zombie {who} turns round", "Zombies {who} turn round", count, who=who)
        case "FL":
            full = say_count(
                "Zombie {who} steps forward and turns left",
                "Zombies {who} step forward and turn left",
                count,
                who=who,
            )
        case "FR":
            full = say_count(
                "Zombie {who} steps forward and turns right",
                "Zombies {who} step forward and turn right",
                count,
                who=who,
            )
        case "LF":
            full = say_count(
                "Zombie {who} turns left and steps forward",
                "Zombies {who} turn left and step forward",
                count,
                who=who,
            )
        case "RF":
            full = say_count(
                "Zombie {who} turns right and steps forward",
                "Zombies {who} turn right and step forward",
                count,
                who=who,
            )
        case _ if set(strides) == {FORWARD}:
            full = say_count(
                "Zombie {who} goes {squares} forward",
                "Zombies {who} go {squares} forward",
                count,
                who=who,
                squares=len(strides),
            )
        case _:
            full = say_count(
                "Zombie {who}: {steps}", "Zombies {who}: {steps}", count, who=who, steps=way
            )
    return Words(say("{numbers}: {steps}", numbers=short_numbers(numbers), steps=way), full)


def walk(name: str, square: str, facing: str) -> Words:
    fields = {"name": name, "square": square, "facing": facing}
    return Words(
        say("{name} to {square} {facing}", **fields),
        say("Move {name} to {square}, facing {facing}", **fields),
    )


def push(name: str, square: str) -> Words:
    return Words("", say("Push {name} back to {square}", name=name, square=square))


def push_line(numbers: Sequence[str], side: str) -> Words:
    return Words(
        say("Push {numbers} one {side}", numbers=short_numbers(numbers), side=side),
        say("Push zombies {numbers} one square {side}", numbers=listed(numbers), side=side),
    )


def put_on(name: str, square: str, facing: str) -> Words:
    fields = {"name": name, "square": square, "facing": facing}
    return Words(
        say("{name} on {square} {facing}", **fields),
        say("Put {name} on {square}, facing {facing}", **fields),
    )


def on_squares(zombies: Sequence[tuple[str, str]]) -> list[str]:
    return [say("{number} on {square}", number=number, square=square) for number, square in zombies]


def put_on_several(zombies: Sequence[tuple[str, str]], facing: str) -> Words:
    """Each is a number and its square."""
    spots = on_squares(zombies)
    return Words(
        say("Facing {facing}: {zombies}", facing=facing, zombies=short_list(spots)),
        say("Put zombies {zombies}, all facing {facing}", facing=facing, zombies=listed(spots)),
    )


def take_off(name: str) -> Words:
    return Words("", say("Take {name} off the board", name=name))


def take_off_several(numbers: Sequence[str]) -> Words:
    return Words("", say("Take zombies {numbers} off the board", numbers=listed(numbers)))


def swap(name: str, zombie: str) -> Words:
    return Words("", say("Swap {name} for {zombie}", name=name, zombie=zombie))


def barricade(spots: Sequence[Spot]) -> Words:
    return Words(
        say("Barricade: {openings}", openings=short_list([*map(label, spots)])),
        say("Barricade {places}", places=listed(map(exactly, spots))),
    )


def unbarricade(spots: Sequence[Spot]) -> Words:
    return Words(
        say("Barricade off: {openings}", openings=short_list([*map(label, spots)])),
        say("Take the barricade off {places}", places=listed(map(exactly, spots))),
    )


def out_of_the_deck(card: str) -> Words:
    return Words("", say("Take {card} out of the deck, and shuffle", card=the_card(card)))


def deal(card: str, name: str) -> Words:
    return Words(
        "", say("Give {name} {card} from the deck, and shuffle", name=name, card=the_card(card))
    )


def give(card: str, name: str) -> Words:
    return Words("", say("Give {name} {card}", name=name, card=the_card(card)))


def discard(card: str, name: str) -> Words:
    return Words("", say("Discard {card} for {name}", name=name, card=the_card(card)))


# Check lines


def stands(name: str, square: str, facing: str) -> Words:
    fields = {"name": name, "square": square, "facing": facing}
    return Words(
        say("{name} on {square} {facing}", **fields),
        say("{name} stands on {square}, facing {facing}", **fields),
    )


def stand(zombies: Sequence[tuple[str, str]], facing: str) -> Words:
    spots = listed(on_squares(zombies))
    return Words(
        put_on_several(zombies, facing).short,
        say("Zombies {zombies} face {facing}", facing=facing, zombies=spots),
    )


def nobody_on(squares: Sequence[str]) -> Words:
    return Words("", say("Nobody stands on {squares}", squares=listed(squares)))


def barricaded(spots: Sequence[Spot]) -> Words:
    return Words("", say("Barricaded: {openings}", openings=listed(map(label, spots))))


def not_barricaded(spots: Sequence[Spot]) -> Words:
    return Words("", say("No barricade: {openings}", openings=listed(map(label, spots))))


def holds(name: str, cards: Sequence[str]) -> Words:
    if not cards:
        return Words("", say("{name} holds no cards", name=name))
    return Words("", say("{name} holds {cards}", name=name, cards=listed(map(the_card, cards))))


def was_drawn(card: str) -> str:
    return say("Keep {card} out of the deck", card=the_card(card))


def was_not_drawn(card: str) -> str:
    return say("Shuffle {card} back into the deck, if it is out", card=the_card(card))


def deck_without(cards: Sequence[str]) -> str:
    if not cards:
        return say("Shuffle all the search cards, face down")
    return say("Shuffle the search cards, without {cards}", cards=listed(map(card_name, cards)))


# Tasks, which are stored


@phrase("plague.lay_out")
def lay_out() -> str:
    return say("Lay out the board, with the street on the left. The top is north")


@phrase("plague.lay_out_own")
def lay_out_own(name: str) -> str:
    return say("Lay out your own board, {name}. The top is north", name=map_name(name))


@phrase("plague.mark_squares")
def mark_squares(letter: str, rows: int) -> str:
    return say(
        "Mark A to {letter} along the top, and 1 to {rows} down the left", letter=letter, rows=rows
    )


@phrase("plague.number_zombies")
def number_zombies(count: int) -> str:
    return say("Number the zombies 1 to {count}, and mark each figure's front", count=count)


@phrase("plague.printed_already")
def printed_already() -> str:
    return say("The print pack has this already.")


@phrase("plague.one_more_zombie")
def one_more_zombie(number: int) -> str:
    return say("Find one more zombie figure, and number it {number}", number=number)


@phrase("plague.have_at_hand")
def have_at_hand(barricades: int) -> str:
    return say_count(
        "Get two dice and {count} barricade", "Get two dice and {count} barricades", barricades
    )


@phrase("plague.shuffle")
def shuffle(sheets: int) -> str:
    return say_count(
        "Shuffle {count} sheet of search cards, face down",
        "Shuffle {count} sheets of search cards, face down",
        sheets,
    )


@phrase("plague.all_have_bats")
def all_have_bats() -> str:
    return say("Everybody starts with a bat. It needs no card")


@phrase("plague.stay_off")
def stay_off(numbers: list[int]) -> str:
    if numbers[2:] and numbers[-1] - numbers[0] == len(numbers) - 1:
        ends = {"first": numbers[0], "last": numbers[-1]}
        return say("Leave zombies {first} to {last} off the board until they come near", **ends)
    return say_count(
        "Leave zombie {numbers} off the board until it comes near",
        "Leave zombies {numbers} off the board until they come near",
        len(numbers),
        numbers=listed(map(str, numbers)),
    )


@phrase("plague.counted_on")
def counted_on(numbers: list[int], squares: list[str]) -> str:
    spots = on_squares([*zip(map(str, numbers), squares, strict=True)])
    return say("On the screen: {zombies}.", zombies=listed(spots))


@phrase("plague.far_off")
def far_off() -> str:
    return say("Too far off to matter for now")
