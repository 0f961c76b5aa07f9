"""Shambler's zombies move one at a time, and the table is told of them together."""

from operator import itemgetter

from companion.kit.events import Event, Log
from companion.kit.orders import NewScene, Order
from companion.zombie_plague.events import AtTheWindow, HordeMoved, MoreCome, ZombieCame
from companion.zombie_plague.orders import in_lines, in_parts
from companion.zombie_plague.rules.squares import apart
from companion.zombie_plague.state import Plague

LINES_IN_A_SCENE = 3


def untold(log: Log) -> Log | None:
    """The last scene's events, if they are only the horde's moves and arrivals."""
    for count, event in enumerate(reversed(log)):
        if isinstance(event, NewScene):
            return log[len(log) - count :]
        if not isinstance(event, Order | ZombieCame | AtTheWindow):
            break
    return None


def open_horde_scene(log: Log) -> None:
    if untold(log) is None:
        log.append(NewScene())


def take_untold(log: Log) -> tuple[list[Order], list[Event]]:
    events = untold(log)
    if events is None:
        return [], []
    del log[-len(events) - 1 :]
    orders = [event for event in events if isinstance(event, Order)]
    return orders, [event for event in events if not isinstance(event, Order)]


def log_in_scenes(log: Log, orders: list[Order], headline: list[Event]) -> None:
    """Zombies with the same order share a line. `headline` is for the first scene."""
    if not orders and not headline:
        return
    log += [NewScene(), *headline, *(order for order in orders if order.verb == "task")]
    lines = in_lines([order for order in orders if order.verb != "task"])
    for number, part in enumerate(in_parts(lines, LINES_IN_A_SCENE)):
        log += [NewScene(), MoreCome()] if number else []
        log += [order for line in part for order in line]


def tell_moves(state: Plague, log: Log, moved: int) -> None:
    """Cuts what the horde has just done into scenes."""
    orders, news = take_untold(log)
    if moved and state.standing:
        gaps = ((apart(z.square, h.square), h.name) for z in state.zombies for h in state.standing)
        squares, nearest = min(gaps, key=itemgetter(0))
        unseen = not any(zombie.is_set_out for zombie in state.zombies)
        news.append(HordeMoved(moved, nearest, squares, unseen))
    log_in_scenes(log, orders, news)
