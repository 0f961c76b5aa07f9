"""What the table must check when play leaves the straight path.

Shambler never works out what the table has done. It gathers every place and deed that could be
wrong, and gives each one's end state.
"""

from collections.abc import Collection, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.kit.events import Log, Thrown
from companion.kit.game import Game
from companion.kit.ledger import Checks, Cleared, together
from companion.kit.orders import Deed, Order, Recheck, Reopened, differing
from companion.kit.state import State
from companion.play.saved_game import SavedGame
from companion.play.scenes import checks_for, orders_in, rechecks_in

STEPS_READ_AT_ONCE = 16


def cleared_by(log: Log) -> Cleared:
    return next((event for event in log if isinstance(event, Cleared)), Cleared())


def places_that_differ(game: Game[Any], left: State, reached: State) -> Checks:
    places = tuple(differing(game.pieces(left), game.pieces(reached)))
    return Checks(places, seats=tuple(left.seats[len(reached.seats) :]))


def deeds_in(game: Game[Any], reached: State, logs: Sequence[Log]) -> Checks:
    """With the counted places that they touch, which their lines alone could leave wrong."""
    orders = [event for log in logs for event in log if isinstance(event, Order) and event.deed]
    return together([checks_for(game, reached, orders), *(_only_deeds(log) for log in logs)])


def _only_deeds(log: Log) -> Checks:
    return Checks(deeds=rechecks_in(log).deeds)


def reported_moves(game: Game[Any], reached: State, logs: Sequence[Log]) -> Checks:
    """A person may report a move before making it, so a piece can be left on its way."""
    orders = [event for log in logs for event in log if isinstance(event, Order) and event.done]
    return Checks(checks_for(game, reached, orders).places)


def cleared_by_undone(logs: Sequence[Log]) -> Checks:
    """A task that one of them gave is dropped with it."""
    given = _tasks_in(logs)
    later = together(cleared_by(log).checks for log in logs[1:])
    return together([cleared_by(logs[0]).checks, _without(later, given)])


def _tasks_in(logs: Sequence[Log]) -> tuple[Order, ...]:
    return tuple(order for order in orders_in(logs) if order.verb == "task" and not order.done)


def _without(checks: Checks, tasks: Collection[Order]) -> Checks:
    return replace(checks, tasks=tuple(task for task in checks.tasks if task not in tasks))


def own_moves(game: Game[Any], later: State, logs: Sequence[Log]) -> bool:
    """Whether the players may have made moves of their own since the first of these steps."""
    return game.has_untold_moves(later) or any(cleared_by(log).untold_moves for log in logs[1:])


def after_going_back(
    game: Game[Any], owed: Checks, left: State, reached: State, undone: Sequence[Log]
) -> Checks:
    return together(
        [
            _without(owed, _tasks_in(undone)),
            cleared_by_undone(undone),
            places_that_differ(game, left, reached),
            deeds_in(game, reached, undone),
            reported_moves(game, reached, undone),
            Checks(own_moves="back" if own_moves(game, left, undone) else ""),
        ]
    )


def after_going_forward(
    game: Game[Any], owed: Checks, left: State, reached: State, redone: Sequence[Log]
) -> Checks:
    return together(
        [
            owed,
            places_that_differ(game, left, reached),
            deeds_in(game, reached, redone),
            Checks(tasks=_tasks_in(redone)),
            Checks(own_moves="again" if own_moves(game, reached, redone) else ""),
        ]
    )


def instead_of_scenes(game: Game[Any], state: State, log: Log) -> Checks:
    """A new step's own orders, as checks."""
    orders = [event for event in log if isinstance(event, Order) and (event.deed or not event.done)]
    return together([checks_for(game, state, orders), rechecks_in(log)])


def since_the_throw(
    saved: SavedGame, step: int, reopened: Reopened, left: State, reached: State
) -> Recheck:
    """What a card leaves in doubt, when it reopens the last throw up to this step."""
    logs: list[Log] = []
    for record, before in (
        each for n in range(step, -1, -1) for each in saved.with_states_before(n, n)
    ):
        logs.insert(0, saved.game.load_events(bytes(record.events)))
        has_throw = any(isinstance(event, Thrown | Reopened) for log in logs for event in log)
        if has_throw and before and before.deeds <= reopened.deeds:
            break
    parts = [cleared_by(log).checks for log in logs]
    parts += [instead_of_scenes(saved.game, left, log) for log in logs]
    checks = together([*parts, places_that_differ(saved.game, left, reached)])
    return Recheck(checks.places, checks.deeds)


class _DeedsBegun(Struct):
    deeds: int = 0


def effects_of(
    deeds: Collection[Deed], saved: SavedGame, step: int, following: Sequence[Log] = ()
) -> dict[Deed, list[Order]]:
    """The orders of those that have any, up to this step and in the logs that follow it."""
    logs, oldest = [*following], min((deed.serial for deed in deeds), default=None)
    while oldest is not None and step >= 0:
        records = saved.whole_records(max(0, step - STEPS_READ_AT_ONCE + 1), step)
        logs = [saved.game.load_events(bytes(record.events)) for record in records] + logs
        if records and msgspec.json.decode(records[0].state, type=_DeedsBegun).deeds < oldest:
            break
        step -= STEPS_READ_AT_ONCE
    effects: dict[Deed, list[Order]] = {}
    for order in orders_in(logs):
        if order.deed is not None and order.deed in deeds:
            effects.setdefault(order.deed, []).append(order)
    return effects
