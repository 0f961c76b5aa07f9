"""The owner's file of cards and upgrades, which all three modes read."""

from collections.abc import Iterable, Mapping
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from companion.kit.contract import OwnerFile
from companion.kit.errors import Refused
from companion.kit.language import marked, say, translated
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
        raise Refused(
            say(
                "{file} has over {most} entries. Enter each name only once.",
                file=NAME,
                most=MOST_ENTRIES,
            )
        )
    cards: dict[tuple[str, str], Card] = {}
    for entry in (*file.card, *file.upgrade):
        card = Card(**msgspec.structs.asdict(entry))
        _check_effect(card)
        if cards.setdefault((card.faction, card.name.casefold()), card) is not card:
            raise Refused(
                say(
                    "The {side} have two entries called {card}. Rename or remove one.",
                    side=translated(card.faction),
                    card=card.name,
                )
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


def _check_effect(card: Card) -> None:
    signed, problem = card.effect in ("bonus", "dice"), ""
    if signed and card.amount == 0:
        problem = say("amount cannot be 0. Give a number other than 0.")
    elif not signed and card.amount < 1:
        problem = say("amount cannot be {amount}. Give 1 or more.", amount=card.amount)
    elif signed and card.whose == "either":
        problem = say("This effect needs one side's dice. Set whose to own or enemy.")
    elif card.effect in TURN_EFFECTS and not card.is_upgrade:
        problem = say(
            "Only an upgrade can have {effect}. Choose another effect.", effect=card.effect
        )
    if problem:
        raise Refused(f"{NAME}: {card.name}: {problem}")


CARD_FILE = OwnerFile(NAME, marked("Your faction cards"), read_cards, lambda: EXAMPLE, "/cards")


def entered_cards(files: Mapping[str, str]) -> list[Card]:
    return read_cards(files[NAME]) if NAME in files else []
