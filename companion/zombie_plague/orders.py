"""What stands on the real board and lies in people's hands, and the lines that keep it so.

A place is a square, an edge, a player's hand or the deck. The deck's cards are not counted.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import TypeVar

from companion.kit.language import Phrase, translated
from companion.kit.orders import Check, Deed, Order, Pieces, kind_of, whose
from companion.kit.prompts import Item
from companion.kit.words import Words
from companion.zombie_plague.rules.cards import BARE_HANDS
from companion.zombie_plague.rules.house import Spot
from companion.zombie_plague.rules.squares import (
    FACINGS,
    PUSHED,
    STRIDES,
    edge_name,
    edge_named,
    facing_of,
    square_name,
    square_named,
)
from companion.zombie_plague.state import Human, Plague, Zombie
from companion.zombie_plague.texts import orders as texts
from companion.zombie_plague.texts.figures import figure_name

T = TypeVar("T")

BARRICADE, DECK = "barricade", "deck"
MOST_PLACED, MOST_NAMED = 4, 8
"""In one line: figures or barricades that each have a place, and bare numbers or squares."""


def piece_of(state: Plague, figure: Human | Zombie) -> str:
    if isinstance(figure, Zombie):
        return f"zombie:{figure.number}"
    return f"human:{state.seat(figure.name).id}"


def hand_of(state: Plague, human: Human) -> str:
    return f"hand:{state.seat(human.name).id}"


def has_a_card(state: Plague, card: str) -> bool:
    """Whether a real card lies by whoever holds this. Nightfall's bats have none."""
    without = (BARE_HANDS, "bat") if state.rules.goal == "nightfall" else (BARE_HANDS,)
    return state.rules.cards == "real" and card not in without


def pieces(state: Plague) -> Pieces:
    found: Pieces = {edge_name(edge): {BARRICADE: 1} for edge in state.barricades}
    zombies = sorted((z for z in state.zombies if z.is_set_out), key=lambda zombie: zombie.number)
    figures: list[Human | Zombie] = [*state.standing, *zombies]
    for figure in figures:
        standing = found.setdefault(square_name(figure.square), {})
        standing[piece_of(state, figure)] = FACINGS[facing_of(figure.pose)]
    for human in state.humans:
        cards = (card for card in (human.weapon, *human.items) if has_a_card(state, card))
        if held := Counter(f"card:{card}" for card in cards):
            found[hand_of(state, human)] = {**held}
    return found


def name_of(state: Plague, piece: str) -> str:
    """Of a figure, or of whoever has a hand."""
    if kind_of(piece) == "zombie":
        return figure_name(int(whose(piece)))
    return state.seat_with_id(whose(piece)).name


def spots_of(state: Plague, edges: Sequence[str]) -> list[Spot]:
    return [state.house.opening_spot(edge_named(edge)) for edge in edges]


def in_parts(things: Sequence[T], most: int) -> Iterator[Sequence[T]]:
    return (things[first : first + most] for first in range(0, len(things), most))


# Orders


def strides_in(order: Order) -> str:
    """The steps of a move, which its `says` holds."""
    return str(order.says.fields[0]) if isinstance(order.says, Phrase) else ""


def line_key(order: Order) -> Hashable:
    """Orders with the same key can share a line."""
    match kind_of(order.piece), order.verb:
        case "zombie", "move" | "set":
            return strides_in(order)
        case "zombie" | "barricade", "add" | "remove":
            return kind_of(order.piece), order.verb, order.value
        case "card", _ if order.verb == "add" or order.place == DECK:
            return order.piece
    return id(order)


def in_lines(orders: Sequence[Order]) -> list[list[Order]]:
    """Alike orders together, unless that would send a figure to a square that is not yet free."""
    lines: list[list[Order]] = []
    for order in orders:
        waits_for = max(
            (n for n, line in enumerate(lines) if any(in_the_way(each, order) for each in line)),
            default=0,
        )
        most = MOST_PLACED if order.verb == "add" else 2 * MOST_NAMED
        same = (x for x in lines[waits_for:] if line_key(x[0]) == line_key(order) and len(x) < most)
        if (line := next(same, None)) is None:
            lines.append(line := [])
        line.append(order)
    return lines


def in_the_way(first: Order, second: Order) -> bool:
    return first.piece == second.piece or not set(first.places).isdisjoint(second.places)


def order_lines(state: Plague, orders: Sequence[Order]) -> list[Item]:
    items = []
    for line in in_lines(orders):
        first, words = line[0], order_words(state, line)
        reasons = {str(order.reason) for order in line}
        is_drawn = len(line) == 1 and kind_of(first.piece) != "card"
        items.append(
            Item(
                words.full,
                reason=reasons.pop() if len(reasons) == 1 else "",
                places=first.places if is_drawn else (),
                short=words.short,
                orders=tuple(line),
            )
        )
    return items


def order_words(state: Plague, line: Sequence[Order]) -> Words:
    first, last = line[0], line[-1]
    match kind_of(first.piece), first.verb:
        case "barricade", verb:
            spots = spots_of(state, [order.place for order in line])
            return texts.barricade(spots) if verb == "add" else texts.unbarricade(spots)
        case "card", _ if last.place == DECK:
            return texts.out_of_the_deck(whose(first.piece))
        case "card", verb:
            words = (
                texts.deal
                if first.place == DECK
                else texts.give
                if verb == "add"
                else texts.discard
            )
            return words(whose(first.piece), name_of(state, last.place))
        case "zombie", "move" | "set" if strides_in(first) != PUSHED:
            return texts.shared_steps(sorted(numbers_in(line), key=int), strides_in(first))
    return several_figures(line) if line[1:] else one_figure(state, first)


def numbers_in(line: Sequence[Order]) -> list[str]:
    return [whose(order.piece) for order in line]


def one_figure(state: Plague, order: Order) -> Words:
    name, square, facing = name_of(state, order.piece), order.places[-1], translated(order.value)
    match order.verb:
        case "add":
            return texts.put_on(name, square, facing)
        case "remove":
            return texts.take_off(name)
        case "swap":
            return texts.swap(name, name_of(state, order.into))
    if strides_in(order) == PUSHED:
        return texts.push(name, square)
    return texts.walk(name, square, facing)


def several_figures(line: Sequence[Order]) -> Words:
    first, numbers = line[0], numbers_in(line)
    if first.verb == "add":
        zombies = [(whose(order.piece), order.place) for order in line]
        return texts.put_on_several(zombies, translated(first.value))
    if first.verb == "remove":
        return texts.take_off_several(sorted(numbers, key=int))
    side = STRIDES.index(square_named(first.path[0]) - square_named(first.place))
    return texts.push_line(numbers, translated(FACINGS[side]))


# Checks


def check_key(check: Check) -> tuple[str, str]:
    """Checks with the same key can share a line."""
    if "/" in check.place:
        return BARRICADE, "up" * bool(check.standing)
    if kind_of(check.place) == "hand":
        return "hand", check.place
    piece, facing = next(iter(check.standing.items()), ("empty", ""))
    return kind_of(piece), piece if kind_of(piece) == "human" else str(facing)


def check_lines(state: Plague, checks: Sequence[Check]) -> list[Item]:
    groups: dict[tuple[str, str], list[Check]] = {}
    for check in checks:
        if check.place != DECK:
            groups.setdefault(check_key(check), []).append(check)
    items = []
    for (kind, _), group in groups.items():
        for line in in_parts(group, MOST_NAMED if kind == "empty" else MOST_PLACED):
            words = check_words(state, kind, line)
            items.append(Item(words.full, short=words.short, checks=tuple(line)))
    return items


def check_words(state: Plague, kind: str, line: Sequence[Check]) -> Words:
    first, places = line[0], [check.place for check in line]
    match kind:
        case "empty":
            return texts.nobody_on(places)
        case "barricade":
            words = texts.barricaded if first.standing else texts.not_barricaded
            return words(spots_of(state, places))
        case "hand":
            cards = [whose(card) for card, n in first.standing.items() for _ in range(int(n))]
            return texts.holds(name_of(state, first.place), cards)
    piece, facing = next(iter(first.standing.items()))
    if not line[1:]:
        return texts.stands(name_of(state, piece), first.place, translated(str(facing)))
    zombies = [(whose(piece), check.place) for check in line for piece in check.standing]
    return texts.stand(zombies, translated(str(facing)))


def deed_line(deed: Deed, orders: Sequence[Order]) -> Item:
    """The only deed is the draw of a real card."""
    return Item((texts.was_drawn if orders else texts.was_not_drawn)(deed.about[0]))


def set_up_lines(state: Plague) -> list[Item]:
    lines = []
    if far := sorted(zombie.number for zombie in state.zombies if not zombie.is_set_out):
        lines.append(Item(str(texts.stay_off(far))))
    if state.rules.cards == "real":
        out = [card for card, left in state.deck.items() for _ in range(state.rules.sheets - left)]
        lines.append(Item(texts.deck_without(out)))
    return lines
