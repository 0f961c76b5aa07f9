"""The lines of the forecast."""

from collections.abc import Sequence

from companion.kit.language import either, say, say_count
from companion.kit.words import Words
from companion.zombie_risk.texts.labels import armies, horde_name
from companion.zombie_risk.texts.names import brief, briefly, place, places


def attack(source: str, horde: str, zombies: int, targets: Sequence[str]) -> Words:
    fields = {
        "source": place(source),
        "horde": horde_name(horde),
        "count": str(zombies),
        "targets": either(map(place, targets)),
    }
    text = (
        say("The {horde}, {count} strong in {source}, attacks {targets}.", **fields)
        if horde
        else say("{count} zombies in {source} attack {targets}.", **fields)
    )
    if len(targets) == 1:
        return Words(say("{count} at {place}", count=zombies, place=brief(targets[0])), text)
    return Words(say("{count} from {place}", count=zombies, place=brief(source)), text)


def march(source: str, horde: str, zombies: int, steps: Sequence[str]) -> Words:
    fields = {
        "source": place(source),
        "horde": horde_name(horde),
        "count": str(zombies),
        "steps": either(map(place, steps)),
    }
    text = (
        say("The {horde}, {count} strong in {source}, marches to {steps}.", **fields)
        if horde
        else say("{count} zombies march from {source} to {steps}.", **fields)
    )
    return Words(say("{count} leave {place}", count=zombies, place=brief(source)), text)


def others_march(hordes: int) -> Words:
    return Words(
        say_count("{count} more may march", "{count} more may march", hordes),
        say_count("{count} other horde may march.", "{count} other hordes may march.", hordes),
    )


def may_fall(names: Sequence[str]) -> Words:
    return Words(
        say("Infected: {places}", places=briefly(names)),
        say_count(
            "{places} falls first if it is down to 1 army, and its zombies may attack.",
            "{places} fall first if they are down to 1 army, and their zombies may attack.",
            len(names),
            places=places(names),
        ),
    )


def would_hold(source: str, zombies: int, needed: int | None) -> Words:
    fields = {"source": place(source), "count": str(zombies), "armies": armies(needed or 0)}
    if needed is None:
        return Words(
            say("Too many to hold"),
            say("{source} has {count} zombies: too many to hold off.", **fields),
        )
    return Words(
        say("{armies} hold off {count}", **fields),
        say("{source} attacks with {count}. You need {armies} to hold 3 times in 4.", **fields),
    )


def no_decoy(source: str) -> Words:
    return Words(
        say("No other target"), say("{source} has nowhere else to attack.", source=place(source))
    )


def more_next_door(decoys: Sequence[str], name: str) -> Words:
    return Words(
        say("Lure: 1 more in {places}", places=briefly(decoys)),
        say(
            "It goes for {places} instead, if that has 1 army more than {place}.",
            places=either(map(place, decoys)),
            place=place(name),
        ),
    )


def decoy(name: str, needed: int) -> Words:
    return Words(
        say("Lure: {count} in {place}", count=needed, place=brief(name)),
        say(
            "With {armies} in {place}, it goes there instead.",
            armies=armies(needed),
            place=place(name),
        ),
    )


def drawn_off(name: str) -> Words:
    return Words(
        say("{place} lures it", place=brief(name)),
        say("{place} has enough armies to draw it away.", place=place(name)),
    )
