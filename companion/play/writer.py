"""The one writer: it applies, saves and publishes one step at a time."""

import dataclasses
import logging
import threading
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import msgspec
from msgspec.structs import replace

from companion.kit.errors import NotFound, NotSaved, Refused, Stale
from companion.kit.events import Learned, Log
from companion.kit.game import Game
from companion.kit.language import say
from companion.kit.ledger import Checks, Ledger
from companion.kit.prompts import Prompt
from companion.kit.state import State
from companion.play import slips
from companion.play.position import Position
from companion.play.publisher import Publisher
from companion.play.saved_game import SavedGame
from companion.play.view import View
from companion.saves.records import Given
from companion.saves.shelf import Shelf
from companion.saves.store import Store

STORAGE = "storage"
"""The part, in `View.faults`, whose fault is the disk's."""

LINES_NOT_REPEATED = 20

logger = logging.getLogger(__name__)


@dataclasses.dataclass(eq=False)
class _Thought:
    if_undone: Checks


class Writer(Publisher):
    """What `Table` is built on. It holds the position, and the lock on the saved games."""

    def __init__(self, folder: Path, games: Mapping[str, Game[Any]]) -> None:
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
                view, self._position = self._view(at), at
                return view
            except NotFound:
                pass  # It was lost to damage, and the store's notice says so.
            except (Refused, NotSaved) as error:
                self.set_fault(STORAGE, say("The last game did not open. {error}", error=error))
        return View(revision=0)

    def _view(self, at: Position) -> View:
        """A result that has a score gets it beside the best of the other saved games."""
        view, result = at.view(), at.state.result
        if not (view.result and result and (score := at.game.score_in(result.short))):
            return view
        results = self.store.results(at.game.id)
        others = (at.game.score_in(each) for key, each in results.items() if key != at.saved_id)
        best = max((each.points for each in others if each and each.kind == score.kind), default=0)
        told = (
            say("Your score is {score}, the best on this box.", score=score.points)
            if score.points > best
            else say(
                "Your score is {score}. The best on this box is {best}.",
                score=score.points,
                best=best,
            )
        )
        return replace(view, result=replace(view.result, text=f"{view.result.text} {told}"))

    def _tell_notice(self) -> None:
        with self._news:
            if self._notice != self.store.notice:
                self._notice = self.store.notice
                self.set_fault(STORAGE, self._notice)

    def is_healthy(self) -> bool:
        """False if a restart would help: the writer is stuck, and not on a repair."""
        if not self._writer.acquire(timeout=5):
            return self.store.database.is_mending
        self._writer.release()
        return True

    def saved_game(self, saved_id: int) -> SavedGame:
        return SavedGame(self.store, self.games, saved_id)

    def say_again(self) -> View:
        """Word the table anew, after a change of language. The revision stays."""
        with self._saving():
            if (at := self._position) is None or self._thinking:
                return self.view
            self._position = self._load(at.saved_id, at.step, at.owed.ledger)
            return self._turn_to(self._view(self._position), self.view.revision)

    def close(self) -> None:
        with self._writer:
            self.store.close()
            super().close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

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
            view = self._view(after)
            with self._saving():
                if thought is self._thinking:
                    self._thinking = None
                self._current(revision)
                self.store.write(
                    after.saved_id, record, after.result, after.players, after.owed.ledger
                )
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
                ledger = msgspec.json.decode(self.store.ledger(saved_id), type=Ledger | None)
                return self._load(saved_id, saved.step, ledger)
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
        view = self._view(at)
        self.store.stand(at.saved_id, at.step, at.result, at.players, at.owed.ledger)
        return self._stand(at, view)

    def _stand(self, at: Position | None, view: View) -> View:
        """Show what has just been saved."""
        self._position, self._thinking = at, None
        with self._news:
            self._notice = self.store.notice
            return self._turn_to(view, self.view.revision + 1, **{STORAGE: self._notice})
