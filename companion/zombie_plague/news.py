"""How much each event matters, and how the voice tells it."""

from companion.kit.events import Event, shared_news
from companion.kit.news import Fall, News, Sound, Weight
from companion.kit.words import counted, listed
from companion.zombie_plague import events
from companion.zombie_plague.directions import route
from companion.zombie_plague.rules.cards import BARE_HANDS, NAMES, WEAPONS
from companion.zombie_plague.rules.squares import FACINGS, edge_name, square_name, square_of

CARDS_TOLD = {
    "surprise": ("{} opens the wrong thing: surprise!", "Surprise: {} was not alone in there."),
    "stench": (
        "The dead smell the fear on {}: they move twice as fast next turn.",
        "{} draws Stench of Fear, and the horde quickens for a turn.",
    ),
    "dead-resident": ("{} draws Dead Resident.", "Was somebody home, {}?"),
    "smash": ("No barricade is safe: {} draws Smash!", "Bad luck for {}: the card is Smash!"),
    "lucky": ("A lucky coincidence for {}: a free barricade.", "{} finds planks and nails."),
    "eureka": ("Eureka: {} has found two things.", "{} strikes lucky, and draws two more."),
}
BLOWS_TOLD = {
    "miss": ("{who} misses {whom}.", "{who} goes for {whom}, and gets nothing."),
    "match": ("{who} has {whom} by the throat.", "{who} grapples with {whom}, bare-handed."),
    "push": (
        "{who} hits {whom} in the body, and it is not enough.",
        "{whom} reels from {who}'s blow.",
    ),
    "kill": (
        "{who} puts {whom} down for good.",
        "{whom} drops at last, thanks to {who}.",
        "One less: {who} finishes {whom}.",
    ),
    "wound": ("{who} draws blood from {whom}.", "{whom} screams: {who} got through."),
    "fumble": ("{who} slips, and the turn is gone.", "{who} fumbles at the worst moment."),
    "kickback": ("The chainsaw kicks back at {who}.", "{who} is cut by their own chainsaw."),
    "barrel": (
        "{who} wastes a barrel, and has one left.",
        "{who} fires wide, with one barrel to go.",
    ),
    "empty": ("Click: {who} is out of ammo.", "{who} pulls the trigger on an empty gun."),
}
SEVERAL_BLOWS = {"miss": "{} miss", "kill": "{} are killed", "wound": "{} are wounded"}
CAR_TOLD = {
    "unlocking": ("{} fumbles with the car keys.", "{} works at the car's door."),
    "waiting": ("{} has the car ready, so run!", "{} holds the car for the others."),
    "in": ("{} is in the car, and slams the door.", "{} dives behind the wheel."),
    "stalled": ("{} turns the key, and nothing happens.", "The engine coughs for {}, and dies."),
    "mobbed": ("The dead are all over the car, and {} has one try left.", "Start it now, {}!"),
}


def news(event: Event) -> News:
    match event:
        case events.Struck():
            return blow_news(event)
        case events.BarricadeChanged():
            return barricade_news(event)
        case events.Drew(name=name, card=str(card)):
            ways = CARDS_TOLD.get(card, ("{} finds the {card}.", "{} turns up the {card}."))
            told = tuple(way.format(name, card=NAMES[card]) for way in ways)
            return News(Weight.CARD, bulletins=told, sound="alarm" if card == "stench" else "card")
        case events.Drew():
            return News(Weight.CARD, bulletins=(f"{event.name} finds nothing left.",))
        case events.Resisted(name=name):
            told = f"{name} is shaken, but still human.", f"Only a scratch: {name} fights on."
            return News(Weight.VERDICT, name, "{} are fine", told, "held", close_call=True)
        case events.Turned(name=name):
            told = f"{name} is one of them now.", f"{name} falls, and gets up hungry."
            fall = Fall(name, "the chainsaw" if event.by == name else event.by)
            return News(Weight.LOSS, name, "{} turn!", told, "doom", fall=fall)
        case events.Escaped():
            names = listed(event.names)
            told = f"Tyres scream, and the car is away with {names}.", f"{names} made it out."
            return News(Weight.LOSS, bulletins=told, sound="win")
        case events.CarTried(outcome=outcome):
            weight = {"stalled": Weight.VERDICT, "mobbed": Weight.WARNING}.get(outcome)
            told = tuple(way.format(event.name) for way in CAR_TOLD[outcome])
            sound: Sound = "alarm" if outcome == "mobbed" else ""
            return News(weight or Weight.NOTABLE, bulletins=told, sound=sound)
        case events.Dusk():
            left = counted(event.rounds, "round")
            told = f"The light is going, with {left} to nightfall.", f"Only {left} of daylight."
            return News(Weight.WARNING, bulletins=told, sound="alarm")
        case events.Ended():
            return end_news(event)
        case events.Used(item=item):
            told = (event.words().full,)
            return News(Weight.CARD, bulletins=told, sound="card", close_call=item == "med-pak")
        case events.NoRoom():
            return News(Weight.NOTABLE, bulletins=(event.words().full,))
        case events.Happening():
            return move_news(event)
    return shared_news(event)


def move_news(event: events.Happening) -> News:
    match event:
        case events.SideChosen():
            side = FACINGS[event.side]
            told = f"The living come in from the {side}.", f"From the {side}, a house in the dusk."
            return News(bulletins=told)
        case events.Moved(name=name):
            square = square_name(square_of(event.pose))
            told = f"{name} makes for {square}.", f"{name} is at {square}."
            path = route(event.way) if event.by_shambler else ()
            return News(Weight.MOVE, name, "{} move", told, path=path)
        case events.Searched(name=name):
            square = square_name(event.square)
            told = f"{name} rummages through {square}.", f"{name} searches {square}."
            return News(Weight.NOTABLE, name, "{} search", told)
        case events.ZombieCame():
            square = square_name(square_of(event.pose))
            is_usual = event.arrival == "edge"
            told = f"Something stirs at {square}.", f"Another of the dead appears, at {square}."
            weight = Weight.MOVE if is_usual else Weight.WARNING
            return News(weight, "", "", told, "" if is_usual else "outbreak", (square,))
        case events.ZombiesMoved(way=way) if way and event.by_shambler:
            return News(Weight.DETAIL, path=route(way))
        case events.HordeMoved(nearest=name):
            gap = counted(event.squares, "square")
            told = f"The dead shuffle on, {gap} from {name}.", f"{name} hears them, {gap} away."
            return News(Weight.NOTABLE, bulletins=told)
    return News()


def blow_news(blow: events.Struck) -> News:
    who, whom, outcome = blow.attacker, blow.target, blow.outcome
    told = tuple(way.format(who=who, whom=whom) for way in BLOWS_TOLD[outcome])
    sound: Sound = "shot" if blow.weapon and WEAPONS[blow.weapon].barrels else ""
    if outcome in ("wound", "kickback"):
        sound = "loss"
    subject = whom if outcome in ("kill", "wound") else who
    path = tuple(map(square_name, blow.replay))
    several, is_feat = (
        SEVERAL_BLOWS.get(outcome, ""),
        (outcome, blow.weapon) == ("kill", BARE_HANDS),
    )
    return News(Weight.VERDICT, subject, several, told, sound, path, close_call=is_feat)


def barricade_news(event: events.BarricadeChanged) -> News:
    edge = edge_name(event.edge)
    spoken = edge.split("/")[0]
    match event.change:
        case "besieged":
            told = f"Four of the dead pound on {spoken}.", f"The planks at {spoken} start to give."
            return News(Weight.WARNING, edge, "{} are mobbed", told, "alarm")
        case "broken" | "smashed":
            told = f"The barricade at {spoken} bursts.", f"Splinters fly, and {spoken} is open."
            return News(Weight.LOSS, edge, "{} are broken", told, "loss", (edge,))
        case "built":
            told = f"Hammering: {spoken} is boarded up.", f"The planks are up at {spoken}."
            return News(Weight.NOTABLE, edge, "{} are barricaded", told, "held")
    return News(Weight.NOTABLE, edge, bulletins=(f"The planks come off {spoken}.",))


def end_news(event: events.Ended) -> News:
    if event.survivors:
        names = listed(event.survivors)
        told = f"The house holds, and {names} will see the dawn.", f"It is over: {names} did it."
        return News(Weight.LOSS, bulletins=told, sound="win")
    told = "The dead have the house to themselves.", "The house belongs to the dead."
    return News(Weight.LOSS, bulletins=told, sound="win" if event.escaped else "doom")
