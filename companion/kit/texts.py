"""The words for the events that all games share."""

from collections.abc import Callable, Mapping

from companion.kit.events import (
    BattleEnded,
    CalledANight,
    Clash,
    Corrected,
    Event,
    Reasoned,
    RulesChanged,
    SeatChanged,
    TakingDown,
    Teaching,
    Thrown,
)
from companion.kit.language import say
from companion.kit.seats import Seat
from companion.kit.setup import Plain, Setting
from companion.kit.words import Words, hand, sentence, versus

Naming = Callable[[str], str]


def shared_words(event: Event, side: Naming, place: Naming) -> Words | None:
    match event:
        case Thrown(by_shambler=True):
            return Words(
                versus(event.faces), say("Shambler throws {dice}.", dice=versus(event.faces))
            )
        case Thrown():
            return Words(
                versus(event.faces), say("The dice show {dice}.", dice=versus(event.faces))
            )
        case Clash():
            return _clash(event, side)
        case BattleEnded():
            return _battle(event, side, place(event.place))
        case Reasoned():
            return Words(str(event.reason), str(event.reason))
        case Corrected():
            return corrected(event.changes)
        case SeatChanged():
            said = _seat_change(event.before, event.after)
            return Words(said, sentence(said))
        case RulesChanged():
            return rules_changed(event.changes)
        case CalledANight():
            return Words(say("Call it a night"), say("The table calls it a night."))
        case TakingDown():
            return Words(say("Packing away"), say("Tell Shambler the rest of the board."))
        case Teaching(on=True):
            return Words(say("Teach us"), say("Shambler will explain the game as you play."))
        case Teaching():
            return Words(say("No more teaching"), say("Shambler will stop explaining."))
    return None


def _losses(event: Clash | BattleEnded, side: Naming) -> list[tuple[str, int]]:
    both = (event.attacker, event.attacker_lost), (event.defender, event.defender_lost)
    return [(side(name), lost) for name, lost in both if lost]


def _in_figures(losses: list[tuple[str, int]]) -> str:
    return ", ".join(f"{name} -{lost}" for name, lost in losses)


def _clash(clash: Clash, side: Naming) -> Words:
    losses = _in_figures(_losses(clash, side)) or say("No losses")
    dice = {"attack": hand(clash.attack), "defence": hand(clash.defence)}
    return Words(losses, say("{attack} against {defence}: {losses}.", **dice, losses=losses))


def _battle(battle: BattleEnded, side: Naming, place: str) -> Words:
    losses = _in_figures(_losses(battle, side)) or say("No losses")
    if battle.won:
        about = {"place": place, "side": side(battle.attacker)}
        full = say("{place} falls to {side}. {losses}.", **about, losses=losses)
        return Words(say("{place} falls to {side}", **about), full)
    full = say("{place} holds. {losses}.", place=place, losses=losses)
    return Words(say("{place} holds", place=place), full)


def corrected(changes: list[str]) -> Words:
    if not changes:
        return Words(say("Nothing changed"), say("The board is as it was."))
    return Words(say("Board corrected"), say("Corrected: {changes}.", changes="; ".join(changes)))


def rules_changed(changes: list[str]) -> Words:
    return Words(say("Rules changed"), say("New rules: {changes}.", changes="; ".join(changes)))


def new_rules(settings: tuple[Setting, ...], options: Mapping[str, Plain]) -> list[str]:
    return [f"{s.label}: {s.label_of(options[s.id])}" for s in settings if s.id in options]


def _seat_change(before: Seat | None, after: Seat) -> str:
    name = after.name
    if before is None:
        is_bot = after.plays == "bot"
        return say("{name} joins as a bot", name=name) if is_bot else say("{name} joins", name=name)
    if before.plays == after.plays:
        return say("{old} is now {name}", old=before.name, name=name)
    if after.plays == "nobody":
        return say("{name} leaves the game", name=name)
    if before.name != name:
        return say("{name} takes over from {old}", old=before.name, name=name)
    if after.plays == "bot":
        return say("A bot now plays {name}", name=name)
    return say("A person now plays {name}", name=name)
