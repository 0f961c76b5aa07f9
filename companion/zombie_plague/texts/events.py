"""The words for each event, on the OLED and on a phone."""

from typing import assert_never

from companion.kit.events import Event
from companion.kit.language import listed, say, say_count
from companion.kit.words import Words, sentence
from companion.zombie_plague import events
from companion.zombie_plague.rules.cards import BARE_HANDS
from companion.zombie_plague.rules.squares import facing_of
from companion.zombie_plague.state import ZOMBIES
from companion.zombie_plague.texts.cards import card_name, effect, the_card
from companion.zombie_plague.texts.figures import figure_name
from companion.zombie_plague.texts.places import in_words, label, pose_label, side_name


def both(text: str) -> Words:
    """For a sentence that is short enough for the OLED."""
    return Words(text.removesuffix("."), text)


def words(event: Event) -> Words:
    match event:
        case events.Struck():
            return of_a_blow(event)
        case events.BarricadeChanged():
            return of_a_barricade(event)
        case events.CarTried():
            return of_the_car(event)
        case events.ZombieCame():
            return of_an_arrival(event)
        case events.Turned():
            return Words(say("{name} turns!", name=event.name), how_they_turned(event))
        case events.Dusk(rounds=1):
            return Words(say("The last round!"), say("This is the last round before dark."))
        case events.Dusk(rounds=left):
            return both(
                say_count("{count} round of daylight.", "{count} rounds of daylight.", left)
            )
        case events.Ended(survivors=[], escaped=[]):
            return Words(say("The zombies win"), say("The house belongs to the zombies."))
        case events.Ended(survivors=[]):
            return Words(say("The house is lost"), say("The house is left to the zombies."))
        case events.Ended():
            return Words(say("The house is safe"), say("The house is searched, shut and clear."))
    return of_humans(event) or of_the_horde(event)


def of_humans(event: Event) -> Words | None:
    match event:
        case events.SideChosen(side=side):
            return both(say("The humans come from the {side}.", side=side_name(side)))
        case events.Moved(name=name, near=near) if near.kind == "room":
            return both(say("{name} is in {place}.", name=name, place=in_words(near)))
        case events.Moved(name=name, near=near):
            return both(say("{name} is near {place}.", name=name, place=in_words(near)))
        case events.Searched(name=name, spot=spot, is_last=True):
            full = say("{name} searches {place}: the last search!", name=name, place=in_words(spot))
            return Words(say("The last search!"), full)
        case events.Searched(name=name, spot=spot):
            return both(say("{name} searches {place}.", name=name, place=in_words(spot)))
        case events.Drew(name=name, card=str(card)):
            drawn = sentence(say("{name} draws {card}", name=name, card=the_card(card)))
            full = f"{drawn} {effect(card)}"
            return Words(say("{name} draws {card}", name=name, card=card_name(card)), full)
        case events.Drew(name=name):
            full = say("The deck is empty, so {name} finds nothing.", name=name)
            return Words(say("No cards left"), full)
        case events.Kept(name=name, weapon=weapon):
            return both(say("{name} keeps {card}.", name=name, card=the_card(weapon)))
        case events.Used(name=name, item=item):
            return both(say("{name} uses {card}.", name=name, card=the_card(item)))
        case events.Resisted(name=name):
            full = say("{name} shakes off the wound.", name=name)
            return Words(say("Still human"), full)
        case events.Escaped(names=names):
            full = say("The car drives off with {names}.", names=listed(names))
            return Words(say("The car drives off"), full)
    return None


def of_the_horde(event: Event) -> Words:
    match event:
        case events.HordeCame(zombies=count, side=side):
            one_or_more = say_count(
                "{count} zombie waits in the {side}.",
                "{count} zombies wait in the {side}.",
                count,
                side=side_name(side),
            )
            return both(one_or_more)
        case events.NoRoom():
            return both(say("No room for a new zombie."))
        case events.ZombiesMoved(poses=poses):
            moves = [
                say("{figure} to {pose}", figure=figure_name(number), pose=pose_label(pose))
                for number, pose in sorted(poses.items())
            ]
            short = say_count("{count} zombie moves", "{count} zombies move", len(moves))
            return Words(short, say("Moved: {moves}.", moves=listed(moves)))
        case events.HordeMoved(unseen=True):
            full = say("The zombies come closer, but are too far off to put on the board.")
            return Words(say("Still far off"), full)
        case events.HordeMoved(nearest=name, squares=1):
            return Words(
                say("They reach {name}", name=name), say("They are right beside {name}.", name=name)
            )
        case events.HordeMoved(nearest=name, squares=gap):
            return Words(
                say_count(
                    "{count} square from {name}", "{count} squares from {name}", gap, name=name
                ),
                say_count(
                    "They are {count} square from {name}.",
                    "They are {count} squares from {name}.",
                    gap,
                    name=name,
                ),
            )
        case events.MoreCome():
            return both(say("The others follow."))
        case events.AtTheWindow(spot=spot):
            return both(say("They are at {place}!", place=in_words(spot)))
    raise TypeError(event)


def of_an_arrival(event: events.ZombieCame) -> Words:
    place = in_words(event.near)
    match event.arrival:
        case "edge":
            side = side_name((facing_of(event.pose) + 2) % 4)
            full = say("Another zombie comes from the {side}.", side=side)
        case "surprise":
            full = say("A zombie leaps out!")
        case "dead-resident":
            full = say("A zombie wakes in {place}.", place=place)
        case "boredom":
            full = say("How boring: a zombie wakes in {place}.", place=place)
        case _:
            assert_never(event.arrival)
    return Words(say("A new zombie"), full) if event.arrival == "edge" else both(full)


def of_a_blow(blow: events.Struck) -> Words:
    who, whom = figure_name(blow.attacker), figure_name(blow.target)
    match blow.outcome:
        case "miss":
            return Words(say("Miss"), say("{who} misses {whom}.", who=who, whom=whom))
        case "match":
            return Words(say("A grip!"), say("{who} has a grip on {whom}.", who=who, whom=whom))
        case "push" if blow.pushed:
            return Words(say("Pushed back"), say("{who} pushes {whom} back.", who=who, whom=whom))
        case "push":
            full = say("{whom} is hit, but has no room to fall back.", whom=whom)
            return Words(say("Stands firm"), full)
        case "kill" if blow.weapon == BARE_HANDS:
            return Words(say("Killed!"), say("{who} kills {whom} bare-handed!", who=who, whom=whom))
        case "kill":
            return Words(say("Killed!"), say("{who} kills {whom}.", who=who, whom=whom))
        case "wound" if isinstance(blow.attacker, int):
            return Words(say("Bitten!"), say("{who} bites {whom}!", who=who, whom=whom))
        case "wound":
            return Words(say("Wounded!"), say("{who} wounds {whom}!", who=who, whom=whom))
        case "fumble":
            full = say("OOPS: {who} loses the rest of the turn.", who=who)
            return Words(say("OOPS!"), full)
        case "kickback":
            return Words(say("Wounded!"), say("OOPS: the chainsaw wounds {who}.", who=who))
        case "barrel":
            full = say("OOPS: {who} has one barrel left.", who=who)
            return Words(say("1 shot left"), full)
        case "empty":
            return Words(say("Out of ammo"), say("OOPS: {who} is out of ammo.", who=who))
        case _:
            assert_never(blow.outcome)


def of_a_barricade(event: events.BarricadeChanged) -> Words:
    place, name = in_words(event.spot), label(event.spot)
    match event.change:
        case "built":
            full = say("A barricade goes up at {place}.", place=place)
            return Words(say("{opening} shut", opening=name), full)
        case "taken down":
            full = say("The barricade at {place} comes down.", place=place)
            return Words(say("{opening} open", opening=name), full)
        case "besieged":
            full = say("Four zombies pound on {place}, and will break in next turn.", place=place)
            return Words(say("{opening} is cracking", opening=name), full)
        case "smashed" | "broken":
            full = say("The barricade at {place} gives way!", place=place)
            return Words(say("{opening} gives way!", opening=name), full)
        case _:
            assert_never(event.change)


def how_they_turned(event: events.Turned) -> str:
    if event.by in ("", ZOMBIES):
        return say("{name} turns into a zombie!", name=event.name)
    if event.by == event.name:
        return say("Cut by the chainsaw, {name} turns into a zombie!", name=event.name)
    return say("Shot by {friend}, {name} turns into a zombie!", name=event.name, friend=event.by)


def of_the_car(event: events.CarTried) -> Words:
    name = event.name
    match event.outcome:
        case "unlocking":
            return both(say("{name} starts to unlock the car.", name=name))
        case "interrupted":
            full = say("{name} must start again at the car: it takes 4 AP in a row.", name=name)
            return Words(say("The car: start again"), full)
        case "waiting":
            full = say("{name} has the car ready, and waits until all stand beside it.", name=name)
            return Words(say("The car is ready"), full)
        case "in":
            return both(say("{name} is in the car.", name=name))
        case "stalled":
            return both(say("The car will not start."))
        case "mobbed":
            full = say("Four zombies are at the car, and {name} has one try left!", name=name)
            return Words(say("Four at the car!"), full)
        case _:
            assert_never(event.outcome)
