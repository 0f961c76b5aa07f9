"""The words for setting up the town, entering its board, and packing it away."""

from collections.abc import Sequence

from companion.kit.language import listed, marked, phrase, say, say_count, translated
from companion.kit.prompts import DONE, Link, Option
from companion.kit.words import Words
from companion.pvz.factions import PLANTS, ZOMBIES
from companion.pvz.texts.names import pieces, sentences
from companion.pvz_town.maps.chart import Chart

PRINT_THE_MAP = Link(marked("Print the practice map"), "/town/practice")
TRACE_THE_MAP = Link(marked("Trace your map"), "/town/map")

THE_REST = Option("rest", marked("Place all the rest"), detail=marked("Enter them together."))
ENTER_THE_BOARD = Option("enter", marked("Enter the board"))
USE_PRACTICE_MAP = Option("enter", marked("Use practice map"))
NOT_NOW = Option(DONE, marked("Not now"), detail=marked("A person keeps the seat."))
YES, NO = Option("yes", marked("Yes")), Option("no", marked("No"))


def linked(link: Link) -> Link:
    return Link(translated(link.label), link.path)


def with_steps_left(words: Words, left: int) -> Words:
    return Words(
        say("{question} ({count} to go)", question=words.short or words.full, count=left),
        sentences(words.full, say_count("{count} more step.", "{count} more steps.", left)),
    )


def without_a_map() -> dict[int, str]:
    """By the number of people."""
    return {
        1: say(
            "To play against Shambler on your own board, trace it over a photo first. Or print "
            "the practice map, or play Front Yard Skirmish, which needs no map."
        ),
        2: say("Two people can start at once. Tracing your map is optional."),
    }


def lay_out(scenario: int, chart: Chart) -> Words:
    """Advanced Play has no scenario, and light tracking no chart."""
    short = (
        say("Set up Scenario {number}", number=scenario) if scenario else say("Set up the board")
    )
    if chart.practice:
        full = say("Set up {map}, our practice map. It is not the box's map.", map=chart.name)
        return Words(say("Set up the practice map"), full)
    if chart.name:
        return Words(short, say("Set up the town side of the board as listed."))
    return Words(
        short, say("Set up Scenario {number} as the rulebook's diagram shows.", number=scenario)
    )


@phrase("pvz.town.diagram")
def copy_the_diagram(scenario: int) -> str:
    return say("Copy the units from the rulebook's diagram of Scenario {number}", number=scenario)


@phrase("pvz.town.wagons")
def wagons_in(places: list[str]) -> str:
    return say("A station wagon goes in {places}", places=listed(places))


@phrase("pvz.town.objectives")
def objectives_out(names: list[str]) -> str:
    return say("Lay out {objectives}", objectives=listed(map(quoted_name, names)))


def quoted_name(name: str) -> str:
    return say("“{name}”", name=translated(name))


def who_is_first(to_place: bool) -> Words:
    if to_place:
        full = say("Throw one die of each colour. The higher places first.")
        return Words(say("Who places first?"), full)
    return Words(
        say("Who goes first?"), say("Throw one die of each colour. The higher goes first.")
    )


def side_first(side: str) -> str:
    return say("{side} first", side=translated(side))


def draw_wagons(count: int, is_entered: bool) -> Words:
    if is_entered:
        full = say("Draw {count} cards for the wagons. Which territories are on them?", count=count)
        return Words(say("{count} cards: which wagons?", count=count), full)
    return Words(
        say("Draw {count} cards: a wagon in each place", count=count),
        say(
            "Shuffle a deck and draw {count} cards. Put a station wagon in each territory that "
            "they name, then shuffle them back.",
            count=count,
        ),
    )


def draw_objectives(count: int, is_entered: bool) -> Words:
    if is_entered:
        full = say("Draw {count} objectives at random. Which are they?", count=count)
        return Words(say("Which {count} objectives?", count=count), full)
    return Words(
        say("Lay out {count} objectives at random", count=count),
        say("Mix the objectives face down, and put {count} of them on the board.", count=count),
    )


def guard_sites(gnomes: int, places: Sequence[str]) -> Words:
    return Words(
        say("{count} gnomes on each site", count=gnomes),
        say("Put {count} gnomes on each of {places}.", count=gnomes, places=listed(places)),
    )


def draw_gnomes(count: int, is_entered: bool) -> Words:
    draw = say_count(
        "Draw {count} card, and draw again for a Strategic Site.",
        "Draw {count} cards, and draw again for any Strategic Site.",
        count,
    )
    if is_entered:
        short = say("Which {count} for the gnomes?", count=count)
        return Words(short, sentences(draw, say("Which territories do the gnomes get?")))
    return Words(
        say("Draw {count} cards, no sites: 3 gnomes each", count=count),
        sentences(draw, say("Put 3 gnomes in each territory named, and shuffle the cards back.")),
    )


def place_unseen(units: int, first: str) -> Words:
    fields = {"count": units, "side": translated(first)}
    return Words(
        say("Place {count} each in turn, {side} first", **fields),
        say(
            "Take turns to place {count} units each, {side} first. Claim the empty territories, "
            "then add to your own.",
            **fields,
        ),
    )


def place_one(faction: str, left: int, is_claiming: bool) -> Words:
    short = say("Claim a territory") if is_claiming else say("Add a unit")
    full = say("Claim a territory.") if is_claiming else say("Add a unit to a territory.")
    return Words(
        short, sentences(full, say("You have {pieces} left.", pieces=pieces(faction, left)))
    )


def place_the_rest(faction: str, left: int) -> Words:
    units = pieces(faction, left)
    return Words(
        say("Place {pieces}", pieces=units), say("Place your last {pieces}.", pieces=units)
    )


def _from(scenario: int) -> str:
    if scenario:
        return say("Look at the rulebook's diagram of Scenario {number}.", number=scenario)
    return say("Look at the board.")


def which_held(faction: str, scenario: int) -> Words:
    side = translated(faction)
    full = say("Pick each territory that the {side} hold.", side=side)
    short = (
        say("Rulebook diagram: {side} hold?", side=side)
        if scenario
        else say("{side} hold?", side=side)
    )
    return Words(short, sentences(_from(scenario), full))


def how_many_in(place: str, side: str) -> Words:
    if side == PLANTS:
        full = say("How many plants are in {place}?", place=place)
    elif side == ZOMBIES:
        full = say("How many zombies are in {place}?", place=place)
    else:
        full = say("How many gnomes are in {place}?", place=place)
    return Words(say("{side} in {place}?", side=translated(side), place=place), full)


def which_wagons(count: int) -> Words:
    full = say("Pick the {count} territories with a wagon.", count=count)
    return Words(say("Where are the wagons?"), full)


def which_objectives(count: int) -> Words:
    full = say("Pick the {count} objectives of this game, collected or not.", count=count)
    return Words(say("Which {count} objectives?", count=count), full)


def which_collected(faction: str, count: int) -> Words:
    side = translated(faction)
    full = say_count(
        "Pick the objective that the {side} have collected.",
        "Pick the {count} objectives that the {side} have collected.",
        count,
        side=side,
    )
    return Words(say("{side} have which?", side=side), full)


def offer_board(chart: Chart) -> Words:
    more = (
        say("Only the practice map is entered. For the box's, choose Not now and trace it first.")
        if chart.practice
        else say("Enter it once, and Shambler follows every piece from then on.")
    )
    return Words(
        say("A bot needs the whole board"), sentences(say("A bot needs the whole board."), more)
    )


def has_conquered(faction: str) -> Words:
    return Words(
        "", say("Have the {side} conquered a territory this turn?", side=translated(faction))
    )


def answer_first() -> str:
    return say("Shambler is asking about the board. Answer that first.")


def finish_the_card() -> str:
    return say("A card is being played. Finish that, then give the seat to a bot.")


def packing(can_take_down: bool) -> str:
    gap = say("Shambler does not know where the pieces stand.")
    if can_take_down:
        return sentences(gap, say("Tell it before you pack up, or take a photo of the board."))
    photo = say("Take a photo of the board, and keep each player's cards and objectives apart.")
    return sentences(gap, photo)


def from_the_photo() -> str:
    return say("Set out the units, wagons and objectives from your photo.")
