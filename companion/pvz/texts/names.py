"""What things are called: pieces, dice, cards and their powers."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.kit.language import Text, marked, phrase, say, say_count, translated
from companion.kit.prompts import Option
from companion.kit.words import hand
from companion.pvz.cards import DICE_EFFECTS, Card

FAMILY = marked("Plants vs. Zombies")
CREDIT = marked(
    "Risk: Plants vs. Zombies is published by USAopoly. Risk belongs to Hasbro, and Plants vs. "
    "Zombies to Electronic Arts. Shambler is unofficial, and you need the boxed game."
)


def said(option: Option) -> Option:
    """A constant option, in the box's language."""
    return replace(option, label=translated(option.label), detail=translated(option.detail))


def sentences(*each: Text) -> str:
    return " ".join(filter(None, map(str, each)))


def pieces(kind: str, count: int) -> str:
    """`kind` is a side, or the key of a piece."""
    match kind.lower():
        case "plants":
            return say_count("{count} plant", "{count} plants", count)
        case "zombies":
            return say_count("{count} zombie", "{count} zombies", count)
        case "gnomes":
            return say_count("{count} gnome", "{count} gnomes", count)
    return say_count("{count} wagon", "{count} wagons", count)


def coins(count: int) -> str:
    return say_count("{count} coin", "{count} coins", count)


@phrase("pvz.throw")
def throw(faces: list[list[int]]) -> str:
    first, *second = map(hand, faces)
    return say("{attack} v {defence}", attack=first, defence=second[0]) if second else first


def with_side(side: str, thing: Text) -> str:
    return say("{side}: {thing}", side=translated(side), thing=thing)


@phrase("pvz.card")
def _card(name: str, coins: int, count: int) -> str:
    if name:
        return name if count == 1 else say("{count} × {card}", count=count, card=name)
    if coins:
        return say_count("a {coins}-coin card", "{count} × {coins}-coin cards", count, coins=coins)
    return say("a card")


def title(card: Card, count: int = 1) -> Text:
    return _card(card.name, card.coins, count)


def titles(cards: Iterable[Card]) -> list[Text]:
    """With those that are alike counted."""
    return [title(card, count) for card, count in Counter(cards).items()]


BARE_EFFECTS = {
    "change-die": marked("Change a die"),
    "re-roll": marked("Re-roll"),
    "more-dice": marked("One more die"),
    "fewer-dice": marked("Enemy -1 die"),
    "add": marked("Add units"),
    "remove": marked("Remove units"),
    "move": marked("Move units"),
}


def label(card: Card) -> str:
    """Its name, or for one that was not entered, what it does."""
    dice = "more-dice" if card.amount > 0 else "fewer-dice"
    return card.name or translated(BARE_EFFECTS.get(card.effect, BARE_EFFECTS[dice]))


_BONUSES = {
    ("own", "highest"): marked("{amount} to your highest die."),
    ("own", "lowest"): marked("{amount} to your lowest die."),
    ("own", "all"): marked("{amount} to each of your dice."),
    ("enemy", "highest"): marked("{amount} to the enemy's highest die."),
    ("enemy", "lowest"): marked("{amount} to the enemy's lowest die."),
    ("enemy", "all"): marked("{amount} to each of the enemy's dice."),
}
_CHANGES = {
    "own": marked("Change one of your dice."),
    "enemy": marked("Change one of the enemy's dice."),
    "either": marked("Change any one die."),
}
_RE_ROLLS = {
    "own": marked("Re-roll up to {amount} of your dice."),
    "enemy": marked("Re-roll up to {amount} of the enemy's dice."),
    "either": marked("Re-roll up to {amount} of the dice."),
}
_WHEN = {
    "attack": marked("Only when attacking."),
    "defence": marked("Only when defending."),
    "ranged": marked("Only when shooting."),
    "eating": marked("Only when zombies eat."),
}


def _more_dice(card: Card) -> str:
    size = abs(card.amount)
    match card.whose == "own", card.amount > 0:
        case True, True:
            return say_count("Throw {count} more die.", "Throw {count} more dice.", size)
        case True, False:
            return say_count("Throw {count} die fewer.", "Throw {count} dice fewer.", size)
        case False, True:
            return say_count(
                "The enemy throws {count} more die.", "The enemy throws {count} more dice.", size
            )
    return say_count(
        "The enemy throws {count} die fewer.", "The enemy throws {count} dice fewer.", size
    )


def _effect(card: Card) -> str:
    size = card.amount
    match card.effect:
        case "bonus":
            whose = "own" if card.whose == "own" else "enemy"
            return say(_BONUSES[whose, card.die], amount=f"{size:+}")
        case "change-die":
            return say(_CHANGES[card.whose])
        case "re-roll":
            return say(_RE_ROLLS[card.whose], amount=size)
        case "dice":
            return _more_dice(card)
        case "add":
            return say_count("Add {count} unit.", "Add up to {count} units.", size)
        case "remove":
            return say_count("Remove {count} enemy.", "Remove up to {count} enemies.", size)
        case "move":
            return say_count("Move {count} unit.", "Move up to {count} units.", size)
        case "extra-units":
            return say_count("Deploy {count} more unit.", "Deploy {count} more units.", size)
        case "extra-actions":
            return say_count("Take {count} more action.", "Take {count} more actions.", size)
    return say("No power has been entered.")


def power(card: Card) -> str:
    """The owner's own note, or else its effect in words."""
    if card.note or not card.name:
        return card.note or label(card)
    parts = [_effect(card)]
    if card.effect in DICE_EFFECTS and card.when in _WHEN:
        parts.append(say(_WHEN[card.when]))
    if card.effect == "move" and card.reach:
        parts.append(say_count("At most {count} step.", "At most {count} steps.", card.reach))
    if card.works_unasked and not card.is_upgrade:
        parts.append(say("It lasts the invasion."))
    return sentences(*parts)


@phrase("pvz.power")
def _power(card: dict[str, Any]) -> str:
    return power(msgspec.convert(card, Card))


def stored_power(card: Card) -> Text:
    return _power(msgspec.to_builtins(card))
