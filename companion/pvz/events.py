"""What happens in all three modes: cards, and the win."""

from companion.kit.events import Event, Learned
from companion.kit.language import Text
from companion.pvz.cards import Card


class ByFaction(Event, frozen=True, kw_only=True):
    """What a faction did. `PvzState.note` fills in who played it. Format 1 did not."""

    player: str = ""
    by_bot: bool = False

    def path(self, *places: str) -> tuple[str, ...]:
        """For `News.path`: only a bot's moves are played out."""
        return tuple(filter(None, places)) if self.by_bot else ()


class CardPlayed(ByFaction, frozen=True, tag="CardPlayed"):
    faction: str
    card: Text
    power: Text


class ThrowReopened(Event, frozen=True, tag="ThrowReopened"):
    dice: Text


class DiceChanged(Event, frozen=True, tag="DiceChanged"):
    before: Text
    after: Text
    cards: list[Text]


class UnitsChanged(ByFaction, frozen=True, tag="UnitsChanged"):
    """Added with no `source`, removed with no `target`, and otherwise moved."""

    side: str
    source: str
    target: str
    units: int


class UpgradeBought(ByFaction, frozen=True, tag="UpgradeBought"):
    faction: str
    upgrade: str
    cost: int


class CardDrawn(ByFaction, frozen=True, tag="CardDrawn"):
    """For a bot's hand."""

    card: Text


class CardsSpent(ByFaction, frozen=True, tag="CardsSpent"):
    """From a bot's hand, for their coins."""

    cards: list[Text]
    coins: int


class CardLearned(Learned, frozen=True, tag="CardLearned"):
    card: Card
    mends: Card | None = None


class Won(ByFaction, frozen=True, tag="Won"):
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
