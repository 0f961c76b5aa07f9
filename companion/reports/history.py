"""Reading a saved game back, a page at a time."""

from msgspec import Struct
from msgspec.structs import replace

from companion.kit.ledger import Ledger
from companion.play.owed import Owed
from companion.play.table import Table
from companion.play.telling import entry_of
from companion.play.view import Entry

__all__ = ["History", "history"]

PAGE = 100


class History(Struct, frozen=True):
    entries: list[Entry]
    """Oldest first. Those past `step` have been undone, and can be redone."""
    step: int
    last_step: int


def history(table: Table, saved_id: int, before: int | None = None) -> History:
    """The last PAGE steps, or the last before step `before`."""
    read = table.saved_game(saved_id)
    saved, game = read.saved, read.game
    last = saved.last_step if before is None else max(-1, min(before - 1, saved.last_step))
    entries = []
    for record, given_in in read.with_states_before(last - PAGE + 1, last):
        state, log = game.load(bytes(record.state)), game.load_events(bytes(record.events))
        owed = Owed.for_step(game, state, log, Ledger(), record.given.dice, record.step)
        entries.append(replace(entry_of(game, record, given_in), scenes=owed.scenes))
    return History(entries, saved.step, saved.last_step)
