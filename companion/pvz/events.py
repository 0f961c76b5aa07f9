"""What cards did. Class names are tags in saved games."""

from companion.kit.events import Event
from companion.kit.words import Words, counted, listed


class CardPlayed(Event, frozen=True, tag="CardPlayed"):
    faction: str
    card: str
    power: str


class ThrowReopened(Event, frozen=True, tag="ThrowReopened"):
    dice: str


class DiceChanged(Event, frozen=True, tag="DiceChanged"):
    before: str
    after: str
    cards: list[str]


class UnitsChanged(Event, frozen=True, tag="UnitsChanged"):
    """Added with no `source`, removed with no `target`, and otherwise moved."""

    side: str
    source: str
    target: str
    units: int


class UpgradeBought(Event, frozen=True, tag="UpgradeBought"):
    faction: str
    upgrade: str
    cost: int


class CardDrawn(Event, frozen=True, tag="CardDrawn"):
    """For Shambler's hand."""

    card: str


class CardsSpent(Event, frozen=True, tag="CardsSpent"):
    """From Shambler's hand, for their coins."""

    cards: list[str]
    coins: int


CARD_EVENTS = (
    CardPlayed,
    ThrowReopened,
    DiceChanged,
    UnitsChanged,
    UpgradeBought,
    CardDrawn,
    CardsSpent,
)


def card_words(event: Event) -> Words | None:
    match event:
        case CardPlayed():
            played = f"{event.faction} play {event.card}"
            return Words(played, f"{played}: {event.power.rstrip('.')}.")
        case ThrowReopened():
            return Words(
                f"Back to {event.dice}",
                f"Back to the throw of {event.dice}. What followed from it is taken back.",
            )
        case DiceChanged():
            why = f" ({listed(event.cards)})" if event.cards else ""
            return Words(f"Dice now {event.after}", f"{event.before} becomes {event.after}{why}.")
        case UnitsChanged():
            return _units_words(event)
        case UpgradeBought():
            bought = f"{event.faction} buy {event.upgrade}"
            return Words(bought, f"{bought} for {counted(event.cost, 'coin')}.")
        case CardDrawn():
            return Words("Shambler draws", f"Shambler draws {event.card}.")
        case CardsSpent():
            spent = f"Shambler spends {counted(event.coins, 'coin')}"
            return Words(spent, f"{spent}: {listed(event.cards)}.")
    return None


def _units_words(event: UnitsChanged) -> Words:
    units = f"{event.side}: {counted(event.units, 'unit')}"
    if not event.source:
        return Words(f"{event.target} +{event.units}", f"{units} added to {event.target}.")
    if not event.target:
        return Words(f"{event.source} -{event.units}", f"{units} removed from {event.source}.")
    return Words(
        f"{event.units} to {event.target}", f"{units} moved from {event.source} to {event.target}."
    )
