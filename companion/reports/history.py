"""Reading a saved game back, a page at a time."""

from collections.abc import Iterator

from msgspec import Struct

from companion.play.table import Table
from companion.play.view import Entry, entry_of
from companion.registry import find_game
from companion.saves.records import Record
from companion.saves.store import Store

PAGE = 100


class History(Struct, frozen=True):
    entries: list[Entry]
    """Oldest first. Those past `step` have been undone, and can be redone."""
    step: int
    last_step: int


def history(table: Table, saved_id: int, before: int | None = None) -> History:
    """The last PAGE steps, or the last before step `before`."""
    saved = table.store.saved(saved_id)
    game = find_game(saved.game, table.games)
    last = saved.last_step if before is None else max(-1, min(before - 1, saved.last_step))
    records = table.store.records(saved_id, last - PAGE + 1, last)
    return History([entry_of(game, record) for record in records], saved.step, saved.last_step)


def records_up_to(store: Store, saved_id: int, last: int) -> Iterator[Record]:
    """Without their states. The store is free between pages, so play goes on."""
    for first in range(0, last + 1, PAGE):
        yield from store.records(saved_id, first, min(last, first + PAGE - 1))
