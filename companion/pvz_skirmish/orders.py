"""What stands on the real lawn, and the lines that keep it so."""

from collections.abc import Hashable, Sequence

from companion.kit.orders import Order, Pieces
from companion.kit.prompts import Item
from companion.pvz import orders as shared
from companion.pvz.factions import FACTIONS, PLANTS, ZOMBIES
from companion.pvz_skirmish.rules.yard import SPOTS, side_of
from companion.pvz_skirmish.state import Skirmish
from companion.pvz_skirmish.texts import news, questions


def pieces_of(state: Skirmish) -> Pieces:
    counts = ((place, state.count_at(spot)) for place, spot in SPOTS.items())
    lawn: Pieces = {place: {side_of(n).lower(): abs(n)} for place, n in counts if n}
    return lawn | shared.cards_in_sight(state)


def lay_out(state: Skirmish, pieces: Pieces) -> None:
    for place, spot in SPOTS.items():
        state.put(spot, ZOMBIES, 0)
        for side in FACTIONS:
            if units := pieces.get(place, {}).get(side.lower()):
                state.put(spot, side, int(units))


def _is_a_step(order: Order) -> bool:
    return order.verb == "move" and order.number is None


def step(place: str, done: bool = False) -> Order:
    """A whole group of zombies goes one square on."""
    return Order("move", ZOMBIES.lower(), place, None, (SPOTS[place].nearer_house.name,), done=done)


def order_lines(state: Skirmish, orders: Sequence[Order]) -> list[Item]:
    """Groups that step on share a line, in which each square is free when it is needed."""

    def key(order: Order) -> Hashable:
        return "step" if _is_a_step(order) else shared.line_key(order)

    return [
        shared.line(news.step_on([o.place for o in line]), line, () if line[1:] else line[0].places)
        if _is_a_step(line[0])
        else shared.order_line(state, line)
        for line in shared.grouped(orders, key)
    ]


def set_up_lines(state: Skirmish) -> list[Item]:
    return [
        Item(questions.reserves(state.reserves[PLANTS], state.reserves[ZOMBIES])),
        Item(news.upgrades_for_sale([card.name for card in state.used_up])),
        *shared.deck_lines(state),
    ]
