"""Cutting a step's log, or a list of checks, into scenes with their lines."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from companion.kit.events import Log, Reasoned, Thrown
from companion.kit.game import Game
from companion.kit.language import say
from companion.kit.ledger import Checks, together
from companion.kit.orders import Check, Deed, NewScene, Order, Recheck, Reopened, ends_of, kind_of
from companion.kit.prompts import Item
from companion.kit.state import State

MOST_CHECKS_IN_A_SCENE = 3


class Line(NamedTuple):
    item: Item
    if_not_done: Checks
    """What must be checked if the table steps away before it is done."""


def parts_of(log: Log) -> list[Log]:
    """What the table's own answer led to, which may be nothing, and then each scene's events."""
    parts: list[Log] = [[]]
    for event in log:
        if not isinstance(event, NewScene):
            parts[-1].append(event)
            continue
        last, carried = parts[-1], list[Any]()
        while last and isinstance(last[-1], Reasoned | Thrown):
            carried.insert(0, last.pop())
        parts.append(carried)
    return parts


def orders_in(logs: Iterable[Log]) -> list[Order]:
    """Those that still count after these logs."""
    orders: list[Order] = []
    for event in (event for log in logs for event in log):
        if isinstance(event, Order):
            orders.append(event)
        elif isinstance(event, Reopened):
            orders = [each for each in orders if not each.deed or each.deed.serial <= event.deeds]
    return orders


def checks_for(game: Game[Any], state: State, orders: Sequence[Order]) -> Checks:
    """The end states that are safe to give in place of these orders."""
    places = (
        place
        for order in orders
        for place, piece in ends_of(order)
        if not order.deed or kind_of(piece) not in game.uncounted(state, place)
    )
    deeds = (order.deed for order in orders if order.deed)
    tasks = (order for order in orders if order.verb == "task" and not order.done)
    return together([Checks(tuple(places), tuple(deeds), tuple(tasks))])


def order_lines(game: Game[Any], state: State, part: Log) -> list[Line]:
    """Tasks stand before a scene's other orders if they were logged before them, or else after."""
    orders = [event for event in part if isinstance(event, Order) and not event.done]
    first = next((n for n, order in enumerate(orders) if order.verb != "task"), len(orders))
    deeds = [order for order in orders if order.verb != "task"]
    items = [
        *map(_task_item, orders[:first]),
        *(game.order_lines(state, deeds) if deeds else ()),
        *(_task_item(order) for order in orders[first:] if order.verb == "task"),
    ]
    return [Line(item, checks_for(game, state, item.orders)) for item in items]


def _task_item(task: Order) -> Item:
    return Item(str(task.says), reason=str(task.reason), places=task.places, orders=(task,))


def rechecks_in(log: Log) -> Checks:
    return together(Checks(e.places, e.deeds) for e in log if isinstance(e, Recheck))


def check_lines(
    game: Game[Any], state: State, checks: Checks, effects: Mapping[Deed, Sequence[Order]]
) -> list[Line]:
    """`effects` has each deed's orders up to this step. Places come last, as they are exact."""
    gone = [seat for seat in checks.seats if seat.id not in {each.id for each in state.seats}]
    if gone:
        state = replace(state, seats=[*state.seats, *gone])
    whose = Checks(seats=tuple(gone))
    lines = []
    if checks.own_moves:
        text = {
            "back": say("Take back any moves of your own since then."),
            "again": say("If you took back moves of your own, make them again."),
            "both": say("Put your own pieces as they stood at this point of the game."),
        }[checks.own_moves]
        lines.append(
            Line(Item(text, own_moves=checks.own_moves), Checks(own_moves=checks.own_moves))
        )
    for deed in sorted(checks.deeds, key=lambda deed: (deed in effects, -deed.serial)):
        orders = tuple(effects.get(deed, ()))
        item = replace(game.deed_line(state, deed, orders), deed=deed, orders=orders)
        lines.append(Line(item, replace(whose, deeds=(deed,))))
    if checks.places:
        pieces = game.pieces(state)
        rank = {place: n for n, place in enumerate(pieces)}
        wanted = [
            Check(place, pieces.get(place, {}), game.uncounted(state, place))
            for place in sorted(checks.places, key=lambda place: rank.get(place, -1))
        ]
        for item in game.check_lines(state, wanted):
            places = tuple(check.place for check in item.checks)
            lines.append(Line(item, replace(whose, places=places)))
    if checks.set_up:
        lines += [Line(item, Checks(set_up=True)) for item in game.set_up_lines(state)]
    return lines + [Line(_task_item(task), Checks(tasks=(task,))) for task in checks.tasks]


def in_threes(lines: Sequence[Line]) -> list[Sequence[Line]]:
    most = MOST_CHECKS_IN_A_SCENE
    return [lines[first : first + most] for first in range(0, len(lines), most)]
