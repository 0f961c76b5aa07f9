"""What comes before a question: the last throw, Shambler's scenes and their orders, or the news.

It shares the question's page where all of it fits. Otherwise it has pages of its own, and OK on the
last page of a scene is the table's Next.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.kit.language import say
from companion.kit.prompts import Choice, Notice, Prompt, Roll
from companion.play.view import View
from firmware.box.layout import (
    BANNER_BESIDE_NOTE,
    BIG_COLUMNS,
    NOTE_BESIDE_DICE,
    Line,
    Listing,
    Sheet,
    blocks,
    height,
    room_in,
    turning,
)
from firmware.box.news import Beat, beats_of, in_words, is_at_a_lesson, is_mid_battle
from firmware.box.questions.kinds import heading_of, screen_for
from firmware.box.questions.roll import Rolling
from firmware.box.requests import Next
from firmware.box.screens import Lit, Outcome, Screen, page_note
from firmware.box.tray import TrayStatus, has_camera, tray_question


class _Leaf(NamedTuple):
    sheet: Sheet
    through: int | None
    """The scene that ends with this page, if one does."""


def story_for(
    view: View,
    prompt: Prompt,
    tray: Callable[[], TrayStatus | None] = lambda: None,
    told: Sequence[str] = (),
    is_new_turn: bool = False,
) -> "Story":
    prompt = in_words(prompt, view)
    heading, beats = heading_of(prompt), beats_of(view, told)
    if isinstance(prompt, Notice) and not view.step and not view.checking and beats:
        first = [] if view.scenes_done else [Beat(heading.text)]
        heading, beats = replace(heading, text=()), [*first, *beats]
    is_under_a_verdict = is_mid_battle(view) and not is_new_turn
    if is_under_a_verdict:
        heading = replace(heading, text=tuple(Line(line.text, "aside") for line in heading.text))
    if isinstance(prompt, Choice) and prompt.walk:
        held = [Line(thing, "aside") for thing in view.belongings[:1]]
        heading = replace(heading, text=(*heading.text, *held))
    question = screen_for(prompt, tray, heading)
    if isinstance(question, Rolling):
        question.is_under_a_verdict = is_under_a_verdict
    return Story(view, question, beats, tray, is_new_turn)


class Story(Screen):
    """Pages to read, and then `question`, to which the presses go from there on."""

    def __init__(
        self,
        view: View,
        question: Screen,
        beats: Sequence[Beat],
        tray: Callable[[], TrayStatus | None] = lambda: None,
        is_new_turn: bool = False,
    ) -> None:
        self.question, self._view, self._tray = question, view, tray
        self._is_new_turn = is_new_turn
        self._banner = view.turn if is_new_turn and len(view.turn) <= BIG_COLUMNS else ""
        self.is_touched = False
        self.page = 0
        self._leaves, self._shared = self._laid_out([p for beat in beats for p in _cut(beat)])

    @property
    def is_asking(self) -> bool:
        return self.page == len(self._leaves)

    @property
    def is_handing_over(self) -> bool:
        """Whether this page calls on the next player."""
        return self._is_new_turn and (self.is_asking or bool(self.sheet().banner))

    # Laying out

    def _laid_out(self, beats: list[Beat]) -> tuple[list[_Leaf], list[Beat]]:
        """The pages of its own, and what is left to share the question's."""
        leaves = []
        while not self._can_share(beats):
            count = 1
            while count < len(beats) and self._can_join(beats[: count + 1]):
                count += 1
            if any(beat.is_needed for beat in beats[:count]):
                leaves.append(self._leaf(beats[:count]))
                beats = beats[count:]
            else:
                beats = beats[1:]
        return [*leaves[:-1], *map(self._under_the_name, leaves[-1:])], beats

    def _under_the_name(self, leaf: _Leaf) -> _Leaf:
        """What is left of one turn does not keep the next player from seeing their name."""
        view = self._view
        sheet = replace(leaf.sheet, title="", note=turning(), banner=self._banner)
        is_plain = not (sheet.hands or view.checklist_heading or is_at_a_lesson(view))
        fits = 0 < len(self._banner) <= BANNER_BESIDE_NOTE and room_in(sheet) >= 0
        return leaf._replace(sheet=sheet) if is_plain and fits else leaf

    def _can_share(self, beats: Sequence[Beat]) -> bool:
        """Check lines stand apart, and so do orders that the tray's dice must wait for."""
        if not beats:
            return True
        view = self._view
        is_owed = any(beat.through is not None for beat in beats)
        is_watched = isinstance(view.prompt, Roll) and has_camera(self._tray())
        if is_owed and (view.checklist_heading or (is_watched and view.dice_wait)):
            return False
        asked = self.question.sheet()
        if self.question.has_a_list and not any(beat.is_needed for beat in beats):
            # Its asides say what the list holds, which matters more than such news.
            asked = replace(asked, text=tuple(Line(line.text) for line in asked.text))
        if self._banner:
            if any(beat.hands for beat in beats):
                return False
            asked = replace(asked, banner=self._banner)
        return room_in(self._above(asked, beats)) >= 0

    def _can_join(self, beats: Sequence[Beat]) -> bool:
        return not beats[-1].starts_page and room_in(self._leaf(beats).sheet) >= 0

    def _leaf(self, beats: Sequence[Beat]) -> _Leaf:
        view = self._view
        through = beats[-1].through
        title = view.checklist_heading or (say("On the board") if view.checklist else say("News"))
        if is_at_a_lesson(view):
            title = say("How it works")
        note = page_note(title, beats[-1].scene, len(view.scenes))
        sheet = self._above(Sheet(title, note), beats)
        return _Leaf(replace(sheet, note=turning()) if sheet.hands else sheet, through)

    def _above(self, sheet: Sheet, beats: Sequence[Beat]) -> Sheet:
        """The first dice take the heading, so what stood there goes in the text."""
        if not beats:
            return sheet
        if sheet.title_asks:
            asked = " ".join([sheet.title, *(line.text for line in sheet.text)])
            sheet = replace(sheet, title=say("On the board"), text=(Line(asked),))
        first, *others = beats
        text = [*first.lines, *(line for beat in others for line in beat.in_words())]
        if not first.hands:
            return replace(sheet, text=(*text, *sheet.text))
        prompt, note = self._view.prompt, sheet.note
        is_named = prompt is None or prompt.actor in (*first.sides, self._view.turn)
        if sheet.text and (note not in ("", turning()) or not is_named):
            text.append(Line(f"{sheet.title} {note.removesuffix(turning())}".strip(), "aside"))
        return replace(
            sheet,
            title="",
            note=note if note == turning() and len(note) <= NOTE_BESIDE_DICE else "",
            text=(*text, *sheet.text),
            hands=first.hands,
            score=first.score,
        )

    # As a screen

    def sheet(self) -> Sheet:
        if not self.is_asking:
            return self._leaves[self.page].sheet
        asked, tray = self.question.sheet(), self._tray()
        is_rolling = isinstance(self.question, Rolling)
        if is_rolling and tray and (tray.kept or tray_question(tray)):
            return asked
        if self.is_touched and not (is_rolling and self._shared and self._shared[0].hands):
            return _with_room_to_choose(asked)
        whole = self._above(replace(asked, banner=self._banner), self._shared)
        return whole if room_in(whole) >= 0 else asked

    def move(self, steps: int) -> None:
        if self.is_asking:
            self.is_touched = True
            self.question.move(steps)
        elif steps < 0:
            self.page = max(0, self.page - 1)
        elif self.page + 1 < len(self._leaves) and self._leaves[self.page].through is None:
            self.page += 1

    def ok(self) -> Outcome:
        if self.is_asking:
            self.is_touched = True
            return self.question.ok()
        if (through := self._leaves[self.page].through) is not None:
            return Next(through)
        self.page += 1
        return None

    def step_back(self) -> bool:
        if self.is_touched:
            return self.question.step_back()
        was, self.page = self.page, max(0, self.page - 1)
        return self.page != was

    @property
    def has_a_list(self) -> bool:
        return self.is_asking and self.question.has_a_list

    def held(self) -> Outcome:
        self.is_touched = True
        return self.question.held()

    def turn_to(self, page: int | None) -> None:
        """None is the question's."""
        self.page = len(self._leaves) if page is None else min(page, len(self._leaves))

    def lit(self, outer: Lit) -> Lit:
        return self.question.lit(outer) if self.is_touched else outer


def _with_room_to_choose(sheet: Sheet) -> Sheet:
    """A question that has been read gives way to the lit row's details, or to the other rows."""
    is_list = isinstance(sheet.control, Listing) and len(sheet.control.rows) > 1
    return replace(sheet, text=()) if is_list and (sheet.about or room_in(sheet) < 1) else sheet


def _cut(beat: Beat) -> list[Beat]:
    """A scene that no page can hold goes paragraph by paragraph, and is done with the last."""
    room = room_in(Sheet("", hands=beat.hands, score=beat.score))
    if height(beat.lines) <= room:
        return [beat]
    pieces = [beat._replace(lines=(), through=None)] if beat.hands else []
    rest = Beat((), scene=beat.scene, is_needed=beat.is_needed)
    pieces += [rest._replace(lines=tuple(block)) for block in blocks(beat.lines)]
    pieces[0] = pieces[0]._replace(starts_page=beat.starts_page)
    return [*pieces[:-1], pieces[-1]._replace(through=beat.through)]
