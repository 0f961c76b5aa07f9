"""The owner's file of cards and upgrades, which all three modes read."""

import unicodedata
from collections.abc import Collection, Mapping
from typing import Any

from companion.kit.answers import is_whole
from companion.kit.errors import Refused
from companion.kit.game import OwnerFile
from companion.kit.owner_files import read_toml, small_keys
from companion.kit.words import listed, quoted
from companion.pvz.cards import EFFECTS, OCCASIONS, TURN_EFFECTS, WHICH_DIE, WHOSE, Card
from companion.pvz.factions import FACTIONS

NAME = "pvz-cards.toml"
FORMAT = 1
MOST_ENTRIES = 150
LONGEST_NAME = 40
LONGEST_NOTE = 200
MOST_AMOUNT = 30

_PRICES = {"card": ("coins", 2), "upgrade": ("cost", 30)}
_WORDS: Mapping[str, Collection[str]] = {
    "faction": FACTIONS,
    "effect": EFFECTS,
    "when": OCCASIONS,
    "whose": WHOSE,
    "die": WHICH_DIE,
}
_SPELLINGS = {"plant": "plants", "zombie": "zombies", "defense": "defence"}

EXAMPLE = """\
# Your cards and upgrades for Risk: Plants vs. Zombies.
# These two entries are made up to show the form. They are not the box's: replace them.
format = 1

[[card]]
name = "Made-up card"
faction = "Plants"
coins = 1
effect = "bonus"
amount = 1
when = "defence"
lasting = false

[[upgrade]]
name = "Made-up upgrade"
faction = "Zombies"
cost = 4
effect = "extra-units"
amount = 1
lasting = true
"""


def read_cards(text: str) -> list[Card]:
    """Raises Refused, with the place of the mistake."""
    file = read_toml(text, NAME, FORMAT)
    del file["format"]
    cards: dict[tuple[str, str], Card] = {}
    for kind, entries in file.items():
        if kind not in _PRICES or not isinstance(entries, list):
            raise Refused(
                f"{NAME} cannot have {quoted(kind)} there. "
                "Start each entry with [[card]] or [[upgrade]]."
            )
        if len(cards) + len(entries) > MOST_ENTRIES:
            raise Refused(f"{NAME} has over {MOST_ENTRIES} entries. Enter each name only once.")
        for number, entry in enumerate(entries, 1):
            card = _card(kind, f"{kind.capitalize()} {number}", entry)
            if cards.setdefault((card.faction, card.name.casefold()), card) is not card:
                raise Refused(
                    f"The {card.faction} have two entries called {card.name}. "
                    "Remove one, or give it another name."
                )
    return list(cards.values())


def _card(kind: str, place: str, entry: object) -> Card:
    if not isinstance(entry, dict):
        raise Refused(f"{place} is not an entry. Start it with [[{kind}]].")
    given = small_keys(entry, place)
    price, dearest = _PRICES[kind]
    if "name" in given:
        place += f" ({_text(place, 'name', given['name'], LONGEST_NAME)})"
    keys = ["name", price, *_WORDS, "amount", "lasting", "reach", "note"]
    for key in given:
        if key not in keys:
            raise Refused(f"{place} cannot have {quoted(key)}. It can have {listed(keys)}.")
    for key in "name", "faction", price:
        if not str(given.get(key, "")).strip():
            raise Refused(f"{place} has no {key}. Give it one.")
    spans = {price: (1, dearest), "amount": (-MOST_AMOUNT, MOST_AMOUNT), "reach": (0, 30)}
    card = Card(**{key: _value(place, key, value, spans) for key, value in given.items()})
    _check_effect(place, card)
    return card


def _value(place: str, key: str, value: object, spans: Mapping[str, tuple[int, int]]) -> Any:
    if key in ("name", "note"):
        return _text(place, key, value, LONGEST_NAME if key == "name" else LONGEST_NOTE)
    if key in _WORDS:
        for word in _WORDS[key]:
            if _letters(word) == _letters(str(value)):
                return word
        cure = f"one of {', '.join(_WORDS[key])}"
    elif key in spans:
        if is_whole(value, *spans[key]):
            return value
        cure = "a whole number from {} to {}, without quotes".format(*spans[key])
    elif isinstance(value, bool):
        return value
    else:
        cure = "true or false, without quotes"
    raise Refused(f"{place}: {key} cannot be {quoted(value)}. Give {cure}.")


def _check_effect(place: str, card: Card) -> None:
    signed = card.effect in ("bonus", "dice")
    if card.amount == 0 or (card.amount < 0 and not signed):
        cure = "a number other than 0" if signed else "1 or more"
        raise Refused(f"{place}: amount cannot be {card.amount}. Give {cure}.")
    if signed and card.whose == "either":
        raise Refused(f"{place}: this effect needs one side's dice. Set whose to own or enemy.")
    if card.effect in TURN_EFFECTS and not card.is_upgrade:
        raise Refused(f"{place}: only an upgrade can have {card.effect}. Choose another effect.")


def _text(place: str, key: str, value: object, longest: int) -> str:
    if not isinstance(value, str):
        raise Refused(f"{place}: {key} must be text. Put it in quotes.")
    text = " ".join(unicodedata.normalize("NFC", value).split())
    if len(text) > longest:
        raise Refused(f"{place}: {key} is too long. Use at most {longest} characters.")
    if any(unicodedata.category(letter) == "Cc" for letter in text):
        raise Refused(f"{place}: {key} has a character that cannot be shown. Type it again.")
    return text


def _letters(word: str) -> str:
    """So that "Re-roll", "reroll" and " RE ROLL" are one word."""
    letters = "".join(filter(str.isalnum, word.casefold()))
    return _SPELLINGS.get(letters, letters)


CARD_FILE = OwnerFile(NAME, "Plants vs. Zombies cards", read_cards, lambda: EXAMPLE, "/cards")


def entered_cards(files: Mapping[str, str]) -> list[Card]:
    return read_cards(files[NAME]) if NAME in files else []
