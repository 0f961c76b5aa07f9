"""An evening of slips: it drives a real `Table` at random, with the model's people at it."""

import json
import random
from collections import deque
from contextlib import suppress
from unittest.mock import patch

import msgspec

from companion.kit.answers import checked
from companion.kit.errors import Refused, Stale
from companion.play.table import Table
from companion.registry import GAMES
from companion.saves.export import export_game, import_game
from tests.companion.saves.round_trip import started
from tests.every_game import mild_answer, random_options
from tests.table_model.people import People
from tests.table_model.table import Drift

SLIPS = {
    "undo": 8,
    "redo": 4,
    "jump": 3,
    "mend_a_throw": 5,
    "correct": 2,
    "change_a_seat": 1.5,
    "change_a_rule": 0.5,
    "answer_too_soon": 4,
    "next_too_soon": 3,
    "undo_while_it_thinks": 2,
    "restart": 1,
    "export_and_import": 0.3,
    "pack_away": 0.7,
    "call_it_a_night": 0.3,
    "take_down": 0.3,
    "teach": 0.3,
}
"""How many times each is tried in a hundred. The rest are answers in good time."""
LONGEST_JUMP = 12


def as_json(value):
    return json.loads(msgspec.json.encode(value))


class Evening:
    def __init__(self, folder, game_id, options, seed, slips=SLIPS):
        self.folder, self.game, self.slips = folder, GAMES[game_id], slips
        self.rng, self.story = random.Random(seed), deque(maxlen=14)
        self.tries = self.moves = self.judged = 0
        """A move is a try that changed something at the table."""
        self._open()
        if seed % 4 > 1:
            for file in self.game.files:
                self.table.shelf.write(file.name, file.example().encode())
        self.people = People(as_json(started(self.table, game_id, options, seed)))
        self.people.note_step(0, self._events())

    def play(self, tries):
        """Raises Drift, with the last things that happened."""
        names, weights = [*self.slips, "answer"], [*self.slips.values()]
        weights.append(100 - sum(weights))
        try:
            for _ in range(tries):
                (name,) = self.rng.choices(names, weights)
                name = "undo" if self.view.result else name
                self.story.append(f"{self.view.step}: {name}")
                if name != "answer":
                    self._do_some()
                before, self.tries = self.view, self.tries + 1
                with suppress(Refused):
                    getattr(self, name)()
                self.moves += self.view is not before
        except Drift as drift:
            asked = self.view.prompt and self.view.prompt.text
            story = " | ".join(self.story)
            raise Drift(f"At step {self.view.step}, {drift}. Asked: {asked}\n{story}") from None
        except Exception as error:
            error.add_note(" | ".join(self.story))
            raise
        finally:
            self.table.close()

    @property
    def view(self):
        return self.table.view

    def _open(self):
        self.table = Table(self.folder)
        self.table.store.database.connection.execute("PRAGMA synchronous = OFF")

    def _events(self):
        (record,) = self.table.store.records(self.view.saved_id, self.view.step, self.view.step)
        return json.loads(bytes(record.events))

    def _stepped(self, by_hand=True, is_a_correction=False):
        events = self._events()
        self.people.see(as_json(self.view))
        self.people.note_step(self.view.step, events)
        if by_hand:
            self.people.make_reported_moves(events, is_a_correction)

    # Carrying out what is owed

    def _next(self, through):
        self.story.append(f"next {through}")
        self.people.press_next(through)
        self.people.see(as_json(self.table.next(self.view.revision, through)), is_news=False)

    def _screen(self):
        """The last scene on it. Screens differ in how many they hold."""
        return min(
            self.view.scenes_done + self.rng.choice([0, 0, 1, 3, 9]), len(self.view.scenes) - 1
        )

    def _do_all(self):
        """The last screen may share the question, and then needs no Next."""
        while self.view.scenes_done < len(self.view.scenes):
            through = self._screen()
            self.people.obey(self.people.lines_left(through))
            if through == len(self.view.scenes) - 1 and self.rng.random() < 0.7:
                break
            self._next(through)
        self.people.judge()
        self.judged += 1

    def _do_some(self):
        """None of it, a few screens, or a part of one."""
        while self.view.scenes_done < len(self.view.scenes) and self.rng.random() < 0.6:
            through = self._screen()
            lines = self.people.lines_left(through)
            if self.rng.random() < 0.4:
                self.people.obey(lines[: self.rng.randint(0, len(lines))])
                break
            self.people.obey(lines)
            self._next(through)

    # Answering

    def _choose(self):
        prompt = self.view.prompt
        value = getattr(prompt, "default", None)
        if value is None or self.rng.random() < 0.5:
            value = mild_answer(prompt, self.rng)
        if truth := self.people.true_answer(self.rng):
            try:
                value = checked(prompt, truth)
            except Refused as refusal:
                raise Drift(f"the true answer, {truth}, is refused: {refusal}") from None
        self.story.append(f"{prompt.short or prompt.text} -> {value}"[:90])
        self.people.name_places(as_json(value))
        return value

    def answer(self):
        self._do_all()
        if self.people.game.people_move_untold and self.rng.random() < 0.3:
            self.people.table.move_by_hand(self.view.step)
        self.table.answer(self.view.revision, self._choose())
        self._stepped()

    def answer_too_soon(self):
        """They have not done what was owed, nor perhaps their own move, and then go back."""
        step, by_hand = self.view.step, True
        if self.view.checklist and self.rng.random() < 0.3:
            self._next(self._screen())
        try:
            for _ in range(self.rng.choice([1, 1, 2, 3])):
                if self.view.prompt:
                    self.table.answer(self.view.revision, self._choose())
                    by_hand = by_hand and self.rng.random() < 0.5
                    self._stepped(by_hand)
        finally:
            if self.view.step == step:
                self.undo()
            elif self.rng.random() < 0.3:
                self._go_to(step)
            while self.view.step > step:
                self.undo()

    def next_too_soon(self):
        if self.view.checklist:
            self._next(self._screen())
            self.undo() if self.rng.random() < 0.7 or not self.view.step else self._go_to(
                self.view.step - 1
            )

    def undo_while_it_thinks(self):
        """The undo comes from inside Shambler's move, as another phone's would."""
        think = self.game.let_shambler_play
        undone = []

        def think_and_be_undone(state, prompt, log):
            if self.view.thinking:
                undone.append(as_json(log))
                self.table.undo(self.view.revision)
            return think(state, prompt, log)

        self._do_all()
        with patch.object(self.game, "let_shambler_play", think_and_be_undone), suppress(Stale):
            self.table.answer(self.view.revision, self._choose())
        if undone:
            self.people.make_reported_moves(undone[0])
            self.people.see(as_json(self.view))
        else:
            self._stepped()

    # Slips

    def undo(self):
        step = self.view.step
        view = as_json(self.table.undo(self.view.revision))
        self.story.append(f"undone to {view['step']}")
        self.people.see_again(view) if view["step"] == step else self.people.see(view)

    def redo(self):
        self.people.see(as_json(self.table.redo(self.view.revision)))

    def jump(self):
        last, step = self.table.store.saved(self.view.saved_id).last_step, self.view.step
        to = self.rng.randint(max(0, step - LONGEST_JUMP), min(last, step + LONGEST_JUMP))
        if to != step:
            self._go_to(to)

    def _go_to(self, step):
        self.story.append(f"go to {step}")
        self.people.see(as_json(self.table.go_to(self.view.revision, step)))

    def mend_a_throw(self):
        roll = self.view.amend
        if roll and isinstance(value := mild_answer(roll, self.rng), list):
            self.story.append(f"to {value}")
            self.table.amend(self.view.revision, value)
            self._stepped(by_hand=False)

    def correct(self):
        if fixes := self.table.fixes():
            fix = self.rng.choice(fixes)
            values = [c.value for c in fix.choices] or range(fix.min, min(fix.max, fix.min + 8) + 1)
            board = fix.patch(self.rng.choice(values))
            self.story.append(str(board))
            before = self.people.game
            self.table.correct(self.view.revision, board)
            self._stepped(is_a_correction=True)
            self.people.have_corrected(before, as_json(board), self._events())

    def change_a_seat(self):
        seat, plays = self.rng.choice(self.view.seats), self.rng.choice(self.game.seat_kinds)
        self.story.append(f"{seat.name} to {plays}")
        if self.rng.random() < 0.15:
            self.table.join(self.view.revision, f"Guest {self.moves}")
        else:
            self.table.change_seat(self.view.revision, seat.name, plays)
        self._stepped()

    def change_a_rule(self):
        if options := random_options(self.game, self.rng):
            rule = dict([self.rng.choice([*options.items()])])
            self.story.append(str(rule))
            self.table.change_rules(self.view.revision, rule)
            self._stepped()

    def call_it_a_night(self):
        self.table.end(self.view.revision, ask=True)
        self._stepped()

    def take_down(self):
        self.table.take_down(self.view.revision)
        self._stepped()

    def teach(self):
        self.table.teach(self.view.revision, not self.view.teaching)
        self._stepped()

    def restart(self):
        self.table.close()
        self._open()
        self.people.see(as_json(self.view), is_news=False)

    def export_and_import(self):
        """The import draws a seed of its own, which would make the evening differ each time."""
        exported = export_game(self.table, self.view.saved_id)
        seed = self.rng.getrandbits(63)
        with patch("companion.saves.export.new_seed", lambda: seed):
            try:
                saved_id = import_game(self.table, exported)
            except Refused as refusal:
                raise Drift(f"its export is refused: {refusal}") from None
        self.people.see(as_json(self.table.resume(saved_id)), is_news=False)

    def pack_away(self):
        self.table.set_up_board(self.view.revision)
        self.people.table.pack_away()
        self.people.see(as_json(self.view))
