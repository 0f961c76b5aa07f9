"""What a correction can set in every mode: the cards in a bot's hand."""

from functools import partial

from companion.kit.corrections import Fix
from companion.kit.language import translated
from companion.pvz.board import HANDS, kinds_of_card
from companion.pvz.cards import MOST_IN_HAND, Card
from companion.pvz.state import PvzState
from companion.pvz.texts import lines, names


def cards_fixes(state: PvzState) -> list[Fix]:
    def hold(card: Card, count: int) -> None:
        others = [held for held in state.shambler_hand if held != card]
        state.shambler_hand = others + [card] * count

    return [
        Fix(
            ("cards", key, kind),
            names.with_side(faction, translated(lines.BOT_CARDS)),
            card.name or names.coins(card.coins),
            translated(lines.IN_HAND),
            state.shambler_hand.count(card),
            max=MOST_IN_HAND,
            place="",
        ).sets(partial(hold, card))
        for faction, key in HANDS.items()
        for kind, card in kinds_of_card(state, faction).items()
    ]
