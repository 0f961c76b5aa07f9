"""Trading a set (Z13, Z20, Z22). The players hold the cards; Shambler learns only those shown."""

from companion.kit.events import Log
from companion.kit.orders import NewScene, Order
from companion.kit.prompts import Allocate, Choice, Option, Prompt
from companion.kit.state import Step
from companion.zombie_risk.events import Placed, Traded
from companion.zombie_risk.options import FIXED_SETS, OUTBREAK, rising_set_value
from companion.zombie_risk.rules import hands
from companion.zombie_risk.rules.figures import army_of, deed_for
from companion.zombie_risk.rules.hands import SET, WILD
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.endings import Review
from companion.zombie_risk.steps.holders import WhoHolds
from companion.zombie_risk.steps.spread import card_options, put_zombies
from companion.zombie_risk.texts import labels, questions

TRADE = "trade"
CARD_BONUS = 2


def trade_option(war: War) -> Option:
    worth = rising_set_value(war.sets_traded) if war.rules.sets == "rising" else None
    return Option(TRADE, labels.trade(worth))


class ShowSet(Step[War, dict[str, int] | None], tag="ShowSet"):
    def ask(self, war: War) -> Prompt | None:
        if war.player_is_out or (war.level.counts_armies and war.humans[war.turn].cards < SET):
            return None
        return Allocate(
            **questions.which_cards(war.turn),
            topics=("cards",),
            actor=war.turn,
            options=card_options(war),
            min=SET,
            max=SET,
            default=dict.fromkeys([*war.territories][:SET], 1),
            suggests=False,
        )

    def play(self, war: War, value: dict[str, int] | None, log: Log) -> None:
        if value is None:
            return
        named = [name for name in war.territories if name in value]
        wilds = value.get(WILD, 0)
        if war.plays(war.turn) == "bot":
            log.append(NewScene())
        hands.trade_in(war, war.turn, value, log)
        for name in named:
            put_zombies(war, name, OUTBREAK, "outbreak", log)
        war.push(
            *[BioAttack() for _ in range(wilds)],
            ValueSet([*named, *[WILD] * wilds]),
            WhoHolds(named),
            CardBonus(named),
            Review(),
        )


class BioAttack(Step[War, str], tag="BioAttack"):
    """The trader picks where a wild card's outbreak happens."""

    def ask(self, war: War) -> Prompt:
        def harm(name: str) -> tuple[bool, int]:
            territory = war.territories[name]
            return territory.owner != war.turn, territory.armies

        return Choice(
            **questions.wild_outbreak(OUTBREAK),
            actor=war.turn,
            options=tuple(Option(o.id, o.label, o.group, o.places) for o in card_options(war, 0)),
            default=max(war.territories, key=harm),
            suggests=war.level.counts_armies,
        )

    def play(self, war: War, value: str, log: Log) -> None:
        put_zombies(war, value, OUTBREAK, "bio-attack", log)


class ValueSet(Step[War, str | None], tag="ValueSet"):
    cards: list[str]

    def ask(self, war: War) -> Prompt | None:
        if war.rules.sets == "rising" or self.cards.count(WILD) == 2:
            return None
        return Choice(
            **questions.kind_of_set(),
            actor=war.turn,
            options=tuple(Option(key, labels.kind_of_set(key, n)) for key, n in FIXED_SETS.items()),
            default="mixed",
            suggests=False,
        )

    def play(self, war: War, value: str | None, log: Log) -> None:
        """Two wilds make one of each with any card, and that is worth the most."""
        fixed = war.rules.sets == "fixed"
        armies = FIXED_SETS[value or "mixed"] if fixed else rising_set_value(war.sets_traded)
        war.sets_traded += 1
        war.this_turn.traded_armies += armies
        log.append(Traded(war.turn, self.cards, armies))
        if deed := deed_for(war, "trade", war.turn):
            log.append(Order("add", army_of(war, war.turn), "", armies, deed=deed))


class CardBonus(Step[War, str | None], tag="CardBonus"):
    """Two armies on one traded territory that the trader holds, once a turn."""

    named: list[str]

    def ask(self, war: War) -> Prompt | None:
        own = [name for name in self.named if war.territories[name].owner == war.turn]
        if not own or war.this_turn.card_bonus_taken:
            return None
        return Choice(
            **questions.card_bonus(CARD_BONUS),
            actor=war.turn,
            options=tuple(Option(name, labels.place(name), places=(name,)) for name in own),
            default=max(own, key=lambda name: war.territories[name].armies),
        )

    def play(self, war: War, value: str | None, log: Log) -> None:
        if value:
            war.this_turn.card_bonus_taken = True
            war.territories[value].armies += CARD_BONUS
            deed = deed_for(war, "bonus", war.turn, value)
            log.append(Placed(war.turn, {value: CARD_BONUS}))
            log.append(Order("add", army_of(war, war.turn), value, CARD_BONUS, deed=deed))
