"""A saved game at one of its steps, and the steps that lead on from there."""

import dataclasses
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from companion.kit.checklist import ToDo
from companion.kit.events import Log
from companion.kit.game import Game
from companion.kit.prompts import Item, Prompt, Roll
from companion.kit.state import State
from companion.kit.words import Words
from companion.play.view import Entry, PutBack, View, entry_of
from companion.saves.records import Given, Player, Record, players_of, result_of
from companion.saves.store import Store

__all__ = ["Position", "record_of"]

RECENT_STEPS = 6


@dataclass(frozen=True)
class Position:
    """Nothing in it is ever changed, so any thread may read it."""

    saved_id: int
    game: Game[Any]
    players: list[Player]
    state: State
    prompt: Prompt | None
    recent: list[Entry]
    amend: Roll | None = None
    redo: Words | None = None
    put_back: PutBack | None = None
    to_put_back: tuple[Item, ...] = ()
    first_left: State | None = None
    """The state at `put_back.first_step`."""

    @classmethod
    def load(cls, store: Store, game: Game[Any], saved_id: int, step: int) -> "Position":
        state = game.load(bytes(store.record(saved_id, step).state))
        records = store.records(saved_id, step - RECENT_STEPS + 1, step)
        recent = [entry_of(game, record) for record in records]
        amend = None
        if recent[-1].given.kind == "throw" and step - 1 in (entry.step for entry in recent):
            before = game.prompt(game.load(bytes(store.record(saved_id, step - 1).state)))
            amend = before if isinstance(before, Roll) else None
        following: list[Record] = []
        while not following and (after := store.saved(saved_id).step_beside(step, 1)) is not None:
            following = store.records(saved_id, after, after)  # Empty if it proves to be lost.
        redo = following[0].given.words if following else None
        return cls(
            saved_id, game, players_of(state), state, game.prompt(state), recent, amend, redo
        )

    @property
    def step(self) -> int:
        return self.recent[-1].step

    @property
    def result(self) -> str | None:
        return result_of(self.state)

    def followed_by(self, record: Record, state: State, prompt: Prompt | None) -> "Position":
        recent = [*self.recent, entry_of(self.game, record)][-RECENT_STEPS:]
        threw = record.given.kind == "throw"
        amend = self.prompt if threw and isinstance(self.prompt, Roll) else None
        return Position(self.saved_id, self.game, players_of(state), state, prompt, recent, amend)

    def reached_from(self, left: "Position") -> "Position":
        """This position, with what to put back on a real board that stands as in `left`."""
        first = left.first_left or left.state
        first_step = left.put_back.first_step if left.put_back else left.step
        whole = self.game.put_back(first, self.state) if first_step != left.step else ()
        lines = self.game.put_back(left.state, self.state)
        state = self.state
        if self.game.shows_checklist(state, self.prompt):
            if self.step >= left.step:
                lines = (*state.to_do.tasks, *lines)
            state = replace(state, to_do=ToDo())  # These lines take the place of its checklist.
        put_back = PutBack(left.step, first_step, whole)
        return dataclasses.replace(
            self, state=state, put_back=put_back, to_put_back=lines, first_left=first
        )

    @property
    def checklist(self) -> tuple[Item, ...]:
        if self.put_back:
            return self.to_put_back
        return self.prompt.checklist if self.prompt else self.game.checklist(self.state)

    def view(self) -> View:
        game, state = self.game, self.state
        return View(
            revision=0,
            game=game.id,
            phase=state.phase,
            prompt=self.prompt,
            board=game.board(state),
            result=state.result,
            saved_id=self.saved_id,
            title=game.title,
            drawing=game.drawing,
            players=self.players,
            options=state.rules,
            turn=state.turn,
            round=state.round,
            reminder=game.reminder(state),
            step=self.step,
            recent=[*(replace(entry, replay=[]) for entry in self.recent[:-1]), self.recent[-1]],
            last_throw=next((entry.throw for entry in self.recent[::-1] if entry.throw), None),
            amend=self.amend,
            undo=self.recent[-1].given.words if self.step else None,
            redo=self.redo,
            seats=state.seats,
            headline=self.recent[-1].headline,
            checklist=self.checklist,
            put_back=self.put_back,
            goal=game.goal(state),
            between_turns=not state.result and game.is_between_turns(state),
        )


def record_of(step: int, given: Given, state: State, log: Log) -> Record:
    events, stored = msgspec.json.encode(log), msgspec.json.encode(state)
    return Record(step, state.round, given, Raw(events), Raw(stored))
