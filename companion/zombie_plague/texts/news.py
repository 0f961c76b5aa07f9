"""How much each event matters, and the ways in which the voice can tell it."""

from msgspec.structs import replace

from companion.kit.events import Event
from companion.kit.language import listed, marked, say_count, translated
from companion.kit.news import Fall, News, Sound, Weight
from companion.zombie_plague import events
from companion.zombie_plague.rules.cards import BARE_HANDS, WEAPONS
from companion.zombie_plague.rules.squares import edge_name, route, square_name, square_of
from companion.zombie_plague.texts.cards import the_card
from companion.zombie_plague.texts.events import words
from companion.zombie_plague.texts.figures import figure_name
from companion.zombie_plague.texts.places import in_words, label

CHAINSAW = marked("the chainsaw")
FOUND = marked("{name} finds {card}."), marked("{name} turns up {card}.")
CARDS_TOLD = {
    "surprise": (marked("Surprise: {name} was not alone in there."),),
    "stench": (marked("The dead smell the fear on {name}: they move twice as fast next turn."),),
    "dead-resident": (marked("Was somebody home, {name}?"),),
    "smash": (marked("Bad luck, {name}: no barricade is safe."),),
    "lucky": (marked("{name} finds planks and nails."),),
    "eureka": (marked("{name} strikes lucky, and draws two more."),),
}
BLOWS_TOLD = {
    "miss": (marked("{who} goes for {whom}, and gets nothing."),),
    "match": (marked("{who} has {whom} by the throat."),),
    "push": (marked("{whom} reels, and keeps coming."),),
    "kill": (
        marked("{who} puts {whom} down for good."),
        marked("{whom} drops at last, thanks to {who}."),
        marked("One less: {who} finishes {whom}."),
    ),
    "wound": (marked("{whom} screams: {who} got through."),),
    "fumble": (marked("{who} slips at the worst moment."),),
    "kickback": (marked("The chainsaw kicks back at {who}."),),
    "barrel": (marked("{who} fires wide, with one barrel to go."),),
    "empty": (marked("{who} pulls the trigger on an empty gun."),),
}
SEVERAL_BLOWS = {
    "miss": marked("{names} miss"),
    "kill": marked("{names} are killed"),
    "wound": marked("{names} are wounded"),
}
CAR_TOLD = {
    "unlocking": (marked("{name} fumbles with the car keys."),),
    "waiting": (marked("{name} has the car ready, so run!"),),
    "in": (marked("{name} dives behind the wheel."),),
    "stalled": (marked("{name} turns the key, and the engine coughs and dies."),),
    "mobbed": (marked("Start it now, {name}!"),),
}


def ways(event: Event, *others: str, **fields: object) -> tuple[str, ...]:
    """The event's own words, and these other ways to tell it."""
    return words(event).full, *(translated(way).format(**fields) for way in others)


def news(event: Event) -> News:
    return replace(untaught(event), topic=topic_of(event))


def topic_of(event: Event) -> str:
    match event:
        case events.Drew(card="car-keys"):
            return "car"
        case events.Drew():
            return "cards"
        case events.HordeMoved() | events.ZombieCame():
            return "zombies"
        case events.BarricadeChanged(change="besieged"):
            return "breaking-in"
        case events.Struck(attacker=int()):
            return "wounds"
    return ""


def untaught(event: Event) -> News:
    match event:
        case events.Struck():
            return of_a_blow(event)
        case events.BarricadeChanged():
            return of_a_barricade(event)
        case events.Drew(name=name, card=str(card)):
            told = ways(event, *CARDS_TOLD.get(card, FOUND), name=name, card=the_card(card))[1:]
            return News(Weight.CARD, bulletins=told, sound="alarm" if card == "stench" else "card")
        case events.Drew():
            return News(Weight.CARD, bulletins=ways(event))
        case events.Used(item=item):
            is_close = item == "med-pak"
            return News(Weight.CARD, bulletins=ways(event), sound="card", close_call=is_close)
        case events.Resisted(name=name):
            told = ways(event, marked("Only a scratch: {name} fights on."), name=name)
            several = marked("{names} are fine")
            return News(Weight.VERDICT, name, several, told, "held", close_call=True)
        case events.Turned(name=name):
            told = ways(event, marked("{name} falls, and gets up hungry."), name=name)
            fall = Fall(name, translated(CHAINSAW) if event.by == name else event.by)
            several = marked("{names} turn!")
            return News(Weight.LOSS, name, several, told, "doom", fall=fall, big=True)
        case events.Escaped(names=names):
            away = marked("Tyres scream, and the car is away with {names}.")
            told = ways(event, away, names=listed(names))
            return News(Weight.LOSS, bulletins=told, sound="win", big=True)
        case events.CarTried(name=name, outcome=outcome):
            weight = Weight.VERDICT if outcome == "stalled" else Weight.WARNING
            told = ways(event, *CAR_TOLD.get(outcome, ()), name=name)
            return News(weight, bulletins=told, sound="alarm" if outcome == "mobbed" else "")
        case events.Dusk():
            return News(Weight.WARNING, bulletins=ways(event), sound="alarm")
        case events.Ended(survivors=survivors, escaped=escaped):
            sound: Sound = "win" if survivors or escaped else "doom"
            return News(Weight.LOSS, bulletins=ways(event), sound=sound, big=True)
    return of_a_move(event)


def of_a_move(event: Event) -> News:
    match event:
        case events.Moved(name=name):
            path = route(event.way) if event.by_shambler else ()
            several = marked("{names} move")
            return News(Weight.MOVE, name, several, ways(event), path=path, quiet=not path)
        case events.Searched(name=name, is_last=is_last):
            if is_last:
                return News(Weight.CARD, bulletins=ways(event), sound="held", big=True)
            return News(Weight.NOTABLE, name, marked("{names} search"), ways(event))
        case events.ZombieCame(arrival="edge"):
            return News(Weight.MOVE, bulletins=ways(event))
        case events.ZombieCame(pose=pose):
            place = square_name(square_of(pose))
            return News(Weight.WARNING, bulletins=ways(event), sound="outbreak", path=(place,))
        case events.AtTheWindow(edge=edge):
            place = edge_name(edge)
            return News(Weight.LOSS, bulletins=ways(event), sound="alarm", path=(place,), big=True)
        case events.HordeMoved(nearest=name, squares=squares):
            heard = say_count(
                "{name} hears them, {count} square away.",
                "{name} hears them, {count} squares away.",
                squares,
                name=name,
            )
            return News(Weight.NOTABLE, bulletins=(*ways(event), heard))
        case events.MoreCome() | events.ZombiesMoved() | events.Kept():
            return News(Weight.MOVE, quiet=True)
        case events.SideChosen() | events.HordeCame() | events.NoRoom():
            return News(Weight.NOTABLE, bulletins=ways(event))
    raise TypeError(event)


def of_a_blow(blow: events.Struck) -> News:
    who, whom, outcome = figure_name(blow.attacker), figure_name(blow.target), blow.outcome
    sound: Sound = "shot" if blow.weapon and WEAPONS[blow.weapon].barrels else ""
    return News(
        Weight.VERDICT,
        whom if outcome in ("kill", "wound") else who,
        SEVERAL_BLOWS.get(outcome, ""),
        ways(blow, *BLOWS_TOLD[outcome], who=who, whom=whom),
        "loss" if outcome in ("wound", "kickback") else sound,
        tuple(map(square_name, blow.replay)),
        close_call=(outcome, blow.weapon) == ("kill", BARE_HANDS),
        big=outcome == "wound",
    )


def of_a_barricade(event: events.BarricadeChanged) -> News:
    name, place = label(event.spot), in_words(event.spot)
    match event.change:
        case "besieged":
            told = ways(event, marked("The planks at {place} start to give."), place=place)
            return News(Weight.WARNING, name, marked("{names} are cracking"), told, "alarm")
        case "broken" | "smashed":
            told = ways(event, marked("Splinters fly at {place}: the way is open."), place=place)
            several, path = marked("{names} give way"), (edge_name(event.edge),)
            return News(Weight.LOSS, name, several, told, "loss", path, big=True)
        case "built":
            told = ways(event, marked("Hammering, at {place}."), place=place)
            return News(Weight.NOTABLE, name, marked("{names} are shut"), told, "held")
    return News(Weight.NOTABLE, name, bulletins=ways(event))
