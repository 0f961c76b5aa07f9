"""The owner's file of cards and upgrades, which all three modes read."""

from collections.abc import Iterable, Mapping
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from companion.kit.contract import OwnerFile
from companion.kit.errors import Refused
from companion.kit.owner_files import file_text, one_of, read_file
from companion.pvz.cards import EFFECTS, TURN_EFFECTS, WHEN, WHICH_DIE, WHOSE, Card
from companion.pvz.factions import FACTIONS, PLANTS, ZOMBIES

NAME = "pvz-cards.toml"
FORMAT = 1
MOST_ENTRIES = 150
LONGEST_NAME = 40
LONGEST_NOTE = 200
MOST_AMOUNT = 30
HEADING = "Your cards and upgrades for Risk: Plants vs. Zombies."


class Entry(Struct):
    name: Annotated[str, Meta(max_length=LONGEST_NAME)]
    faction: Annotated[str, one_of(FACTIONS, plant=PLANTS, zombie=ZOMBIES)]
    effect: Annotated[str, one_of(EFFECTS)] = "none"
    amount: Annotated[int, Meta(ge=-MOST_AMOUNT, le=MOST_AMOUNT)] = 1
    lasting: bool = False
    when: Annotated[str, one_of(WHEN, defense="defence")] = "battle"
    whose: Annotated[str, one_of(WHOSE)] = "own"
    die: Annotated[str, one_of(WHICH_DIE)] = "highest"
    reach: Annotated[int, Meta(ge=0, le=30)] = 0
    note: Annotated[str, Meta(max_length=LONGEST_NOTE)] = ""


class CardEntry(Entry, kw_only=True):
    coins: Annotated[int, Meta(ge=1, le=2)]


class UpgradeEntry(Entry, kw_only=True):
    cost: Annotated[int, Meta(ge=1, le=30)]


class CardFile(Struct):
    format: int
    card: Annotated[list[CardEntry], Meta(max_length=MOST_ENTRIES)] = []
    upgrade: Annotated[list[UpgradeEntry], Meta(max_length=MOST_ENTRIES)] = []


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
    file = read_file(text, NAME, FORMAT, CardFile)
    if len(file.card) + len(file.upgrade) > MOST_ENTRIES:
        raise Refused(f"{NAME} has over {MOST_ENTRIES} entries. Enter each name only once.")
    cards: dict[tuple[str, str], Card] = {}
    for kind, entries in ("Card", file.card), ("Upgrade", file.upgrade):
        for number, entry in enumerate(entries, 1):
            card = Card(**msgspec.structs.asdict(entry))
            _check_effect(f"{NAME}: {kind} {number} ({card.name})", card)
            if cards.setdefault((card.faction, card.name.casefold()), card) is not card:
                raise Refused(
                    f"The {card.faction} have two entries called {card.name}. "
                    "Remove one, or give it another name."
                )
    return list(cards.values())


def written(cards: Iterable[Card]) -> str:
    """The file that holds these. Nothing is checked until it is read."""
    file = CardFile(FORMAT)
    for card in cards:
        fields = {name: getattr(card, name) for name in Entry.__struct_fields__}
        if card.is_upgrade:
            file.upgrade.append(UpgradeEntry(**fields, cost=card.cost))
        else:
            file.card.append(CardEntry(**fields, coins=card.coins))
    return file_text(file, HEADING)


def _check_effect(place: str, card: Card) -> None:
    signed = card.effect in ("bonus", "dice")
    if card.amount == 0 or (card.amount < 0 and not signed):
        cure = "a number other than 0" if signed else "1 or more"
        raise Refused(f"{place}: amount cannot be {card.amount}. Give {cure}.")
    if signed and card.whose == "either":
        raise Refused(f"{place}: this effect needs one side's dice. Set whose to own or enemy.")
    if card.effect in TURN_EFFECTS and not card.is_upgrade:
        raise Refused(f"{place}: only an upgrade can have {card.effect}. Choose another effect.")


CARD_FILE = OwnerFile(NAME, "Plants vs. Zombies cards", read_cards, lambda: EXAMPLE, "/cards")


def entered_cards(files: Mapping[str, str]) -> list[Card]:
    return read_cards(files[NAME]) if NAME in files else []
