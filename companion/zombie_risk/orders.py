"""What stands on the real board, and the lines that order it, check it and account for a deed."""

from collections.abc import Sequence

from companion.kit.orders import Check, Deed, Order, Pieces, Standing, alike, gained, kind_of, whose
from companion.kit.prompts import Item
from companion.kit.words import Words
from companion.zombie_risk.rules.figures import (
    ALL_BUT_ONE,
    ARMY,
    CARD,
    LAST_ARMIES,
    ZOMBIE,
    army_of,
)
from companion.zombie_risk.rules.hands import HAND, hand_of
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.board_entry import packed
from companion.zombie_risk.steps.fights import MoveIn
from companion.zombie_risk.texts import labels
from companion.zombie_risk.texts import orders as texts

PLACES_IN_A_CHECK = 3


def pieces(war: War) -> Pieces:
    armies, cards = _counted(war)
    found: Pieces = {}
    for name, territory in war.territories.items():
        here: Standing = {}
        if name in armies and armies[name][1]:
            here[army_of(war, armies[name][0])] = armies[name][1]
        if territory.figures:
            here[ZOMBIE] = territory.figures
        if here:
            found[name] = here
    for player, count in cards.items():
        if count and war.is_played_by_people(player):
            found[hand_of(war, player)] = {CARD: count}
    return found


def _counted(war: War) -> tuple[dict[str, tuple[str, int]], dict[str, int]]:
    """Each territory's holder and armies, and each hand's cards, as far as they are known."""
    if not war.level.counts_armies:
        entry = packed(war)
        return (entry.entered(war), entry.hands or {}) if entry else ({}, {})
    armies = {name: (t.owner, t.armies) for name, t in war.territories.items() if t.owner}
    for step in war.stack:
        if isinstance(step, MoveIn) and (waiting := step.unordered(war)):
            armies[step.source] = war.turn, armies[step.source][1] + waiting
            armies[step.target] = war.turn, armies[step.target][1] - waiting
    return armies, {name: human.cards for name, human in war.humans.items()}


def uncounted(war: War, place: str) -> tuple[str, ...]:
    if war.level.counts_armies or packed(war):
        return ()
    if place in war.territories:
        return (ARMY,) if war.territories[place].armies else ()
    return (CARD,) if place.startswith(HAND) else () if place else (ARMY, CARD)


def _name(war: War, piece_or_hand: str) -> str:
    seat = whose(piece_or_hand)
    return war.seat_with_id(seat).name if seat else ""


def _named(war: War, piece: str, count: int) -> str:
    return labels.zombies(count) if piece == ZOMBIE else labels.armies_of(_name(war, piece), count)


def _total(orders: Sequence[Order]) -> int:
    return sum(order.number or 0 for order in orders)


def order_lines(war: War, orders: Sequence[Order]) -> list[Item]:
    """Orders for one place and piece are added up, and places with the same sum share a line."""
    sums = alike(orders, lambda order: (order.verb, order.piece, order.places))
    lines: dict[object, list[list[Order]]] = {}
    for group in _with_swaps(sums):
        first = group[0]
        can_share = first.place in war.territories and first.verb in ("add", "remove", "set")
        parts = alike(group, lambda order: order.piece)
        key = [(part[0].verb, part[0].piece, _total(part)) for part in parts]
        lines.setdefault(tuple(key) if can_share else len(lines), []).append(group)
    items = []
    for groups in lines.values():
        names = [group[0].place for group in groups]
        words = _at_a_fall(groups[0], orders) or _words(war, groups[0], names)
        marked = groups[0][0].places if len(groups) == 1 else ()
        shown = tuple(name for name in marked if name in war.territories)
        given = tuple(order for group in groups for order in group)
        items.append(Item(words.full, places=shown, short=words.short, orders=given))
    return items


def _at_a_fall(group: list[Order], scene: Sequence[Order]) -> Words | None:
    """Where a horde takes a territory, the headline names it, so its orders need not."""
    first = group[0]
    if first.says == LAST_ARMIES:
        return texts.last_armies(_total(group[:1]), _total(group[1:]))
    last = next((order for order in scene if order.says == LAST_ARMIES), None)
    if last and first.says == ALL_BUT_ONE and first.path == (last.place,):
        return texts.slide_in(first.place, last.place, last.verdict)
    return None


def _with_swaps(sums: list[list[Order]]) -> list[list[Order]]:
    """Armies that come off a territory share a line with the zombies that rise there."""
    joined: list[list[Order]] = []
    dead: dict[str, list[Order]] = {}
    for group in sums:
        first = group[0]
        if (first.verb, first.piece) == ("add", ZOMBIE) and first.place in dead:
            dead.pop(first.place).extend(group)
            continue
        joined.append(group)
        if first.verb == "remove" and kind_of(first.piece) == ARMY and first.place:
            dead[first.place] = group
    return joined


def _words(war: War, group: list[Order], names: list[str]) -> Words:
    (first, *_), *risen = parts = alike(group, lambda order: order.piece)
    count, player = _total(parts[0]), _name(war, first.piece)
    if first.piece == CARD:
        return _card_words(war, first, count)
    if risen:
        return texts.swap(labels.armies(count), labels.zombies(_total(risen[0])), names)
    if not first.place:
        if first.verb == "move":
            return texts.move_in(player, count, first.path[-1])
        return (texts.armies_for_set if first.verb == "add" else texts.lose_unplaced)(player, count)
    return _placed_words(war, first, count, names)


def _placed_words(war: War, order: Order, count: int, names: list[str]) -> Words:
    """A territory has only one player's armies, so whose they are is said only of new ones."""
    plain = _named(war, kind_of(order.piece), count)
    if order.verb == "add":
        zombies = count if order.piece == ZOMBIE else 0
        return texts.add(_named(war, order.piece, count), names, zombies)
    if order.verb == "remove":
        return texts.remove(plain, names)
    if order.verb == "set":
        return texts.leave_one(names)
    if order.verb == "swap":
        return texts.change_colour(_name(war, order.piece), _name(war, order.into), order.place)
    if order.says == ALL_BUT_ONE:
        return texts.slide(order.place, order.path[-1])
    return texts.move(plain, order.place, order.path[-1])


def _card_words(war: War, order: Order, count: int) -> Words:
    player = _name(war, order.place)
    if order.verb == "add":
        return texts.draw(player, count)
    return (
        texts.hand_over(player, _name(war, order.path[0])) if order.path else texts.discard(player)
    )


def check_lines(war: War, checks: Sequence[Check]) -> list[Item]:
    """Territories that should look alike share a line, a few at a time."""
    alike_places: dict[tuple[str, ...], list[Check]] = {}
    hands = []
    for check in checks:
        if check.place in war.territories:
            alike_places.setdefault(_standing(war, check), []).append(check)
        elif not check.uncounted:
            words = texts.hand(_name(war, check.place), int(check.standing.get(CARD, 0)))
            hands.append(Item(words.full, short=words.short, checks=(check,)))
    lines = []
    for there, same in alike_places.items():
        for first in range(0, len(same), PLACES_IN_A_CHECK):
            some = same[first : first + PLACES_IN_A_CHECK]
            words = texts.standing([check.place for check in some], there)
            shown = () if some[1:] else (some[0].place,)
            lines.append(Item(words.full, places=shown, short=words.short, checks=tuple(some)))
    return lines + hands


def _standing(war: War, check: Check) -> tuple[str, ...]:
    there = [_named(war, piece, int(count)) for piece, count in check.standing.items()]
    if ARMY in check.uncounted:
        holder = war.territories[check.place].owner
        return *([texts.some_armies(holder)] if holder else []), *(there or [texts.no_zombies()])
    return (*there, texts.no_armies()) if [*check.standing] == [ZOMBIE] else tuple(there)


def deed_line(war: War, deed: Deed, orders: Sequence[Order]) -> Item:
    player = war.seat_with_id(deed.seat).name if deed.seat else ""
    net = gained(orders)
    if deed.kind == "battle":
        losses = [_named(war, piece, -count) for piece, count in net.items() if count]
        has_won = any(order.verb == "move" for order in orders)
        text = texts.battle(deed.places[0], losses, player if has_won else "")
    elif deed.kind in ("throw", "fight"):
        text = texts.throw(deed, player, -net[f"{ARMY}:{deed.seat}"], -net[ARMY])
    else:
        other = war.seat_with_id(deed.about[0]).name if deed.kind in ("spoils", "command") else ""
        text = texts.deed(deed, player, other, net.total(), happened=bool(orders))
    return Item(text, places=deed.places if len(deed.places) == 1 else ())


def set_up_lines(war: War) -> list[Item]:
    if not war.level.counts_armies and not packed(war):
        return [Item(texts.armies_from_memory())]
    return [] if war.stand else [Item(texts.shuffle_the_rest())]
