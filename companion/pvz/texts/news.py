"""How cards, battles and the end of a game are told."""

from collections.abc import Iterable
from typing import Any

from companion.kit.events import BattleEnded, Event
from companion.kit.language import Phrase, Text, listed, marked, phrase, say, translated
from companion.kit.news import Fall, News, Weight
from companion.kit.setup import SHAMBLER
from companion.kit.words import Words
from companion.pvz import events
from companion.pvz.factions import GNOMES, PLANTS, ZOMBIES
from companion.pvz.texts import names

_FATES = {
    "won": marked("Won"),
    "lost": marked("Lost"),
    "left": marked("Left"),
    "drew": marked("Drew"),
}


@phrase("pvz.fate")
def fate(which: str) -> str:
    return say(_FATES[which])


@phrase("pvz.winner")
def winner(faction: str) -> str:
    """With no faction, it is a draw."""
    return say("{side} win", side=translated(faction)) if faction else say("A draw")


@phrase("pvz.result")
def _result(faction: str, player: str, how: str, fields: list[Any]) -> str:
    if not faction:
        verdict = say("A draw.")
    elif player == faction:
        verdict = say("The {side} win.", side=translated(faction))
    else:
        verdict = say(
            "The {side} win, played by {player}.", side=translated(faction), player=player
        )
    return names.sentences(verdict, Phrase(how, fields))


def result(faction: str, player: str, how: Phrase) -> Phrase:
    return _result(faction, player, how.key, how.fields)


@phrase("pvz.left")
def other_has_left() -> str:
    return say("The other player has left.")


def _listed(cards: Iterable[Text]) -> str:
    return listed(map(str, cards))


def words(event: Event) -> Words | None:
    match event:
        case events.CardPlayed():
            fields = {"side": translated(event.faction), "card": event.card}
            return Words(
                say("{side} play {card}", **fields),
                say("{side} play {card}: {power}", power=event.power, **fields),
            )
        case events.ThrowReopened():
            dice = event.dice
            return Words(
                say("Back to {dice}", dice=dice),
                say("Back to the throw of {dice}. What followed is taken back.", dice=dice),
            )
        case events.DiceChanged():
            return _dice_changed(event)
        case events.UnitsChanged():
            return _units_changed(event)
        case events.UpgradeBought():
            fields = {"side": translated(event.faction), "upgrade": event.upgrade}
            return Words(
                say("{side} buy {upgrade}", **fields),
                say("{side} buy {upgrade} for {coins}.", coins=names.coins(event.cost), **fields),
            )
        case events.CardDrawn():
            fields = {"player": event.player or SHAMBLER, "card": event.card}
            return Words(
                say("{player} draws {card}", **fields), say("{player} draws {card}.", **fields)
            )
        case events.CardsSpent():
            fields = {"player": event.player or SHAMBLER, "coins": names.coins(event.coins)}
            return Words(
                say("{player} spends {coins}", **fields),
                say("{player} spends {coins}: {cards}.", cards=_listed(event.cards), **fields),
            )
        case events.CardLearned(card=card):
            short = (
                say("{card} is mended", card=card.name)
                if event.mends
                else say("Shambler learns {card}", card=card.name)
            )
            return Words(short, say("{news}: {power}", news=short, power=names.power(card)))
        case events.Won():
            full = say("The {side} win.", side=translated(event.faction))
            return Words(str(winner(event.faction)), full)
    return None


def _dice_changed(event: events.DiceChanged) -> Words:
    fields = {"before": event.before, "after": event.after}
    if not event.cards:
        return Words(say("Dice now {after}", **fields), say("{before} becomes {after}.", **fields))
    fields["cards"] = _listed(event.cards)
    return Words(
        say("{cards}: {after}", **fields), say("With {cards}, {before} becomes {after}.", **fields)
    )


def _units_changed(event: events.UnitsChanged) -> Words:
    source, target = translated(event.source), translated(event.target)
    fields = {"pieces": names.pieces(event.side, event.units), "source": source, "target": target}
    if not source:
        return Words(
            f"{target} +{event.units}", say("The card adds {pieces} to {target}.", **fields)
        )
    if not target:
        full = say("The card takes {pieces} off {source}.", **fields)
        return Words(f"{source} -{event.units}", full)
    full = say("The card moves {pieces} from {source} to {target}.", **fields)
    return Words(f"{source} → {target}", full)


def news(event: Event) -> News | None:
    match event:
        case events.CardPlayed():
            fields = {"side": translated(event.faction), "card": event.card}
            told = (
                say("The {side} play {card}.", **fields),
                say("The {side} had {card} up their sleeve.", **fields),
            )
            return News(Weight.CARD, bulletins=told, sound="card", topic="cards")
        case events.DiceChanged():
            return News(Weight.CARD, quiet=True)
        case events.UpgradeBought():
            fields = {"side": translated(event.faction), "upgrade": event.upgrade}
            told = (
                say("The {side} buy {upgrade}.", **fields),
                say("The {side} come back armed with {upgrade}.", **fields),
            )
            return News(Weight.CARD, bulletins=told, sound="card")
        case events.CardDrawn():
            return News(Weight.MOVE, quiet=True)
        case events.UnitsChanged():
            return News(Weight.NOTABLE, path=event.path(event.source, event.target))
        case events.CardLearned() | events.ThrowReopened():
            return News(Weight.NOTABLE)
        case events.Won():
            return _won(event)
        case BattleEnded():
            return _battle(event)
    return None


def _won(event: events.Won) -> News:
    told = (
        say("The brains are safe: {player} wins.", player=event.player)
        if event.faction == PLANTS
        else say("The zombies get the brains: {player} wins.", player=event.player)
    )
    return News(
        Weight.LOSS,
        bulletins=(told,),
        sound="win" if event.faction == PLANTS else "doom",
        fall=Fall(event.wiped_out, event.player) if event.wiped_out else None,
        big=True,
    )


def _battle(battle: BattleEnded) -> News:
    place = translated(battle.place)
    if not battle.won:
        held = (
            say("The {side} hold {place}.", side=translated(battle.defender), place=place),
            say("{place} stands firm.", place=place),
        )
        return News(Weight.NOTABLE, place, marked("{names} hold"), held, "held")
    lost = [
        say("The zombies swarm over {place}.", place=place)
        if battle.attacker == ZOMBIES
        else say("The plants clear {place}.", place=place),
        say("{place} falls.", place=place),
    ]
    if battle.defender == GNOMES:
        lost.append(say("The last gnome topples in {place}.", place=place))
    return News(Weight.LOSS, place, marked("{names} fall"), tuple(lost), "loss")
