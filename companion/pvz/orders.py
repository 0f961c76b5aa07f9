"""The orders and check lines that all modes share: for units, cards and upgrades.

A bot's cards lie face up, and are counted. Those that people hold are not.
"""

import itertools
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, TypeVar

from companion.kit.events import Log
from companion.kit.language import Text
from companion.kit.orders import Check, Deed, NewScene, Order, Pieces, alike, kind_of, whose
from companion.kit.prompts import Item
from companion.kit.words import Words
from companion.pvz.cards import Card
from companion.pvz.factions import FACTIONS
from companion.pvz.state import PvzState
from companion.pvz.texts import lines, names

T = TypeVar("T")

HAND, UPGRADES = "hand", "upgrades"
CARD, COINS, UPGRADE = "card", "coins", "upgrade"
"""A card is known by its name, or else by its coins."""
DRAW, DRAW_IF_CONQUERED, PLAY, PAY = "draw", "draw-if-conquered", "play", "pay"

LINES_IN_A_SCENE = 3
PLACES_IN_A_LINE = 3


# Giving orders


def added(side: str, place: str, units: int, **more: Any) -> Order:
    return Order("add", side.lower(), place, units, **more)


def removed(side: str, place: str, units: int, **more: Any) -> list[Order]:
    return [Order("remove", side.lower(), place, units, **more)] if units else []


def moved(side: str, source: str, target: str, units: int, **more: Any) -> Order:
    return Order("move", side.lower(), source, units, (target,), **more)


def in_scenes(orders: Iterable[Order]) -> Log:
    """Orders that can be done in any order, with a new scene wherever one is full."""
    log: Log = []
    for number, line in enumerate(grouped(orders)):
        if number and number % LINES_IN_A_SCENE == 0:
            log.append(NewScene())
        log += line
    return log


def _place(state: PvzState, kind: str, faction: str) -> str:
    return f"{kind}:{state.seat_of(faction).id}"


def _piece(card: Card) -> str:
    if card.is_upgrade:
        return f"{UPGRADE}:{card.name}"
    return f"{CARD}:{card.name}" if card.name else f"{COINS}:{card.coins}"


def counted_card(state: PvzState, card: Card, is_gained: bool, done: bool = False) -> Order:
    """An upgrade, or a card of a bot's."""
    place = _place(state, UPGRADES if card.is_upgrade else HAND, card.faction)
    return Order("add" if is_gained else "remove", _piece(card), place, done=done)


def draw(state: PvzState, faction: str, cards: int = 1, kind: str = DRAW) -> Order:
    deed = state.new_deed(kind, state.seat_of(faction).id)
    return Order("add", CARD, _place(state, HAND, faction), cards, deed=deed)


def play(state: PvzState, card: Card) -> Order:
    deed = state.new_deed(PLAY, state.seat_of(card.faction).id, about=(card.name,))
    return Order("remove", CARD, _place(state, HAND, card.faction), deed=deed, done=True)


def pay(state: PvzState, faction: str, coins: int) -> Order:
    deed = state.new_deed(PAY, state.seat_of(faction).id, about=(str(coins),))
    return Order("remove", COINS, _place(state, HAND, faction), coins, deed=deed, done=True)


# What should be there


def cards_in_sight(state: PvzState) -> Pieces:
    pieces: Pieces = {}
    for faction in FACTIONS:
        owned = [card for card in state.in_play if card.is_upgrade and card.faction == faction]
        hand = state.hand_of(faction) if state.knows_hand(faction) else []
        for kind, cards in (UPGRADES, owned), (HAND, hand):
            if cards:
                pieces[_place(state, kind, faction)] = dict(Counter(map(_piece, cards)))
    return pieces


def holds_cards(state: PvzState, place: str) -> bool:
    return any(place == _place(state, kind, f) for kind in (HAND, UPGRADES) for f in FACTIONS)


def uncounted_cards(state: PvzState, place: str) -> tuple[str, ...]:
    unseen = (_place(state, HAND, side) for side in FACTIONS if not state.knows_hand(side))
    return (CARD, COINS) if place in unseen else ()


# Lines


def line_key(order: Order) -> Hashable:
    """Like additions share a line. What leaves one place for one end is added up."""
    if order.verb == "add":
        return order.verb, order.piece, order.number, order.deed
    if kind_of(order.piece) in (CARD, COINS):
        return order.verb, order.place
    return order.verb, order.piece, order.places, order.deed


def grouped(
    orders: Iterable[Order], key: Callable[[Order], Hashable] = line_key
) -> list[list[Order]]:
    """The orders of each line."""
    return [
        part
        for group in alike(orders, key)
        for part in (in_batches(group) if group[0].verb == "add" else [group])
    ]


def in_batches(things: Sequence[T], most: int = PLACES_IN_A_LINE) -> list[list[T]]:
    return [list(things[first : first + most]) for first in range(0, len(things), most)]


def line(words: Words | str, orders: Sequence[Order], places: Sequence[str] = ()) -> Item:
    words = words if isinstance(words, Words) else Words("", words)
    return Item(words.full, places=tuple(places), short=words.short, orders=tuple(orders))


def order_line(state: PvzState, orders: Sequence[Order]) -> Item:
    """For one of the groups that `grouped` makes."""
    first, total = orders[0], sum(order.number or 0 for order in orders)
    if kind_of(first.piece) in (CARD, COINS, UPGRADE):
        return line(_card_words(state, orders), orders)
    if first.verb == "add":
        places = [order.place for order in orders]
        return line(lines.add(first.piece, first.number or 0, places), orders, places)
    if first.verb == "move":
        return line(lines.move(first.piece, total, *first.places), orders, first.places)
    return line(lines.remove(first.piece, total, first.place), orders, first.places)


def _card_words(state: PvzState, orders: Sequence[Order]) -> Words | str:
    first = orders[0]
    player = state.seat_with_id(whose(first.place)).name
    if kind_of(first.piece) == UPGRADE:
        name = whose(first.piece)
        return (
            lines.take_upgrade(player, name)
            if first.verb == "add"
            else lines.put_upgrade_away(name)
        )
    if first.verb == "remove":
        return lines.discard(player, _titles(Counter(order.piece for order in orders).items()))
    if first.deed and first.deed.kind == DRAW_IF_CONQUERED:
        return lines.draw_if_conquered(player)
    return lines.draw(player, first.number or 0)


def _titles(counts: Iterable[tuple[str, int | str]]) -> list[Text]:
    def card(piece: str) -> Card:
        is_named = kind_of(piece) == CARD
        return Card(whose(piece), "") if is_named else Card("", "", int(whose(piece)))

    return [names.title(card(piece), int(count)) for piece, count in counts]


def check_lines(state: PvzState, checks: Sequence[Check]) -> list[Item]:
    """Places that should look alike share a line."""
    known = [check for check in checks if not check.uncounted]
    items = [_cards_check(state, check) for check in known if holds_cards(state, check.place)]
    on_board = (check for check in known if not holds_cards(state, check.place))
    groups: dict[Hashable, list[Check]] = {}
    for check in on_board:
        groups.setdefault(tuple(check.standing.items()), []).append(check)
    return [*map(_units_check, itertools.chain(*map(in_batches, groups.values()))), *items]


def _units_check(checks: Sequence[Check]) -> Item:
    places = tuple(check.place for check in checks)
    things = [names.pieces(kind, int(count)) for kind, count in checks[0].standing.items()]
    return Item(lines.standing(places, things), places=places, checks=tuple(checks))


def _cards_check(state: PvzState, check: Check) -> Item:
    player = state.seat_with_id(whose(check.place)).name
    if kind_of(check.place) == UPGRADES:
        return Item(lines.upgrades(player, [*map(whose, check.standing)]), checks=(check,))
    return Item(lines.hand(player, _titles(check.standing.items())), checks=(check,))


def deed_line(state: PvzState, deed: Deed, orders: Sequence[Order]) -> Item:
    player, has_happened = state.seat_with_id(deed.seat).name, bool(orders)
    if deed.kind == PLAY:
        return Item(lines.played(player, deed.about[0], has_happened))
    if deed.kind == PAY:
        return Item(lines.paid(player, int(deed.about[0]), has_happened))
    if deed.kind == DRAW_IF_CONQUERED and has_happened:
        return Item(lines.drawn_if_conquered(player))
    return Item(lines.drawn(player, sum(order.number or 0 for order in orders), has_happened))


def deck_lines(state: PvzState) -> list[Item]:
    """For a table that sets a saved game up again."""
    return [*[Item(lines.take_back_hands())] * bool(state.people()), Item(lines.make_decks())]
