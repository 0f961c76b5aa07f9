"""The guided check on the OLED."""

import contextlib
from collections.abc import Callable

from companion.kit.errors import Refused
from companion.kit.language import say
from firmware.box.joining import Address, Joining
from firmware.box.layout import COLUMNS, Sheet, paragraphs
from firmware.box.screens import Leave, Outcome, Reader, Screen
from firmware.doctor.guided import GuidedCheck
from firmware.owner.approval import Glass
from firmware.owner.screens import InTurn
from firmware.parts import Press


class GuidedScreen(Screen):
    """OK is the step's yes and Back its no. Holding OK stops the check."""

    takes_every_press = True

    def __init__(self, check: GuidedCheck) -> None:
        self._check = check
        self._serial = check.serial
        """That of the step on the glass."""
        self._ending: Reader | None = None

    def sheet(self) -> Sheet:
        check = self._check
        self._serial, stage, step = check.serial, check.stage, check.step()
        if stage == "end":
            to_mend = [finding.text for finding in check.findings()]
            self._ending = self._ending or Reader(step.title, paragraphs(*to_mend, step.text))
            return self._ending.sheet()
        self._ending = None
        yes = step.yes and say("OK: {answer}", answer=step.yes)
        no = say("Back: {answer}", answer=step.no) if step.no and stage != "buttons" else ""
        keys = [f"{yes}  {no}".strip()] if len(yes + no) + 2 <= COLUMNS else [yes, no]
        text = paragraphs(step.text, *keys)
        return Sheet(step.title, "", text, about=step.advice, frame=stage == "picture")

    def pressed(self, press: Press) -> Outcome:
        if self._check.stage == "buttons":
            self._check.hear(press)
        elif press is Press.MENU:
            self._check.stop()
        elif press is Press.OK:
            return self.ok()
        elif self._ending:
            self.move(1 if press is Press.NEXT else -1)
        elif press is Press.BACK:
            self._answer(False)
        return None

    def move(self, steps: int) -> None:
        if self._ending:
            self._ending.move(steps)

    def ok(self) -> Outcome:
        if self._ending is None or self._ending.ok() is Leave.CLOSE:
            self._answer(True)
        return None

    def _answer(self, is_yes: bool) -> None:
        with contextlib.suppress(Refused):
            self._check.answer(is_yes, self._serial)


class Presenter:
    """Keeps the check on the glass for as long as it runs."""

    def __init__(self, glass: Glass, address: Callable[[], Address]) -> None:
        self._glass, self._address = glass, address
        self._shown: Screen | None = None
        self._part = "none"

    def follow(self, check: GuidedCheck) -> None:
        """The offer waits behind the join code, as the buttons may be what is wrong."""
        part = check.stage if check.stage in ("none", "offer") else "running"
        was, self._part = self._part, part
        if part == was:
            self._glass.redraw()
            return
        if self._shown:
            self._glass.dismiss(self._shown)
        if part != "none":
            screen = GuidedScreen(check)
            self._shown = InTurn(Joining(self._address), screen) if part == "offer" else screen
            self._glass.show(self._shown)
