"""The table: all that people can do with a game, and with the saved ones."""

import dataclasses
import secrets
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from msgspec.structs import replace

from companion.kit import changes
from companion.kit.answers import checked
from companion.kit.corrections import Fix
from companion.kit.errors import Refused
from companion.kit.events import Answered, Log
from companion.kit.game import Game
from companion.kit.language import say
from companion.kit.ledger import Checks, together
from companion.kit.prompts import Item, Prompt, Roll, Value
from companion.kit.seats import Plays
from companion.kit.state import State
from companion.kit.words import Words
from companion.play.import_checks import first_problem
from companion.play.position import Position
from companion.play.view import View
from companion.play.writer import STORAGE, Writer
from companion.registry import GAMES, find_game
from companion.saves.records import Given, Saved, Source

__all__ = ["Table"]

_NO_WORDS = Words("", "")
"""What was given is put into words when it is shown."""


class Table(Writer):
    """Opens the saved games in `folder`, with the last one played back on the table.

    Any thread may call any method. Those that change the table return its new view, or raise
    Refused (Stale, for an old revision) or NotSaved and change nothing.
    """

    def __init__(self, folder: Path, games: Mapping[str, Game[Any]] = GAMES) -> None:
        super().__init__(folder, games)

    # Watching

    def fixes(self) -> list[Fix]:
        """What a correction can set now."""
        at = self._position
        return at.game.fixes(at.state) if at and at.prompt else []

    def forecast(self, place: str | None = None) -> list[Item]:
        """For the whole board, or for one of `forecast_places`."""
        at = self._position
        if not (at and at.prompt):
            return []
        if place is None:
            return at.game.forecast(at.game.copy(at.state))
        if place not in at.game.forecast_places(at.state):
            raise Refused(say("There is no forecast for that place. Pick another."))
        return at.game.forecast_at(at.game.copy(at.state), place)

    def forecast_places(self) -> list[str]:
        at = self._position
        return at.game.forecast_places(at.state) if at and at.prompt else []

    def board_after(self, revision: int, scene: int) -> dict[str, Any]:
        """The board as it stands once that scene of this step has been carried out."""
        at = self._at(revision)
        return at.board_after(self.saved_game(at.saved_id), scene)

    # Saved games

    def saved_games(self) -> list[Saved]:
        """The last played first."""
        return self.store.saved_games()

    def face_counts(self) -> dict[str, list[int]]:
        """By colour, of the real throws in all saved games."""
        return self.store.face_counts()

    first_problem = staticmethod(first_problem)
    """What an import asks of each step."""

    # Playing

    def start(
        self,
        game_id: str,
        players: Sequence[str],
        options: Mapping[str, object] | None = None,
        seed: int | None = None,
        colours: Sequence[str] | None = None,
        source: Source = "phone",
        bots: Sequence[str] = (),
        teach: bool = False,
    ) -> View:
        """Put a new game on the table, with Shambler playing `bots`. The old one stays saved."""
        game = find_game(game_id, self.games)
        seed = secrets.randbits(63) if seed is None else seed
        setup = game.setup(players, options, seed, self.shelf.texts(game.files), colours, bots)
        given = Given("start", source, _NO_WORDS)
        state, log = game.start(setup)
        state.taught = [] if teach else None
        at, record = Position.first(game, given, state, log)
        view = at.view()
        with self._saving():
            saved_id = self.store.add(game.id, at.players, [record], 0, at.result, to_table=True)
            at = dataclasses.replace(at, saved_id=saved_id)
            return self._stand(at, replace(view, saved_id=saved_id))

    def play_again(self, revision: int, source: Source = "phone") -> View:
        """Start the game on the table anew, with those who are still there and the same rules."""
        at = self._at(revision)
        seats, options = at.game.again(at.state)
        return self.start(
            at.game.id,
            [seat.name for seat in seats],
            options,
            colours=[seat.colour for seat in seats],
            source=source,
            bots=[seat.name for seat in seats if seat.plays != "person"],
        )

    def answer(
        self,
        revision: int,
        value: Value,
        source: Source = "phone",
        colours: Sequence[Sequence[str]] | None = None,
        real: bool = True,
    ) -> View:
        """Answer the prompt, and return once the table next waits on a person.

        `colours` is the colour of each die thrown, in the same shape as `value`. Dice that are not
        `real`, such as a drawn tray's, are left out of the test for fairness.
        """
        return self._answer(revision, self._at(revision), value, source, colours, real)

    def next(self, revision: int, through: int) -> View:
        """The table has carried out the scenes up to this one. It is saved, but is no step."""
        with self._saving():
            at = self._current(revision)
            at = at.owing(at.owed.after_next(through))
            view = self._view(at)
            self.store.set_ledger(at.saved_id, at.owed.ledger)
            self._position = at
            return self._turn_to(view, revision)

    def set_up_board(self, revision: int) -> View:
        """List all that Shambler knows of the board, for a table that lays it out anew."""
        with self._saving():
            at = self._current(revision)
            if at.prompt is None:
                raise Refused(say("This game is over. Undo, or start another."))
            whole = Checks(tuple(at.game.pieces(at.state)), set_up=True)
            checks = together([at.owed.in_doubt, whole])
            return self._go(at.checking(self.saved_game(at.saved_id), checks))

    def amend(self, revision: int, value: Value, source: Source = "phone") -> View:
        """Take back a misread throw and give the right one, as a single step."""
        at = self._at(revision)
        if at.amend is None:
            raise Refused(
                say("The last step was not a throw. Undo back to the throw, and enter it.")
            )
        before = self._load(at.saved_id, at.step - 1)
        misread = at.recent[-1].throw
        colours = [hand.colours for hand in misread.hands] if misread else None
        return self._answer(revision, before, value, source, colours, at.recent[-1].given.real, at)

    def correct(self, revision: int, board: object, source: Source = "phone") -> View:
        """Set the parts of the board that `board` names."""
        at = self._at(revision)
        state, log = at.game.correct(at.state, board)
        return self._change(revision, at, "correction", source, state, log)

    def change_seat(
        self,
        revision: int,
        name: str,
        plays: Plays | None = None,
        rename: str | None = None,
        source: Source = "phone",
    ) -> View:
        """Hand a seat to a person, a bot or nobody, or give it another name, or both."""
        at = self._at(revision)
        files = self.shelf.texts(at.game.files) if plays == "bot" else None
        changed = changes.change_seat(at.game, at.state, name, plays, rename, files)
        return self._change(revision, at, "seats", source, *changed)

    def join(
        self, revision: int, name: str, plays: Plays = "person", source: Source = "phone"
    ) -> View:
        """Seat a latecomer."""
        at = self._at(revision)
        changed = changes.join(at.game, at.state, name, plays)
        return self._change(revision, at, "seats", source, *changed)

    def change_rules(
        self, revision: int, options: Mapping[str, object], source: Source = "phone"
    ) -> View:
        at = self._at(revision)
        changed = changes.change_rules(at.game, at.state, options)
        return self._change(revision, at, "options", source, *changed)

    def change(
        self,
        revision: int,
        change: Callable[[Game[Any], Any], tuple[State, Log]],
        source: Source = "phone",
    ) -> View:
        """One step of a game's own making. `change` is pure, and its first event names the step."""
        at = self._at(revision)
        return self._change(revision, at, "correction", source, *change(at.game, at.state))

    def end(self, revision: int, source: Source = "phone", ask: bool = False) -> View:
        """End the game on its standings. With `ask`, the table sees them first, and may play on."""
        at = self._at(revision)
        return self._change(revision, at, "end", source, *changes.end_early(at.game, at.state, ask))

    def teach(self, revision: int, on: bool, source: Source = "phone") -> View:
        """Start or stop "Teach us"."""
        at = self._at(revision)
        return self._change(revision, at, "options", source, *changes.teach(at.game, at.state, on))

    def take_down(self, revision: int, source: Source = "phone") -> View:
        """Ask for the part of the board that Shambler does not hold, before it is packed away."""
        at = self._at(revision)
        changed = changes.take_down(at.game, at.state)
        return self._change(revision, at, "correction", source, *changed)

    def undo(self, revision: int) -> View:
        """Takes back the last Next, or the last step, or the answer that has Shambler thinking."""
        with self._saving():
            if self._thinking and revision == self.view.revision:
                at = self._position
                assert at is not None
                return self._go(at.checking(self.saved_game(at.saved_id), self._thinking.if_undone))
            at = self._current(revision)
            if owed := at.owed.before_next():
                return self._go(at.owing(owed))
            step = self.store.saved(at.saved_id).step_beside(at.step, -1)
            if step is None:
                raise Refused(say("There is nothing to undo: this is the start of the game."))
            return self._jump(at, step)

    def redo(self, revision: int) -> View:
        with self._saving():
            at = self._current(revision)
            step = self.store.saved(at.saved_id).step_beside(at.step, 1)
            if step is None:
                raise Refused(
                    say("There is nothing to redo. Only what was just undone can be redone.")
                )
            return self._jump(at, step)

    def go_to(self, revision: int, step: int) -> View:
        """Undo or redo as far as this step of the history."""
        with self._saving():
            return self._jump(self._current(revision), step)

    def resume(self, saved_id: int) -> View:
        with self._saving():
            return self._go(self._load(saved_id))

    def delete(self, saved_id: int) -> View:
        with self._saving():
            self.store.saved(saved_id)
            on_table = saved_id == self.view.saved_id
            self.store.delete(saved_id, from_table=on_table)
            self.set_fault(STORAGE, self.store.notice)  # A step that was refused may fit now.
            self.saves_changed()
            return self._stand(None, View(revision=0)) if on_table else self.view

    def _answer(
        self,
        revision: int,
        at: Position,
        value: Value,
        source: Source,
        colours: Sequence[Sequence[str]] | None,
        real: bool,
        misread: Position | None = None,
    ) -> View:
        if at.prompt is None:
            raise Refused(say("This game is over. Undo, or start another."))
        value = checked(at.prompt, value)
        dice = _dice(at.prompt, value, colours)
        kind: Literal["throw", "answer"] = "throw" if dice else "answer"
        given = Given(kind, source, _NO_WORDS, dice, misread is not None, real)
        state, log = at.game.answer(at.state, value)
        return self._step(revision, at, given, state, [Answered(value), *log], misread)

    def _change(
        self,
        revision: int,
        at: Position,
        kind: Literal["answer", "correction", "seats", "options", "end"],
        source: Source,
        state: State,
        log: Log,
    ) -> View:
        return self._step(revision, at, Given(kind, source, _NO_WORDS), state, log)


def _dice(
    prompt: Prompt, value: Value, colours: Sequence[Sequence[str]] | None
) -> list[tuple[str, int]]:
    """Each real die's colour and face. Unseen dice are taken to be the box's own."""
    if not isinstance(prompt, Roll) or not isinstance(value, list):
        return []
    dice = []
    for side, faces in enumerate(value):
        seen = colours[side] if colours and side < len(colours) else []
        if len(seen) != len(faces):
            seen = [prompt.dice[side].colour] * len(faces)
        dice += list(zip(seen, faces, strict=True))
    return dice
