"""A saved game, for those who only read it."""

from collections.abc import Iterator
from typing import Any

from companion.kit.events import Log
from companion.kit.game import Game
from companion.kit.state import State
from companion.registry import find_game
from companion.saves.records import Games, Record
from companion.saves.store import Store


class SavedGame:
    """Raises NotFound if there is no such game. Steps that were lost to damage are skipped."""

    def __init__(self, store: Store, games: Games, saved_id: int) -> None:
        self._store, self._games = store, games
        self.saved = store.saved(saved_id)

    @property
    def game(self) -> Game[Any]:
        return find_game(self.saved.game, self._games)

    def state(self, step: int) -> State:
        state: State = self.game.load(bytes(self._store.record(self.saved.id, step).state))
        return state

    def records(self, first: int, last: int) -> list[Record]:
        """Without their states."""
        return self._store.records(self.saved.id, first, last)

    def whole_records(self, first: int, last: int) -> list[Record]:
        return self._store.whole_records(self.saved.id, first, last)

    def with_states_before(self, first: int, last: int) -> list[tuple[Record, State | None]]:
        """Each step with the state that it was given in, unless that is lost or there is none."""
        game, records = self.game, self.whole_records(first - 1, last)
        states = {each.step: game.load(bytes(each.state)) for each in records if each.step < last}
        return [(each, states.get(each.step - 1)) for each in records if each.step >= first]

    def logs(self, first: int, last: int) -> list[Log]:
        return [self.game.load_events(bytes(each.events)) for each in self.records(first, last)]

    def following(self, step: int) -> Record | None:
        """The step that a redo leads to."""
        while (after := self.saved.step_beside(step, 1)) is not None:
            for record in self.records(after, after):
                return record
            step = after  # It has just proved to be lost.
        return None

    def played(self) -> Iterator[Record]:
        """The steps up to where it stands, without their states."""
        return self._store.every_record(self.saved.id, self.saved.step, states=False)

    def whole(self) -> Iterator[Record]:
        """Every step with its state, those that can be redone too."""
        return self._store.every_record(self.saved.id, self.saved.last_step)
