"""What the screen says, beside a fresh question, of the step that led to it."""

from dataclasses import replace

from companion.kit.answers import hand
from companion.kit.prompts import Roll
from companion.play.view import View
from firmware.box.layout import COLUMNS, NOTE_BESIDE_DICE, Line, Sheet, can_picture
from firmware.box.tray import tray_in


def with_news(sheet: Sheet, view: View, taken_back: str) -> tuple[Sheet, list[str]]:
    """The sheet with the last throw in its heading, and the lines to tell above the question."""
    if view.faults:
        sheet = replace(sheet, note=f"!{sheet.note}")
    tray = tray_in(view) if isinstance(view.prompt, Roll) else None
    if tray and (tray.kept or tray.state == "moving"):
        return sheet, []
    if taken_back or not view.recent:
        return _with_phase(sheet, view), [taken_back] if taken_back else []
    last = view.recent[-1]
    news = [words.short for words in view.headline]
    if last.throw is None or not (last.given.dice or last.throw.verdict in view.headline[:1]):
        return _with_phase(sheet, view), news
    hands = tuple(tuple(each.faces) for each in last.throw.hands)
    note = sheet.note.partition(" ")[0]  # Beside the dice there is room for a page's number only.
    if not can_picture(hands) or len(note) > NOTE_BESIDE_DICE:
        return sheet, [" v ".join(map(hand, hands)), *news]
    threw = [each.side for each in last.throw.hands]
    is_another = view.prompt and view.prompt.actor == sheet.title and sheet.title not in threw
    actor = (Line(f"{sheet.title}:", "aside"),) if is_another else ()
    return replace(sheet, title="", note=note, text=actor + sheet.text, hands=hands), news


def _with_phase(sheet: Sheet, view: View) -> Sheet:
    fits = view.phase and len(f"{sheet.title} {view.phase}") <= COLUMNS
    return replace(sheet, note=view.phase or "") if fits and not sheet.note else sheet


def is_handed_over(before: View, view: View) -> bool:
    """Whether play has just gone on to a person's turn."""
    is_next = view.saved_id == before.saved_id and view.step > before.step
    is_person = any(seat.name == view.turn and seat.plays == "person" for seat in view.seats)
    return is_next and is_person and (view.turn, view.round) != (before.turn, before.round)
