"""How a game in town is told: its events, a bot's reasons, and its endings."""

from companion.kit.events import Event
from companion.kit.language import marked, phrase, say, say_count, translated
from companion.kit.news import News, Weight
from companion.kit.words import Words
from companion.pvz.factions import PLANTS, ZOMBIES, enemy_of
from companion.pvz.texts.names import coins, pieces, sentences
from companion.pvz_town import events


def words(event: Event) -> Words:
    side = translated(getattr(event, "faction", ""))
    match event:
        case events.FirstChosen():
            return _first(event)
        case events.UnitsPlaced():
            fields = {"pieces": pieces(event.faction, sum(event.units.values()))}
            return Words(say("{pieces} placed", **fields), say("{pieces} placed.", **fields))
        case events.TurnBegan():
            full = say("Round {round}: {side} to play.", round=event.round, side=side)
            return Words(say("{side} to play", side=side), full)
        case events.Deployed():
            fields = {"pieces": pieces(event.faction, event.units)}
            return Words(say("{pieces} deployed", **fields), say("{pieces} deployed.", **fields))
        case events.CoinsTraded():
            fields = {"coins": coins(event.coins), "pieces": pieces(event.faction, event.units)}
            full = say("{side} trade {coins} for {pieces}.", side=side, **fields)
            return Words(say("{coins} for {pieces}", **fields), full)
        case events.Invaded():
            fields = {"side": side, "source": event.source, "target": event.target}
            return Words(
                say("{side} invade {target}", **fields),
                say("{side} invade {target} from {source}.", **fields),
            )
        case events.UnitsMoved():
            fields = {"pieces": pieces(event.faction, event.units), "target": event.target}
            full = say("{pieces} from {source} to {target}.", source=event.source, **fields)
            return Words(say("{pieces} to {target}", **fields), full)
        case events.ObjectiveCollected():
            return _collected(event)
        case events.CardEarned():
            return Words(
                say("{side} earn a card", side=side), say("{side} earn a card.", side=side)
            )
        case events.ScenarioEntered(number=number):
            full = say("Scenario {number} is kept with your map.", number=number)
            return Words(say("Scenario {number} kept", number=number), full)
        case events.BoardEntered():
            return Words(say("Board entered"), say("Shambler has the whole board."))
    raise TypeError(f"{event!r} does not happen in town.")


def _first(event: events.FirstChosen) -> Words:
    if not event.faction:
        return Words(say("A tie"), say("A tie. Throw again."))
    sides = {"side": translated(event.faction), "other": translated(enemy_of(event.faction))}
    if event.to_place:
        full = say("The {side} place first. The {other} take the first turn.", **sides)
        return Words(say("{side} place first", **sides), full)
    return Words(say("{side} first", **sides), say("The {side} go first.", **sides))


def _collected(event: events.ObjectiveCollected) -> Words:
    fields = {
        "side": translated(event.faction),
        "count": event.count,
        "name": translated(event.objective),
    }
    full = (
        say("{side} collect objective {count} of 3: {name}.", **fields)
        if event.objective
        else say("{side} collect objective {count} of 3.", **fields)
    )
    return Words(say("{side}: objective {count}", **fields), full)


def news(event: Event) -> News | None:
    side = translated(getattr(event, "faction", ""))
    match event:
        case events.FirstChosen():
            return News(Weight.VERDICT)
        case events.UnitsPlaced():
            return News(Weight.MOVE, side, path=event.path(_most_in(event.units)), quiet=True)
        case events.TurnBegan():
            told = say("The {side} stir.", side=side), say("The {side} are on the move.", side=side)
            return News(Weight.MOVE if event.by_bot else Weight.DETAIL, side, bulletins=told)
        case events.Deployed():
            return _deployed(event)
        case events.CoinsTraded():
            fields = {"side": side, "count": event.units}
            told = (
                say("The {side} cash in for {count} more units.", **fields),
                say("The {side} call up {count} more units.", **fields),
            )
            return News(Weight.CARD, bulletins=told, sound="card", topic="trading")
        case events.Invaded(source=source, target=target):
            told = (
                say("The {side} close in on {place}.", side=side, place=target),
                say("The {side} pour out of {place}.", side=side, place=source),
            )
            several, path = marked("{names} invaded"), event.path(source, target)
            return News(Weight.NOTABLE, target, several, told, path=path, topic="invading")
        case events.UnitsMoved(source=source, target=target):
            return News(Weight.MOVE, target, path=event.path(source, target), quiet=True)
        case events.ObjectiveCollected(count=count):
            told = (
                say("The {side} claim objective {count} of 3.", side=side, count=count),
                say("The {side} tighten their grip: {count} of 3.", side=side, count=count),
            )
            return News(Weight.LOSS, bulletins=told, sound="alarm", big=True, topic="objectives")
        case events.CardEarned():
            return News(Weight.CARD, sound="card", topic="cards")
        case events.ScenarioEntered() | events.BoardEntered():
            return News(Weight.WARNING)
    return None


def _most_in(units: dict[str, int]) -> str:
    return max(units, key=units.__getitem__, default="")


def _deployed(event: events.Deployed) -> News:
    units, side, path = event.units, translated(event.faction), event.path(_most_in(event.where))
    if event.faction == PLANTS:
        told = (
            say_count("{count} more plant takes root.", "{count} more plants take root.", units),
            say_count("{count} more plant sprouts.", "{count} more plants sprout.", units),
        )
        return News(Weight.NOTABLE, side, "", told, path=path, topic="deploy")
    told = (
        say_count("{count} more zombie rises.", "{count} more zombies rise.", units),
        say_count("{count} more zombie crowds in.", "{count} more zombies crowd in.", units),
    )
    return News(Weight.NOTABLE, side, "", told, "outbreak", path, topic="deploy")


# A bot's reasons

_AIMS = {
    "weaken": marked("They want {place}, to weaken the {about}."),
    "ground": marked("They want {place}, to gain ground."),
    "wagon": marked("They want {place} for its wagon."),
    "break": marked("They want {place}, to break up {about}."),
    "region": marked("They want {place}, to hold all of {about}."),
    "objective": marked("They want {place} for “{about}”."),
    "deny": marked("They want {place}, to stop “{about}”."),
}


@phrase("pvz.town.aim")
def aim(why: str, about: str, place: str, percent: int | None = None) -> str:
    wish = say(_AIMS[why], place=place, about=translated(about))
    if percent is None:
        return wish
    return sentences(wish, say("Their chance is {percent}%.", percent=percent))


@phrase("pvz.town.stops")
def gives_up(percent: int) -> str:
    return say("They stop: their chance is down to {percent}%.", percent=percent)


@phrase("pvz.town.front")
def to_the_front() -> str:
    return say("They bring idle units to the front.")


def will_deploy(place: str, units: int) -> str:
    return say("{count} more in {place}", count=units, place=place)


def will_invade(source: str, target: str) -> Words:
    full = say("{source} invades {target}", source=source, target=target)
    return Words(say("Invades {place}", place=target), full)


# Endings and standing


@phrase("pvz.town.eliminated")
def eliminated(loser: str, is_domination: bool) -> str:
    how = say("No {side} are left in town.", side=translated(loser))
    return sentences(say("Total Domination!") if is_domination else "", how)


@phrase("pvz.town.three")
def three_objectives() -> str:
    return say("They have collected three objectives.")


@phrase("pvz.town.standings")
def standings(by_objectives: bool, plants: int, zombies: int) -> str:
    if by_objectives:
        return say(
            "Objectives: Plants {plants}, Zombies {zombies}.", plants=plants, zombies=zombies
        )
    return say("Territories: Plants {plants}, Zombies {zombies}.", plants=plants, zombies=zombies)


def goal(objectives: dict[str, int] | None) -> str:
    if objectives is None:
        return say("Eliminate the other faction.")
    have = {"plants": objectives[PLANTS], "zombies": objectives[ZOMBIES]}
    return say("3 objectives win: Plants {plants}, Zombies {zombies}.", **have)


def objectives_held(count: int) -> str:
    return say("{count} of 3 objectives", count=count)
