"""A saved game at one of its steps, and the steps that lead on from there."""

import dataclasses
import itertools
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from companion.kit.events import Log
from companion.kit.game import Game
from companion.kit.language import Text, say, translated
from companion.kit.ledger import Checks, Cleared, Ledger, together
from companion.kit.orders import Order, Recheck, Reopened, carried_out
from companion.kit.prompts import Prompt, Roll
from companion.kit.seats import EVERYONE
from companion.kit.state import State
from companion.kit.words import Words
from companion.play import slips
from companion.play.owed import Owed
from companion.play.saved_game import SavedGame
from companion.play.teaching import with_lessons
from companion.play.telling import entry_of
from companion.play.view import Entry, View
from companion.saves.records import Given, Player, Record, players_of, result_of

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
    owed: Owed
    log: Log
    amend: Roll | None = None
    redo: Words | None = None

    @classmethod
    def first(
        cls, game: Game[Any], given: Given, state: State, log: Log
    ) -> tuple["Position", Record]:
        """A new game, which has no id yet."""
        prompt = game.let_shambler_play(state, game.prompt(state), log)
        log = with_lessons(game, state, prompt, [*log, *_rechecks(game, None, state, log)])
        record = record_of(0, given, state, log)
        owed = Owed.for_step(game, state, log, Ledger())
        recent = [entry_of(game, record)]
        return cls(0, game, players_of(state), state, prompt, recent, owed, log), record

    @classmethod
    def alone(cls, game: Game[Any], record: Record, ledger: Ledger | None = None) -> "Position":
        """A step of a game that is not saved, to see whether it can be shown."""
        state, log = game.load(bytes(record.state)), game.load_events(bytes(record.events))
        owed = Owed.for_step(game, state, log, Ledger(), record.given.dice)
        if ledger and ledger.checks is not None:
            owed = Owed.for_checks(game, state, ledger, {})
        recent = [entry_of(game, record)]
        return cls(0, game, players_of(state), state, game.prompt(state), recent, owed, log)

    @classmethod
    def load(cls, saved: SavedGame, step: int, ledger: Ledger) -> "Position":
        game, state = saved.game, saved.state(step)
        prompt, following = game.prompt(state), saved.following(step)
        *earlier, (record, before) = saved.with_states_before(step - RECENT_STEPS + 1, step)
        asked = game.prompt(before) if before else None
        recent = [
            *(entry_of(game, *each) for each in earlier),
            entry_of(game, record, before, asked),
        ]
        amend = asked if record.given.kind == "throw" and isinstance(asked, Roll) else None
        log = game.load_events(bytes(record.events))
        if ledger.checks is None:
            owed = Owed.for_step(game, state, log, ledger, recent[-1].given.dice, step)
        else:
            effects = slips.effects_of(ledger.checks.deeds, saved, step)
            owed = Owed.for_checks(game, state, ledger, effects)
        redo = entry_of(game, following, state, prompt).given.words if following else None
        about = saved.saved.id, game, players_of(state), state, prompt
        return cls(*about, recent, owed, log, amend, redo)

    @property
    def step(self) -> int:
        return self.recent[-1].step

    @property
    def result(self) -> Text | None:
        return result_of(self.state)

    def owing(self, owed: Owed) -> "Position":
        return dataclasses.replace(self, owed=owed)

    def checking(self, saved: SavedGame, checks: Checks) -> "Position":
        effects = slips.effects_of(checks.deeds, saved, self.step)
        return self.owing(Owed.for_checks(self.game, self.state, Ledger(checks), effects))

    def reached_from(self, left: "Position", saved: SavedGame) -> "Position":
        """This position after an undo, a redo or a jump."""
        if self.step == left.step:
            return self.owing(left.owed)
        first, last = sorted((self.step, left.step))
        gather = slips.after_going_back if self.step < left.step else slips.after_going_forward
        logs = saved.logs(first + 1, last)
        return self.checking(
            saved, gather(self.game, left.owed.in_doubt, left.state, self.state, logs)
        )

    def followed_by(
        self,
        saved: SavedGame,
        given: Given,
        state: State,
        prompt: Prompt | None,
        log: Log,
        heard: Collection[str],
        misread: "Position | None" = None,
    ) -> tuple["Position", Record]:
        """The next step. It takes the place of `misread`, if that is given."""
        game, step = self.game, self.step + 1
        reopened = next((event for event in log if isinstance(event, Reopened)), None)
        log = [*log, *_rechecks(game, self.state, state, log)]
        if reopened:
            log.append(slips.since_the_throw(saved, self.step, reopened, self.state, state))
        checks: Sequence[Checks] = ()
        if misread:
            cleared = slips.cleared_by(misread.log)
            owed = misread.owed.in_doubt
            checks = [slips.after_going_back(game, owed, misread.state, state, [misread.log])]
        else:
            cleared = Cleared(self.owed.in_doubt, game.has_untold_moves(self.state))
            if reopened or (self.owed.has_work and given.kind not in ("answer", "throw")):
                checks = [cleared.checks]
        if cleared != Cleared():
            log.append(cleared)
        if checks:
            ledger = Ledger(together([*checks, slips.instead_of_scenes(game, state, log)]))
            assert ledger.checks is not None
            effects = slips.effects_of(ledger.checks.deeds, saved, self.step, [log])
            owing = Owed.for_checks(game, state, ledger, effects)
        else:
            log = with_lessons(game, state, prompt, log)
            owing = Owed.for_step(game, state, log, Ledger(), given.dice, step, heard)
        record = record_of(step, given, state, log)
        entry = entry_of(game, record, self.state, self.prompt, heard)
        recent = [*self.recent, entry][-RECENT_STEPS:]
        amend = self.prompt if given.kind == "throw" and isinstance(self.prompt, Roll) else None
        about = self.saved_id, game, players_of(state), state, prompt
        return Position(*about, recent, owing, log, amend), record

    def board_after(self, saved: SavedGame, scene: int) -> dict[str, Any]:
        """Check lines and a step's last scene give the board as it is."""
        game, scenes = self.game, self.owed.scenes
        if self.owed.ledger.checks is not None or not self.step or scene >= len(scenes) - 1:
            return game.board(self.state)
        later = {
            id(order)
            for each in scenes[max(0, scene + 1) :]
            for line in each.lines
            for order in line.orders
        }
        orders = (event for event in self.log if isinstance(event, Order))
        so_far = itertools.takewhile(lambda order: id(order) not in later, orders)
        before = game.pieces(saved.state(self.step - 1))
        return game.board_with(self.state, carried_out(before, so_far))

    @property
    def bulletin(self) -> list[str]:
        """What the voice says of this step: its scenes, or else its headline."""
        if self.owed.ledger.checks is None and self.owed.scenes:
            return [line for scene in self.owed.scenes for line in scene.bulletin]
        return self.recent[-1].bulletin

    def view(self) -> View:
        game, state, owed, prompt = self.game, self.state, self.owed, self.prompt
        undo = self.recent[-1].given.words if self.step else None
        if owed.before_next():
            undo = Words(say("Next"), say("The last Next"))
        asked = prompt.actor if prompt and prompt.actor in state.players else state.turn
        return View(
            revision=0,
            game=game.id,
            phase=state.phase,
            prompt=prompt and replace(prompt, checklist=owed.checklist),
            board=game.board(state),
            result=state.result and state.result.in_words(),
            saved_id=self.saved_id,
            title=translated(game.title),
            drawing=game.drawing,
            players=self.players,
            options=state.rules,
            turn=state.turn,
            round=state.round,
            reminder=game.reminder(state),
            step=self.step,
            recent=self.recent,
            last_throw=next((entry.throw for entry in self.recent[::-1] if entry.throw), None),
            amend=self.amend,
            undo=undo,
            redo=self.redo,
            seats=state.seats,
            headline=self.recent[-1].headline,
            checklist=owed.checklist,
            scenes=owed.scenes,
            scenes_done=owed.done,
            checking=owed.ledger.checks is not None,
            checklist_heading=owed.heading,
            dice_wait=owed.holds_up_dice,
            goal=game.goal(state),
            meters=game.meters(state),
            belongings=game.belongings(state, asked) if asked in state.players else [],
            teaching=state.taught is not None,
            side_names={name: translated(name) for name in (EVERYONE, *game.reserved_names)},
            packing=None if state.result else game.packing(state),
            closing=bool(state.closing),
            between_turns=not state.result and game.is_between_turns(state),
        )


def _rechecks(game: Game[Any], before: State | None, after: State, log: Log) -> list[Recheck]:
    places = dict.fromkeys(place for place, _ in game.unordered(before, after, log))
    return [Recheck(tuple(places))] if places else []


def record_of(step: int, given: Given, state: State, log: Log) -> Record:
    events, stored = msgspec.json.encode(log), msgspec.json.encode(state)
    return Record(step, state.round, given, Raw(events), Raw(stored))
