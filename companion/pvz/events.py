"""What happens in all three modes: cards, and the win."""

from companion.kit.events import BattleEnded, Event, Learned
from companion.kit.news import Fall, News, Weight
from companion.kit.setup import SHAMBLER
from companion.kit.words import Words, counted, listed
from companion.pvz.cards import Card, power_of
from companion.pvz.factions import GNOMES, PLANTS, ZOMBIES


class Deed(Event, frozen=True, kw_only=True):
    """What a faction did. `PvzState.note` fills in who played it. Format 1 did not."""

    player: str = ""
    by_bot: bool = False

    def doers(self, faction: str) -> str:
        """For a bulletin: "Ann's plants"."""
        whose = "The" if self.player in ("", faction) else f"{self.player}'s"
        return f"{whose} {faction.lower()}"

    def path(self, *places: str) -> tuple[str, ...]:
        """For `News.path`: only a bot's moves are played out."""
        return tuple(filter(None, places)) if self.by_bot else ()


class CardPlayed(Deed, frozen=True, tag="CardPlayed"):
    faction: str
    card: str
    power: str


class ThrowReopened(Event, frozen=True, tag="ThrowReopened"):
    dice: str


class DiceChanged(Event, frozen=True, tag="DiceChanged"):
    before: str
    after: str
    cards: list[str]


class UnitsChanged(Deed, frozen=True, tag="UnitsChanged"):
    """Added with no `source`, removed with no `target`, and otherwise moved."""

    side: str
    source: str
    target: str
    units: int


class UpgradeBought(Deed, frozen=True, tag="UpgradeBought"):
    faction: str
    upgrade: str
    cost: int


class CardDrawn(Deed, frozen=True, tag="CardDrawn"):
    """For a bot's hand."""

    card: str


class CardsSpent(Deed, frozen=True, tag="CardsSpent"):
    """From a bot's hand, for their coins."""

    cards: list[str]
    coins: int


class CardLearned(Learned, frozen=True, tag="CardLearned"):
    card: Card


class Won(Deed, frozen=True, tag="Won"):
    faction: str
    wiped_out: str
    """The loser's name, if they were left with nothing."""


CARD_EVENTS = (
    CardPlayed,
    ThrowReopened,
    DiceChanged,
    UnitsChanged,
    UpgradeBought,
    CardDrawn,
    CardsSpent,
    CardLearned,
    Won,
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
        case DiceChanged(cards=[]):
            return Words(f"Dice now {event.after}", f"{event.before} becomes {event.after}.")
        case DiceChanged():
            why = listed(event.cards)
            return Words(f"{why}: {event.after}", f"{event.before} becomes {event.after} ({why}).")
        case UnitsChanged():
            return _units_words(event)
        case UpgradeBought():
            bought = f"{event.faction} buy {event.upgrade}"
            return Words(bought, f"{bought} for {counted(event.cost, 'coin')}.")
        case CardDrawn():
            drawn = f"{event.player or SHAMBLER} draws {event.card}"
            return Words(drawn, f"{drawn}.")
        case CardsSpent():
            spent = f"{event.player or SHAMBLER} spends {counted(event.coins, 'coin')}"
            return Words(spent, f"{spent}: {listed(event.cards)}.")
        case CardLearned(card=card):
            learned = f"Shambler learns {card.name}"
            return Words(learned, f"{learned}: {power_of(card).rstrip('.')}.")
        case Won():
            return Words(f"{event.faction} win", f"The {event.faction} win.")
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


def card_news(event: Event) -> News | None:
    match event:
        case CardPlayed(card=card):
            doers = event.doers(event.faction)
            told = f"{doers} play {card}.", f"{doers} had {card} up their sleeve."
            return News(Weight.CARD, card, "{} played", told, "card")
        case DiceChanged():
            why = f"With {listed(event.cards)}, the" if event.cards else "The"
            return News(Weight.CARD, bulletins=(f"{why} dice count as {event.after}.",))
        case UpgradeBought(upgrade=upgrade):
            doers = event.doers(event.faction)
            told = f"{doers} buy {upgrade}.", f"{doers} come back armed with {upgrade}."
            return News(Weight.CARD, upgrade, "{} bought", told, "card")
        case CardDrawn():
            return News(Weight.CARD, sound="card")
        case UnitsChanged():
            return News(Weight.NOTABLE, path=event.path(event.source, event.target))
        case CardLearned() | ThrowReopened():
            return News(Weight.NOTABLE)
        case Won():
            doers = event.doers(event.faction)
            ending = "The brains are theirs" if event.faction == ZOMBIES else "The brains are safe"
            return News(
                Weight.LOSS,
                bulletins=(f"{doers} have won.", f"{ending}: {event.player} wins."),
                sound="win" if event.faction == PLANTS else "doom",
                fall=Fall(event.wiped_out, event.player) if event.wiped_out else None,
            )
        case BattleEnded():
            return _battle_news(event)
    return None


def _battle_news(battle: BattleEnded) -> News:
    place, attackers, defenders = battle.place, battle.attacker.lower(), battle.defender.lower()
    if not battle.won:
        held = f"The {defenders} hold {place}.", f"{place} stands firm against the {attackers}."
        return News(Weight.NOTABLE, place, "{} hold", held, "held")
    last = "The last gnome topples" if battle.defender == GNOMES else f"No {defenders} are left"
    verb = "swarm over" if battle.attacker == ZOMBIES else "sweep"
    lost = f"The {attackers} {verb} {place}.", f"{last} in {place}.", f"{place} falls."
    return News(Weight.LOSS, place, "{} fall", lost, "loss")
