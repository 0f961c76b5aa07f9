"""What the screen says, beside a fresh question, of the step that led to it."""

from dataclasses import replace

from companion.kit.answers import hand
from companion.kit.prompts import Roll
from companion.play.view import View
from firmware.box.layout import COLUMNS, NOTE_BESIDE_DICE, Line, Sheet, can_picture
from firmware.box.tray import tray_in

MOST_EVENTS = 3
"""A verdict and the last events of a step. The menu has them all."""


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
    question = " ".join(line.text for line in sheet.text)
    news = [words.short for words in last.lines if words.short not in question]
    if last.throw is None or not (last.given.dice or last.throw.verdict.short in news[:1]):
        return _with_phase(sheet, view), news[-MOST_EVENTS:]
    verdict = last.throw.verdict.short
    news = [verdict, *[line for line in news if line != verdict][1 - MOST_EVENTS :]]
    hands = tuple(tuple(each.faces) for each in last.throw.hands)
    if not can_picture(hands) or len(sheet.note) > NOTE_BESIDE_DICE:
        return sheet, [" v ".join(map(hand, hands)), *news]
    said = [*(each.side for each in last.throw.hands), question]
    is_named = any(sheet.title in words for words in said)
    actor = () if is_named else (Line(f"{sheet.title}:", "aside"),)
    return replace(sheet, title="", text=actor + sheet.text, hands=hands), news


def _with_phase(sheet: Sheet, view: View) -> Sheet:
    fits = view.phase and len(f"{sheet.title} {view.phase}") <= COLUMNS
    return replace(sheet, note=view.phase or "") if fits and not sheet.note else sheet
