"""Trading a set (Z13, Z20, Z22). The players hold the cards; Shambler learns only those shown."""

from companion.kit.events import Log
from companion.kit.prompts import Allocate, Choice, Item, Option, Prompt
from companion.kit.state import Step
from companion.zombie_risk.events import Placed, Traded
from companion.zombie_risk.options import FIXED_SETS, OUTBREAK, rising_set_value
from companion.zombie_risk.rules import bot_cards
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.endings import Review
from companion.zombie_risk.steps.spread import WILD, add_zombies, card_options

SET = 3
CARD_BONUS = 2


def trade_option(war: War) -> Option:
    worth = "4 to 10" if war.rules.sets == "fixed" else rising_set_value(war.sets_traded)
    return Option("trade", f"Trade cards (+{worth})", detail="Each card starts an outbreak.")


class ShowSet(Step[War, dict[str, int] | None], tag="ShowSet"):
    def ask(self, war: War) -> Prompt | None:
        if war.player_is_out or (war.is_full and war.humans[war.turn].cards < SET):
            return None
        return Allocate(
            text=f"Which three cards does {war.turn} trade?",
            short="Which 3 cards?",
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
        if war.is_full:
            war.humans[war.turn].cards -= SET
            bot_cards.discard(war, war.turn, value)
        for name in named:
            add_zombies(war, name, OUTBREAK, "outbreak", log)
        war.push(
            *[BioAttack() for _ in range(wilds)],
            ValueSet([*named, *[WILD] * wilds]),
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
            text=f"A wild card is a biological attack. Where do its {OUTBREAK} zombies appear?",
            short="Wild: outbreak where?",
            actor=war.turn,
            options=tuple(Option(o.id, o.label, o.group, o.places) for o in card_options(war, 0)),
            default=max(war.territories, key=harm),
            suggests=war.is_full,
        )

    def play(self, war: War, value: str, log: Log) -> None:
        add_zombies(war, value, OUTBREAK, "bio-attack", log)


class ValueSet(Step[War, str | None], tag="ValueSet"):
    cards: list[str]

    def ask(self, war: War) -> Prompt | None:
        if war.rules.sets == "rising" or self.cards.count(WILD) == 2:
            return None
        options = [Option(key, f"{label} (+{n})") for key, (label, n) in FIXED_SETS.items()]
        return Choice(
            text="Which kind of set is it?",
            actor=war.turn,
            options=tuple(options),
            default="mixed",
            suggests=False,
        )

    def play(self, war: War, value: str | None, log: Log) -> None:
        """Two wilds make one of each with any card, and that is worth the most."""
        fixed = war.rules.sets == "fixed"
        armies = FIXED_SETS[value or "mixed"][1] if fixed else rising_set_value(war.sets_traded)
        war.sets_traded += 1
        war.this_turn.traded_armies += armies
        log.append(Traded(war.turn, self.cards, armies))
        if not war.is_full:
            bonus = f"If you hold a territory shown, put {CARD_BONUS} more there, once a turn."
            war.to_do.add(Item(f"Take {armies} armies for the set", reason=bonus))


class CardBonus(Step[War, str | None], tag="CardBonus"):
    """Two armies on one traded territory that the trader holds, once a turn."""

    named: list[str]

    def ask(self, war: War) -> Prompt | None:
        own = [name for name in self.named if war.territories[name].owner == war.turn]
        if not war.is_full or not own or war.this_turn.card_bonus_taken:
            return None
        return Choice(
            text=f"Which of your traded territories gets {CARD_BONUS} extra armies?",
            short=f"{CARD_BONUS} extra armies where?",
            actor=war.turn,
            options=tuple(Option(name, name, places=(name,)) for name in own),
            default=max(own, key=lambda name: war.territories[name].armies),
        )

    def play(self, war: War, value: str | None, log: Log) -> None:
        if value:
            war.this_turn.card_bonus_taken = True
            war.territories[value].armies += CARD_BONUS
            war.tell(log, Placed(war.turn, {value: CARD_BONUS}), value)
