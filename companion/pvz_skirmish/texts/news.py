"""How a skirmish is told: its events, orders, endings and standing."""

from collections.abc import Sequence

from companion.kit.events import Event
from companion.kit.language import listed, marked, phrase, say, say_count, translated
from companion.kit.news import News, Weight
from companion.kit.words import Words, hand
from companion.pvz.factions import PLANTS, ZOMBIES
from companion.pvz.texts.names import pieces, sentences
from companion.pvz_skirmish import events
from companion.pvz_skirmish.texts import questions

ZOMBIES_LEFT = marked("Zombies left")
SQUARES_WALKED = marked("To the porch")
LANES_BREACHED = marked("Lanes lost")


def words(event: Event) -> Words:
    match event:
        case events.TurnDiceRead():
            fields = {"side": translated(event.faction), "dice": hand(event.faces)}
            return Words(
                say("Units and actions"),
                say("{side} throw {dice} for units and actions.", **fields),
            )
        case events.DiceShared():
            share = questions.share(event.units, event.actions)
            return Words(
                share, say("{side} take {share}.", side=translated(event.faction), share=share)
            )
        case events.Deployed():
            total = pieces(event.faction, sum(event.places.values()))
            return Words(
                say("{pieces} deployed", pieces=total),
                say("{pieces} deployed.", pieces=total),
            )
        case events.Advanced():
            return Words(say("Zombies advance"), say("The zombies advance."))
        case events.Moved():
            ends = {"source": translated(event.source), "target": translated(event.target)}
            return Words(
                say("{source} to {target}", **ends), say("Zombies lurch on to {target}.", **ends)
            )
        case events.Ate():
            return _meal_words(event)
        case events.Shot():
            return _shot_words(event)
        case events.Breached(lane=lane, lanes_to_go=left):
            more = say_count("{count} lane to go.", "{count} lanes to go.", left) if left else ""
            return Words(
                say("Lane {lane} is lost", lane=lane),
                sentences(say("Zombies reach the porch in lane {lane}.", lane=lane), more),
            )
    raise TypeError(f"{event!r} is not an event of the skirmish")


def _meal_words(meal: events.Ate) -> Words:
    fields = {"place": meal.place, "dice": hand(meal.faces), "plants": pieces(PLANTS, meal.plants)}
    if not meal.plants:
        return Words(
            say("None eaten"),
            say("{dice}: the plants on {place} survive.", **fields),
        )
    return Words(
        say("{count} eaten", count=meal.plants),
        say("{dice}: the zombies eat {plants} on {place}.", **fields),
    )


def _shot_words(shot: events.Shot) -> Words:
    fields = {
        "source": shot.source,
        "target": translated(shot.target),
        "dice": hand(shot.faces),
        "zombies": pieces(ZOMBIES, shot.zombies),
    }
    if not shot.zombies:
        return Words(say("{source} misses", **fields), say("{dice}: {source} misses.", **fields))
    return Words(
        say_count("{count} hit", "{count} hits", shot.zombies),
        say("{dice}: {source} hits {zombies} on {target}.", **fields),
    )


def news(event: Event) -> News | None:
    match event:
        case events.TurnDiceRead():
            return News(Weight.DETAIL)
        case events.DiceShared():
            return News(Weight.MOVE, event.faction, quiet=True, topic="turn")
        case events.Deployed():
            return _deployed_news(event)
        case events.Advanced():
            told = say("The zombies shuffle closer."), say("Groans drift across the lawn.")
            return News(Weight.MOVE, bulletins=told, topic="advance")
        case events.Moved():
            place = translated(event.target)
            told = (
                say("Zombies lurch on to {target}.", target=place),
                say("Zombies reach {target}.", target=place),
            )
            path = event.path(event.source, event.target)
            return News(Weight.MOVE, place, marked("Zombies reach {names}"), told, path=path)
        case events.Ate():
            return _meal_news(event)
        case events.Shot():
            return _shot_news(event)
        case events.Breached(lane=lane):
            told = (
                say("Zombies are on the porch in lane {lane}.", lane=lane),
                say("Lane {lane} is overrun.", lane=lane),
            )
            return News(Weight.LOSS, bulletins=told, sound="alarm", big=True)
    return None


def _deployed_news(event: events.Deployed) -> News:
    units = sum(event.places.values())
    path = event.path(max(event.places, key=event.places.__getitem__, default=""))
    if event.faction == PLANTS:
        told = (
            say_count("{count} more plant takes root.", "{count} more plants take root.", units),
            say_count("{count} more plant sprouts.", "{count} more plants sprout.", units),
        )
        return News(Weight.NOTABLE, PLANTS, "", told, path=path, topic="deploy")
    told = (
        say_count("{count} more zombie rises.", "{count} more zombies rise.", units),
        say_count("{count} more zombie crowds in.", "{count} more zombies crowd in.", units),
    )
    return News(Weight.NOTABLE, ZOMBIES, "", told, "outbreak", path, topic="deploy")


def _meal_news(meal: events.Ate) -> News:
    fields = {"place": meal.place, "plants": pieces(PLANTS, meal.plants)}
    told = (
        (
            say("The zombies devour {plants} on {place}.", **fields),
            say("Crunch: {plants} gone on {place}.", **fields),
        )
        if meal.plants
        else (
            say("Teeth snap at {place}, and miss.", **fields),
            say("The plants on {place} survive.", **fields),
        )
    )
    path = meal.path(meal.place)
    return News(
        Weight.VERDICT, "", "", told, "loss" if meal.plants else "held", path, topic="eating"
    )


def _shot_news(shot: events.Shot) -> News:
    path = shot.path(shot.source, shot.target)
    if not shot.zombies:
        return News(Weight.VERDICT, path=path, quiet=True, topic="shooting")
    fields = {"place": translated(shot.target), "zombies": pieces(ZOMBIES, shot.zombies)}
    told = (
        say("The plants drop {zombies} on {place}.", **fields),
        say("Splat: peas fell {zombies} on {place}.", **fields),
    )
    return News(Weight.VERDICT, "", "", told, "shot", path, topic="shooting")


# Orders


def step_on(places: Sequence[str]) -> Words:
    where = [translated(place) for place in places]
    return Words(
        say("1 square on: {places}", places=", ".join(where)),
        say("Move the zombies on {places} one square on", places=listed(where)),
    )


@phrase("pvz.skirmish.reserves")
def take_reserves(plants: int, zombies: int) -> str:
    return questions.reserves(plants, zombies)


@phrase("pvz.skirmish.upgrades")
def lay_out_cards() -> str:
    return say("Shuffle both decks, and lay the upgrades face up")


def upgrades_for_sale(used_up: Sequence[str]) -> str:
    if used_up:
        return say("Lay the other upgrades face up, but for {used}.", used=listed(used_up))
    return say("Lay the upgrades that nobody owns face up.")


def will_step(source: str, target: str, zombies: int) -> str:
    fields = {"source": translated(source), "target": translated(target)}
    return say("{pieces}: {source} → {target}", pieces=pieces(ZOMBIES, zombies), **fields)


def will_eat(source: str, target: str) -> str:
    return say("{source} eats at {target}", source=translated(source), target=target)


# A bot's reasons


@phrase("pvz.skirmish.lanes")
def lanes_chosen(faction: str, lanes: list[str]) -> str:
    count, letters = len(lanes), listed(lanes)
    if faction == PLANTS:
        return say_count(
            "Lane {lanes} needs them most.", "Lanes {lanes} need them most.", count, lanes=letters
        )
    return say_count(
        "Lane {lanes} is their best way in.",
        "Lanes {lanes} are their best ways in.",
        count,
        lanes=letters,
    )


# Endings and standing


@phrase("pvz.skirmish.porch")
def reached_the_porch(lanes: list[str]) -> str:
    return say_count(
        "They reached the porch in lane {lanes}.",
        "They reached the porch in lanes {lanes}.",
        len(lanes),
        lanes=listed(lanes),
    )


@phrase("pvz.skirmish.cleared")
def no_zombie_left() -> str:
    return say("No zombie is left on the lawn or in reserve.")


@phrase("pvz.skirmish.units")
def units_left(plants: int, zombies: int) -> str:
    fields = {"plants": pieces(PLANTS, plants), "zombies": pieces(ZOMBIES, zombies)}
    return say("Left on the lawn and in reserve: {plants} and {zombies}.", **fields)


def goal(zombies: int, breached: int, needed: int) -> str:
    left = say_count("{count} zombie left.", "{count} zombies left.", zombies)
    if needed == 1:
        return sentences(left, say("One on the porch wins."))
    return sentences(left, say("{lost} of {needed} lanes lost.", lost=breached, needed=needed))


def in_reserve(units: int) -> str:
    return say("{count} in reserve", count=units)
