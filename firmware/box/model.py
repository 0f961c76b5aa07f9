"""The box without its hardware: presses and views go in, pages and requests come out.

It keeps no clock and starts no thread. Times are the caller's monotonic seconds.
"""

import itertools
import math
from collections.abc import Sequence

from companion.kit.prompts import Roll
from companion.play.view import View
from firmware.box.joining import Joining
from firmware.box.layout import Page, Sheet, fitted, paragraphs
from firmware.box.menus.main import Lookups, ending, fault_report, menu, offer
from firmware.box.names import legible
from firmware.box.news import with_news
from firmware.box.questions.kinds import screen_for
from firmware.box.questions.roll import Rolling
from firmware.box.requests import Call, Redo, Request, ShutDown, ThrowAgain, Undo
from firmware.box.screens import Leave, Outcome, Reader, Screen
from firmware.box.tray import TrayStatus, tray_in
from firmware.parts import Press

REACTION = 0.4
"""Seconds after somebody else changes the question in which OK and back still mean the old one."""
FAULT_PATIENCE = 60.0
"""A fault that is back within so many seconds does not interrupt again."""

MENU_HINT = "Hold OK: menu"

_THINKING = Sheet("Shambler", "", paragraphs("Thinking...", "Back takes back the last answer."))
_GOODBYE = Sheet("Shutting down", "", paragraphs("Unplug when the Pi's green light stays dark."))


class Box:
    def __init__(self, view: View, look: Lookups) -> None:
        self.view = view
        self._look = look
        self._tray = tray_in(view)
        self._answering = [self._fresh()]
        """The screen for the prompt, then those that it opened."""
        self._over: list[Screen] = [offer(view, look)] if view.prompt else []
        """The menu and messages, which leave a half-made answer as it is."""
        self._over.append(Joining(look.address))
        self._menu: Screen | None = None
        self._asked: tuple[Request, View] | None = None
        self._asked_on: Screen | None = None
        self._taken_back = ""
        self._changed_at = -math.inf
        self._steady_at = {Press.OK: -math.inf, Press.BACK: -math.inf}
        self._told: dict[str, float] = {}
        """Each fault that has been told, and until when that will do."""
        self._fault: Screen | None = None
        self._fault_parts: set[str] = set()
        self._is_off = False
        self._tell_faults(0.0)

    @property
    def screen(self) -> Screen:
        return (self._over or self._answering)[-1]

    @property
    def is_in_menu(self) -> bool:
        """Somebody is in the menu or in something that it opened, such as a correction."""
        return self._over[:1] == [self._menu] or any(screen.is_lasting for screen in self._over)

    def pages(self) -> list[Page]:
        if self._is_off or self.view.thinking:
            return fitted(_GOODBYE if self._is_off else _THINKING)
        sheet = self.screen.sheet()
        news: list[str] = []
        if not (self._over or len(self._answering) > 1 or self._is_half_made()):
            sheet, news = with_news(sheet, self.view, self._taken_back)
            news += self._untold_faults().values()
        hint = "" if self._over or isinstance(self.screen, Reader) else MENU_HINT
        return fitted(*legible(sheet, news, self.view.players), hint)

    def press(self, press: Press, at: float) -> Request | None:
        """Whoever carries out the request tells `done` or `refused` before the next press."""
        is_late = at < self._steady_at.get(press, self._changed_at)
        if self._is_off or self.view.thinking or is_late:
            return None
        outcome = self._outcome(press)
        stack = self._over or self._answering
        match outcome:
            case Screen():
                stack.append(outcome)
            case Leave.CLOSE:
                stack.pop()
            case Leave.CLOSE_ALL:
                self._over = []
            case Request():
                self._asked, self._asked_on = (outcome, self.view), self.screen
                return outcome
        return None

    def see(self, view: View, now: float) -> None:
        old = self.view
        if view.serial <= old.serial:
            return
        old_tray, self.view, self._tray = self._tray, view, tray_in(view)
        if view.revision != old.revision:
            self._taken_back = ""
            is_kept = view.saved_id == old.saved_id and not self._asked
            lasting = itertools.dropwhile(lambda screen: not screen.is_lasting, self._over)
            self._over = list(lasting) if is_kept else []
            if not _leaves_prompt_alone(old, view):
                self._answering = [self._fresh()]
            if not self._over:
                self._unsettle(now)
        elif isinstance(view.prompt, Roll) and _asks(self._tray) != _asks(old_tray):
            self._unsettle(now, [Press.OK])
            self._turn_to_the_tray()
        if self._tell_faults(now):
            self._unsettle(now)

    def done(self, view: View, now: float) -> None:
        assert self._asked
        request, before = self._asked
        self.see(view, now)
        self._asked = None
        if isinstance(request, Call):
            self._over = [screen for screen in self._over if screen is not self._asked_on]
            return
        self._over = [screen for screen in self._over if screen is self._fault]
        if view.revision == before.revision:
            self._answering = [self._fresh()]
            self._turn_to_the_tray()
        self._is_off = isinstance(request, ShutDown)
        if isinstance(request, Undo) and before.undo:
            self._taken_back = f"Undid {before.undo.short}"
        elif isinstance(request, Redo) and before.redo:
            self._taken_back = f"Redid {before.redo.short}"

    def refused(self, message: str, view: View, now: float) -> None:
        """What was entered stays as it is, under the message."""
        self.see(view, now)
        self._asked = None
        if self._fault not in self._over or message not in view.faults.values():
            self._over.append(Reader("Not done", paragraphs(message)))
        self._unsettle(now)

    def show(self, screen: Screen, now: float) -> None:
        self._over.append(screen.lasting())
        self._unsettle(now)

    def dismiss(self, screen: Screen, now: float) -> None:
        """Those that it opened go with it."""
        if screen in self._over:
            del self._over[self._over.index(screen) :]
            self._unsettle(now)

    def _outcome(self, press: Press) -> Outcome:
        if self.screen.takes_every_press:
            return self.screen.pressed(press)
        match press:
            case Press.PREVIOUS | Press.NEXT:
                self.screen.move(1 if press is Press.NEXT else -1)
            case Press.OK:
                return self.screen.ok()
            case Press.MENU:
                self._menu = menu(self.view, self._look)
                self._over = [self._menu]
            case Press.BACK:
                return self._back()
        return None

    def _back(self) -> Outcome:
        if self.screen.step_back():
            return None
        if isinstance(self.screen, Rolling) and self._tray and self._tray.kept:
            return ThrowAgain()
        if self._over or len(self._answering) > 1:
            return Leave.CLOSE
        if self._is_half_made():
            self._answering = [self._fresh()]
            return None
        return Undo() if self.view.game else Joining(self._look.address)

    def _turn_to_the_tray(self) -> None:
        """Dice were thrown before the roll's checklist was put away. Back returns to it."""
        screen = self._answering[-1]
        is_asking = isinstance(self.view.prompt, Roll) and self._tray and self._tray.text
        if is_asking and isinstance(screen, Reader) and isinstance(roll := screen.skip(), Screen):
            self._answering.append(roll)

    def _fresh(self) -> Screen:
        view = self.view
        if view.prompt:
            return screen_for(
                view.prompt, lambda: self._tray, view.checklist if view.put_back else None
            )
        if view.result:
            return ending(view, view.result, self._look)
        return self._look.new_game(view)

    def _is_half_made(self) -> bool:
        return self._answering[0].sheet() != self._fresh().sheet()

    def _unsettle(self, now: float, presses: Sequence[Press] = (Press.OK, Press.BACK)) -> None:
        """A press made before now was meant for what has gone. So is a quick one, after a change
        that the buttons did not ask for."""
        self._changed_at = now
        self._steady_at |= dict.fromkeys(presses, now if self._asked else now + REACTION)

    def _untold_faults(self) -> dict[str, str]:
        return {part: text for part, text in self.view.faults.items() if text not in self._told}

    def _tell_faults(self, now: float) -> bool:
        """True if the screen has changed. A new fault interrupts, but it waits behind the join
        code, and beside a verdict it is only news."""
        faults, was = self.view.faults, self.screen
        if self._fault and not self._fault_parts & faults.keys():
            self._over = [screen for screen in self._over if screen is not self._fault]
        self._told = {
            text: math.inf if text in faults.values() else min(until, now + FAULT_PATIENCE)
            for text, until in self._told.items()
            if until > now
        }
        has_verdict = self.view.recent and self.view.recent[-1].given.dice and not self._over
        if (new := self._untold_faults()) and not has_verdict:
            self._told |= dict.fromkeys(new.values(), math.inf)
            self._fault, self._fault_parts = fault_report(new), set(new)
            is_joining = bool(self._over) and isinstance(was, Joining)
            self._over.insert(len(self._over) - is_joining, self._fault)
        return self.screen is not was


def _asks(tray: TrayStatus | None) -> tuple[bool, int | None, str]:
    return (tray.usable, tray.guess, tray.text) if tray else (False, None, "")


def _leaves_prompt_alone(old: View, new: View) -> bool:
    """The same question after a throw is a new one. After a correction it is not."""
    is_next = new.saved_id == old.saved_id and new.step == old.step + 1
    is_same = new.prompt == old.prompt and not old.put_back
    return is_next and is_same and new.recent[-1].given.kind == "correction"
