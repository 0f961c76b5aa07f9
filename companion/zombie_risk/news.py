"""How much each event matters. `texts.bulletins` has the ways in which the voice tells it."""

from msgspec.structs import replace

from companion.kit.events import BattleEnded, Event
from companion.kit.language import marked
from companion.kit.news import Fall, News, Weight
from companion.zombie_risk import events as did
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.texts.bulletins import bulletins
from companion.zombie_risk.texts.labels import horde_name
from companion.zombie_risk.texts.names import place

LONG_ODDS = 0.75
"""Those who beat off a horde with this chance or better have made a stand against the odds."""


def news(event: Event) -> News | None:
    """None for a shared event of which this game has nothing of its own to say."""
    found = _of_players(event) or _of_the_horde(event)
    return found and replace(found, bulletins=bulletins(event))


def _of_players(event: Event) -> News | None:
    match event:
        case did.TurnBegan() | did.Dealt() | did.CardsEarned():
            return News(Weight.DETAIL)
        case did.Placed(_, armies):
            return News(Weight.MOVE, quiet=True, path=(*armies,)[:1])
        case did.Moved(_, source, target):
            return News(Weight.MOVE, place(target), path=(source, target), quiet=True)
        case did.Attacked(_, source, target):
            return News(Weight.MOVE, place(target), path=(*dict.fromkeys([source, target]),))
        case did.Traded():
            return News(Weight.CARD, sound="card")
        case did.Eliminated(player, by):
            several = marked("{names} are out")
            return News(Weight.LOSS, player, several, sound="doom", fall=Fall(player, by), big=True)
        case did.Fought():
            return News(Weight.VERDICT, quiet=True)
        case did.Noted() | did.BoardEntered() | did.BoardLeft():
            return News(Weight.WARNING)
        case BattleEnded():
            return _battle(event)
    return None


def _of_the_horde(event: Event) -> News | None:
    match event:
        case did.ZombiesAdded(name, count, "outbreak" | "bio-attack") if count:
            several = marked("Outbreaks in {names}")
            return News(Weight.NOTABLE, place(name), several, sound="outbreak", topic="infection")
        case did.ZombiesAdded(name, count, "infection") if count:
            return News(Weight.NOTABLE, place(name), marked("Armies turn in {names}"))
        case did.ZombiesAdded():
            return News(Weight.DETAIL)
        case did.HordeGrew():
            return News(Weight.NOTABLE, sound="alarm", topic="horde")
        case did.HordeMarched():
            return News(Weight.MOVE, topic="march")
        case did.Migrated(source, target, horde=horde):
            weight = Weight.NOTABLE if horde else Weight.DETAIL
            return News(weight, place(target), path=(source, target))
        case did.HordeAttacks(source, target):
            return News(
                Weight.MOVE,
                place(target),
                sound="alarm",
                path=(source, target),
                topic="horde-attack",
            )
        case did.Overrun(name, by=by):
            return News(
                Weight.LOSS, place(name), marked("{names} fall"), sound="loss", big=by == "purge"
            )
        case did.HordeNamed(origin):
            return News(Weight.LOSS, horde_name(origin), sound="alarm", close_call=True)
        case did.HordeDied(origin):
            return News(Weight.LOSS, horde_name(origin), sound="win", close_call=True, big=True)
        case did.Panic():
            return News(Weight.LOSS, sound="outbreak", big=True)
        case did.ContinentFell(name):
            several = marked("{names} are lost")
            return News(
                Weight.LOSS, place(name), several, sound="doom", big=True, topic="continents"
            )
        case did.ContinentCleared(name):
            return News(Weight.WARNING, place(name), marked("{names} are clean"), sound="win")
    return None


def _battle(event: BattleEnded) -> News:
    name = place(event.place)
    if event.attacker == HORDE and event.won:
        return News(Weight.DETAIL)  # Overrun tells it.
    if event.attacker == HORDE:
        is_big = (event.odds or 0) >= LONG_ODDS
        return News(Weight.LOSS, name, marked("{names} hold"), sound="held", big=is_big)
    if event.defender == HORDE:
        return News(Weight.LOSS, name, sound="shot") if event.won else News(Weight.NOTABLE, name)
    if event.won:
        return News(Weight.LOSS, name, marked("{names} are taken"), sound="loss")
    return News(Weight.NOTABLE, name, marked("{names} hold"), sound="held")
