"""The one writer: it checks, applies, saves and publishes what people give, one at a time."""

import dataclasses
import logging
import secrets
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, Self

from msgspec.structs import replace

from companion.kit import changes
from companion.kit.answers import checked
from companion.kit.corrections import Fix
from companion.kit.errors import NotFound, NotSaved, Refused, Stale
from companion.kit.events import Answered, Learned, Log
from companion.kit.game import Game
from companion.kit.language import say
from companion.kit.ledger import Checks, Ledger, together
from companion.kit.prompts import Item, Prompt, Roll, Value
from companion.kit.seats import Plays
from companion.kit.state import State
from companion.kit.words import Words
from companion.play import slips
from companion.play.position import Position
from companion.play.publisher import Publisher
from companion.play.saved_game import SavedGame
from companion.play.view import View
from companion.registry import GAMES, find_game
from companion.saves.records import Given, Record, Saved, Source
from companion.saves.shelf import Shelf
from companion.saves.store import Standing, Store

__all__ = ["Table"]

STORAGE = "storage"
"""The part, in `View.faults`, whose fault is the disk's."""

LINES_NOT_REPEATED = 20

_NO_WORDS = Words("", "")
"""What was given is put into words when it is shown."""

logger = logging.getLogger(__name__)


@dataclasses.dataclass(eq=False)
class _Thought:
    if_undone: Checks


class Table(Publisher):
    """Opens the saved games in `folder`, with the last one played back on the table.

    Any thread may call any method. Those that change the table return its new view, or raise
    Refused (Stale, for an old revision) or NotSaved and change nothing.
    """

    def __init__(self, folder: Path, games: Mapping[str, Game[Any]] = GAMES) -> None:
        super().__init__()
        self.folder, self.games = folder, games
        self.on_restore: list[Callable[[], None]] = []
        """Each is called when a restored box has replaced the files in `folder`."""
        self.shelf = Shelf(folder / "files", (f for game in games.values() for f in game.files))
        self.store = Store(folder, games)
        self._writer = threading.Lock()
        self._thinking: _Thought | None = None
        self._heard: deque[str] = deque(maxlen=LINES_NOT_REPEATED)
        self._position: Position | None = None
        self._notice: str | None = None
        self.store.database.on_news = self._tell_notice
        self._tell_notice()
        view = self._reopened()
        self._turn_to(view, self.store.box()[0])

    def _reopened(self) -> View:
        """Whatever is wrong with the last game, the box starts."""
        if (saved_id := self.store.box()[1]) is not None:
            try:
                at = self._load(saved_id)
                view, self._position = at.view(), at
                return view
            except NotFound:
                pass  # It was lost to damage, and the store's notice says so.
            except (Refused, NotSaved) as error:
                self.set_fault(STORAGE, say("The last game did not open. {error}", error=error))
        return View(revision=0)

    def _tell_notice(self) -> None:
        with self._news:
            if self._notice != self.store.notice:
                self._notice = self.store.notice
                self.set_fault(STORAGE, self._notice)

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

    def is_healthy(self) -> bool:
        """False if a restart would help: the writer is stuck, and not on a repair."""
        if not self._writer.acquire(timeout=5):
            return self.store.database.is_mending
        self._writer.release()
        return True

    # Saved games

    def saved_games(self) -> list[Saved]:
        """The last played first."""
        return self.store.saved_games()

    def saved_game(self, saved_id: int) -> SavedGame:
        return SavedGame(self.store, self.games, saved_id)

    def face_counts(self) -> dict[str, list[int]]:
        """By colour, of the real throws in all saved games."""
        return self.store.face_counts()

    def add_saved(self, game_id: str, records: Iterable[Record], standing: Standing) -> int:
        """Add a game that was played elsewhere, and return its id. The table stays."""
        return self.store.add_game(game_id, records, standing)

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
            view = at.view()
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
        return self._change(revision, at, "answer", source, *change(at.game, at.state))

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

    def say_again(self) -> View:
        """Word the table anew, after a change of language. The revision stays."""
        with self._saving():
            if (at := self._position) is None or self._thinking:
                return self.view
            self._position = self._load(at.saved_id, at.step, at.owed.ledger)
            return self._turn_to(self._position.view(), self.view.revision)

    def close(self) -> None:
        with self._writer:
            self.store.close()
            super().close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # The loop

    def _at(self, revision: int) -> Position:
        with self._writer:
            return self._current(revision)

    def _current(self, revision: int) -> Position:
        """Call with the writer's lock."""
        view = self.view
        if revision != view.revision:
            if view.undo is None:
                raise Stale(say("The table has moved on. Look at it again before you answer."))
            raise Stale(
                say(
                    "The table has moved on. The last step was: {step}. "
                    "Look at it again before you answer.",
                    step=view.undo.full,
                )
            )
        if self._thinking:
            raise Stale(say("Somebody has answered, and Shambler is thinking. Wait for its move."))
        if self._position is None:
            raise Refused(say("No game is on the table. Start one, or resume a saved one."))
        return self._position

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

    def _step(
        self,
        revision: int,
        at: Position,
        given: Given,
        state: State,
        log: Log,
        misread: Position | None = None,
    ) -> View:
        """Let Shambler make its moves, outside the lock, then save all as the step after `at`."""
        prompt = at.game.prompt(state)
        with self._thinking_over(revision, misread or at, state, prompt, log) as thought:
            prompt = at.game.let_shambler_play(state, prompt, log)
            saved, heard = self.saved_game(at.saved_id), [*self._heard]
            after, record = at.followed_by(saved, given, state, prompt, log, heard, misread)
            view = after.view()
            with self._saving():
                if thought is self._thinking:
                    self._thinking = None
                self._current(revision)
                self.store.write(after.saved_id, record, after.result, after.players)
                self._stand(after, view)
                self._heard += after.bulletin
                self._remember(after, log)
                return self.view

    def _remember(self, at: Position, log: Log) -> None:
        """Keep what the game has learned in the owner's files. The step stands if that fails."""
        try:
            for event in log:
                if isinstance(event, Learned):
                    files = self.shelf.texts(at.game.files)
                    for name, text in at.game.learned(at.state, event, files).items():
                        self.shelf.write(name, text.encode())
        except (Refused, NotSaved) as error:
            self.set_fault(
                STORAGE, say("That is not remembered for later games. {error}", error=error)
            )

    @contextmanager
    def _thinking_over(
        self, revision: int, at: Position, state: State, prompt: Prompt | None, log: Log
    ) -> Iterator[_Thought | None]:
        if prompt is None or not prompt.for_shambler:
            yield None
            return
        thought = _Thought(
            slips.after_going_back(at.game, at.owed.in_doubt, state, at.state, [log])
        )
        with self._writer:
            self._current(revision)
            self._thinking = thought
            self._publish(thinking=True)
        try:
            yield thought
        finally:
            with self._writer:
                if self._thinking is thought:
                    self._thinking = None
                if self.view.thinking and not self._thinking:
                    self._publish(thinking=False)

    @contextmanager
    def _saving(self) -> Iterator[None]:
        with self._writer:
            try:
                yield
            except NotSaved as error:
                self.set_fault(STORAGE, str(error))
                raise

    def _load(
        self, saved_id: int, step: int | None = None, ledger: Ledger | None = None
    ) -> Position:
        """With no step, at the one where it stands."""
        read = self.saved_game(saved_id)
        saved = read.saved
        if step is None:
            try:
                return self._load(saved_id, saved.step, Ledger())
            except NotFound:  # That step has just proved to be lost, so it stands at another.
                return self._load(saved_id, self.store.saved(saved_id).step)
        if not 0 <= step <= saved.last_step:
            raise Refused(f"This game has no step {step}. Give one from 0 to {saved.last_step}.")
        try:
            at = Position.load(read, step, ledger or Ledger())
            at.view()
        except (Refused, NotSaved):
            raise
        except Exception as error:  # An import has only tried some of its steps.
            logger.exception("Step %d of saved game %d cannot be shown", step, saved_id)
            raise Refused(
                say(
                    "Step {step} of that game makes no sense ({error}). Go to another.",
                    step=step,
                    error=error,
                )
            ) from error
        return at

    def _jump(self, at: Position, step: int) -> View:
        return self._go(
            self._load(at.saved_id, step).reached_from(at, self.saved_game(at.saved_id))
        )

    def _go(self, at: Position) -> View:
        view = at.view()
        self.store.stand(at.saved_id, at.step, at.result, at.players)
        return self._stand(at, view)

    def _stand(self, at: Position | None, view: View) -> View:
        """Show what has just been saved."""
        self._position, self._thinking = at, None
        with self._news:
            self._notice = self.store.notice
            return self._turn_to(view, self.view.revision + 1, **{STORAGE: self._notice})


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
