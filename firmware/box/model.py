"""The box without its hardware: presses and views go in, pages and requests come out.

It keeps no clock and starts no thread. Times are the caller's monotonic seconds.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakSet

from companion.kit.language import language, say
from companion.kit.prompts import Roll
from companion.play.view import View
from firmware.box.joining import Joining
from firmware.box.layout import COLUMNS, NOTE_BESIDE_DICE, Page, Sheet, fitted, paragraphs
from firmware.box.menus.looking import Lookups, fault_report, status
from firmware.box.menus.main import ending, late_die, menu, offer
from firmware.box.menus.new_game import new_game
from firmware.box.names import legible
from firmware.box.news import beats_of, is_at_a_lesson, is_handed_over
from firmware.box.questions.kinds import turn_ender
from firmware.box.questions.roll import Rolling
from firmware.box.questions.steering import Steering
from firmware.box.requests import Answer, Call, Redo, Request, Resume, ShutDown, ThrowAgain, Undo
from firmware.box.screens import Lit, Pile, Reader, Screen
from firmware.box.story import Story, story_for
from firmware.box.tray import LATE_DIE, WAITING, TrayStatus, has_camera, tray_in, tray_question
from firmware.parts import Press

REACTION = 0.4
"""Seconds after somebody else changes the question in which a press that answers or undoes is
still meant for the old one."""
HARD_TO_NOTICE = 3
"""So many times as long, where a phone has led to another question of the same kind."""
DECIDING = Press.OK, Press.BACK, Press.END_TURN
FAULT_PATIENCE = 60.0
"""A fault that is back within so many seconds does not interrupt again."""


class Box:
    def __init__(self, view: View, look: Lookups) -> None:
        self.view = view
        self._look = look
        self._tray = tray_in(view)
        self._language, self._wifi = language(), look.address().wifi
        self._told: tuple[str, ...] = ()
        """What the buttons have just done."""
        self._is_new_turn = False
        self._begin()
        self._over = Pile(Joining(look.address), reworded=self._legible)
        """The menu and messages, which leave a half-made answer as it is."""
        if view.prompt:
            self._over.screens.insert(0, offer(view, look))
        self._from_outside: WeakSet[Screen] = WeakSet()
        self._menu: Screen | None = None
        self._asked: tuple[Request, View, Screen] | None = None
        self._changed_at = -math.inf
        self._steady_at = dict.fromkeys(DECIDING, -math.inf)
        self._faults_told: dict[str, float] = {}
        """Each fault that has been told, and until when that will do."""
        self._fault: Screen | None = None
        self._fault_parts: set[str] = set()
        self._is_off = False
        self._tell_faults(0.0)

    @property
    def pile(self) -> Pile:
        return self._over if self._over.screens else self._answering

    @property
    def screen(self) -> Screen:
        return self.pile.top

    @property
    def is_in_menu(self) -> bool:
        """Somebody is in the menu or in something that it opened, such as a correction."""
        over = self._over.screens
        return over[:1] == [self._menu] or any(screen.is_lasting for screen in over)

    @property
    def is_handing_over(self) -> bool:
        return self.screen is self._story and self._story.is_handing_over

    def page(self) -> Page:
        if self._is_off:
            words = say("Unplug when the Pi's green light stays dark.")
            return fitted(Sheet(say("Shutting down"), "", paragraphs(words)))[0]
        if self.view.thinking:
            text = paragraphs(say("Thinking..."), say("Back takes back the last answer."))
            return fitted(Sheet("Shambler", "", text))[0]
        page = self.pile.page()
        marked = f"!{page.note}"
        room = NOTE_BESIDE_DICE if page.hands else COLUMNS - len(page.title) - 1
        if self.view.faults and not self._over.screens and len(marked) <= room:
            page = replace(page, note=marked)
        return replace(page, legend=self._legend(page))

    def lit(self) -> Lit | None:
        """Nothing until somebody has pressed something at this question."""
        lit = self._answering.lit()
        return None if self._over.screens or lit == Lit() else lit

    def press(self, press: Press, at: float) -> Request | None:
        """Whoever carries out the request tells `done` or `refused` before the next press."""
        is_late = at < self._steady_at.get(press, self._changed_at)
        if self._is_off or self.view.thinking or is_late:
            return None
        screen = self.screen
        if request := self._take(press):
            self._asked = request, self.view, screen
        elif self._tell_faults(at):
            self._unsettle(at)
        return request

    def see(self, view: View, now: float) -> None:
        old, old_tray = self.view, self._tray
        if view.serial <= old.serial:
            return
        self.view, self._tray = view, tray_in(view)
        if view.revision != old.revision:
            self._told, self._is_new_turn = (), is_handed_over(old, view)
            is_kept = view.saved_id == old.saved_id and not self._asked
            lasting = itertools.dropwhile(lambda screen: not screen.is_lasting, self._over.screens)
            self._over.screens = list(lasting) if is_kept else self._shown()
            if not _leaves_prompt_alone(old, view):
                self._begin()
            if not self._over.screens:
                self._unsettle(now, times=HARD_TO_NOTICE if _looks_alike(old, view) else 1)
        elif view.scenes_done != old.scenes_done:
            self._told = ()
            self._begin()
            self._unsettle(now)
        elif isinstance(view.prompt, Roll):
            self._follow_the_tray(old_tray, now)
        if _reason(self._tray) == LATE_DIE != _reason(old_tray) and not self._over.screens:
            assert self._tray
            self._over.take(late_die(view, self._tray))
            self._unsettle(now)
        if self._tell_faults(now):
            self._unsettle(now)

    def keep_up(self, now: float) -> None:
        """With what changes outside the table: the language, and the box's own network."""
        if language() != self._language:
            self._language, self._told = language(), ()
            if self._over.screens[:1] == [self._menu]:
                self._over.screens = self._shown()
            self._begin()
        wifi, self._wifi = self._wifi, self._look.address().wifi
        is_idle = not (self.view.prompt or self._over.screens or self._story.is_touched)
        if self._wifi and not wifi and is_idle:
            self._over.take(Joining(self._look.address))
            self._unsettle(now)

    def done(self, view: View, now: float) -> None:
        assert self._asked
        request, before, asked_on = self._asked
        self.see(view, now)
        self._asked = None
        if isinstance(request, Call):
            self._over.screens = [screen for screen in self._over.screens if screen is not asked_on]
            return
        faults = [screen for screen in self._over.screens if screen is self._fault]
        self._over.screens = self._shown() or faults
        self._is_off = isinstance(request, ShutDown)
        self._told = request.told
        if isinstance(request, Undo) and before.undo and view.step != before.step:
            self._told = (say("Undid: {answer}", answer=before.undo.short),)
        elif isinstance(request, Redo) and before.redo:
            self._told = (say("Redid: {answer}", answer=before.redo.short),)
        elif isinstance(request, Resume) and view.prompt:
            self._over.screens.insert(0, offer(view, self._look))
        if self._told or view.revision == before.revision:
            self._begin()
            self._turn_to_the_tray()

    def refused(self, message: str, view: View, now: float) -> None:
        """What was entered stays as it is, under the message."""
        self.see(view, now)
        self._asked = None
        if self._fault not in self._over.screens or message not in view.faults.values():
            self._over.take(Reader(say("Not done"), paragraphs(message)))
        self._unsettle(now)

    def show(self, screen: Screen, now: float) -> None:
        self._from_outside.add(screen)
        self._over.take(screen.lasting())
        self._unsettle(now)

    def dismiss(self, screen: Screen, now: float) -> None:
        """Those that it opened go with it."""
        if screen in self._over.screens:
            del self._over.screens[self._over.screens.index(screen) :]
            self._unsettle(now)

    def _shown(self) -> list[Screen]:
        """What another part of the box has laid over the game, which no step takes away."""
        over = self._over.screens
        return list(itertools.dropwhile(lambda screen: screen not in self._from_outside, over))

    # The buttons' meaning

    def _take(self, press: Press) -> Request | None:
        if self.screen.takes_every_press:
            return self.pile.take(self.screen.pressed(press))
        match press:
            case Press.MENU if self.screen.has_a_list:
                return self.pile.take(self.screen.held())
            case Press.MENU if not self._shown():
                self._menu = menu(self.view, self._look)
                self._over.screens = [self._menu]
                return None
            case Press.MENU:
                return None
            case Press.STATUS:
                return self._over.take(self._more()) if self._has_more() else None
            case Press.END_TURN:
                return self._turns_end()
            case Press.BACK:
                return self._back()
        return self.pile.press(press)

    def _legend(self, page: Page) -> str:
        if self._shown() or self.screen.takes_every_press:
            return ""
        if page.has_more_about:
            return say("hold OK: menu, Back: read on")
        if page.qr or not self._has_more():
            return say("hold OK: menu")
        if _reason(self._tray) == WAITING:
            return say("your dice count once you press OK")
        if is_at_a_lesson(self.view):
            return say("hold OK: no lessons, Back: status")
        if self.screen.has_a_list:
            return say("◂+▸ end, hold OK more, Back status")
        if self._turns_end():
            return say("◂+▸ end, hold OK menu, Back status")
        return say("hold OK: menu, Back: status")

    def _has_more(self) -> bool:
        """Whether holding Back opens anything."""
        is_playing = bool(self.view.prompt) and not self._over.screens
        return is_playing or self.pile.page().has_more_about

    def _more(self) -> Screen:
        if self.pile.page().has_more_about:
            sheet = self.screen.sheet()
            return Reader(sheet.title, paragraphs(*sheet.about))
        return status(self.view, self._look)

    def _turns_end(self) -> Answer | None:
        """Once all that is owed has been shown. A figure that is being steered stops first."""
        option = turn_ender(self.view.prompt)
        if option is None or self._over.screens or not self._story.is_asking:
            return None
        question = self._story.question
        if isinstance(question, Steering) and (stand := question.stopping_at()):
            return Answer(stand, then_ends_turn=True)
        return Answer(option.id)

    def _back(self) -> Request | None:
        is_rolling = self.screen is self._story and isinstance(self._story.question, Rolling)
        if is_rolling and self._story.is_asking and self._tray and self._tray.kept:
            return ThrowAgain()
        if self.pile.back():
            return None
        if self._story.is_touched:
            shown = self.pile.page()
            self._begin(self._story.page)
            if self.pile.page() != shown:
                return None
        return Undo() if self.view.game else self._over.take(Joining(self._look.address))

    # The question

    def _begin(self, page: int = 0) -> None:
        view = self.view
        if view.prompt:
            story = story_for(view, view.prompt, lambda: self._tray, self._told, self._is_new_turn)
        elif view.result:
            story = Story(view, ending(view, view.result, self._look), beats_of(view, self._told))
        else:
            story = Story(view, new_game(view, self._look), ())
        story.turn_to(page)
        self._story = story
        self._answering = Pile(story, kept=1, reworded=self._legible)

    def _legible(self, sheet: Sheet) -> Sheet:
        return legible(sheet, self.view.players)

    def _follow_the_tray(self, old: TrayStatus | None, now: float) -> None:
        if has_camera(self._tray) != has_camera(old) and not self._story.is_touched:
            self._begin()
        if _asks(self._tray) != _asks(old):
            self._unsettle(now, [Press.OK])
            self._turn_to_the_tray()

    def _turn_to_the_tray(self) -> None:
        """Dice were thrown at a verdict's page, and the tray has a question about them."""
        is_asking = isinstance(self.view.prompt, Roll) and self._tray and tray_question(self._tray)
        if is_asking and not self.view.dice_wait:
            self._story.turn_to(None)

    def _unsettle(self, now: float, presses: Sequence[Press] = DECIDING, times: int = 1) -> None:
        """A press made before now was meant for what has gone. So is a quick one, after a change
        that the buttons did not ask for."""
        self._changed_at = now
        self._steady_at |= dict.fromkeys(presses, now if self._asked else now + times * REACTION)

    def _tell_faults(self, now: float) -> bool:
        """True if the screen has changed. A new fault interrupts, but it waits behind the join
        code, and covers no verdict before the next press."""
        faults, was, over = self.view.faults, self.screen, self._over.screens
        if self._fault in over and not self._fault_parts & faults.keys():
            over.remove(self._fault)
        self._faults_told = {
            text: math.inf if text in faults.values() else min(until, now + FAULT_PATIENCE)
            for text, until in self._faults_told.items()
            if until > now
        }
        new = {part: text for part, text in faults.items() if text not in self._faults_told}
        if new and (over or self._story.is_touched or not self.pile.page().hands):
            self._faults_told |= dict.fromkeys(new.values(), math.inf)
            self._fault, self._fault_parts = fault_report(new), set(new)
            is_joining = bool(over) and isinstance(was, Joining)
            over.insert(len(over) - is_joining, self._fault)
        return self.screen is not was


def _reason(tray: TrayStatus | None) -> str:
    return tray.reason if tray else ""


def _asks(tray: TrayStatus | None) -> tuple[bool, int | None, str]:
    return (tray.usable, tray.guess, tray_question(tray)) if tray else (False, None, "")


def _looks_alike(old: View, new: View) -> bool:
    by_phone = bool(new.recent) and new.recent[-1].given.source == "phone"
    return by_phone and new.saved_id == old.saved_id and type(new.prompt) is type(old.prompt)


def _leaves_prompt_alone(old: View, new: View) -> bool:
    """The same question after a throw is a new one. After a correction it is not."""
    is_next = new.saved_id == old.saved_id and new.step == old.step + 1
    is_same = new.prompt == old.prompt and not (old.scenes or new.scenes)
    return is_next and is_same and new.recent[-1].given.kind == "correction"
