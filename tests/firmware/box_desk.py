"""The box's screens on a real table, with no threads, pins or pixels."""

import re

from companion.kit.errors import NotSaved, Refused
from firmware.box.joining import Address
from firmware.box.layout import BIG_COLUMNS, BIG_LINES, COLUMNS, LINES, Big, Line, can_picture
from firmware.box.loop import carry_out, lookups
from firmware.box.model import Box
from firmware.box.presses import route
from firmware.parts import Press

PREVIOUS, NEXT, OK, BACK, MENU = Press.PREVIOUS, Press.NEXT, Press.OK, Press.BACK, Press.MENU
ADDRESS = Address("KXTR", "http://192.168.1.23:8080")


class Desk:
    """A second passes between presses. Every page that it could show is checked to fit."""

    def __init__(self, table, camera=None, address=ADDRESS):
        self.table, self.camera, self.address = table, camera, address
        self.box = Box(table.view, lookups(table, lambda: self.address))
        self.now = 0.0
        self.asked = []

    def look(self):
        self.box.see(self.table.view, self.now)
        pages = self.box.pages()
        check_fit(pages)
        return pages

    def press(self, *presses, after=1.0, looking=True):
        for press in presses:
            if looking:
                self.look()
            self.now += after
            if request := self.box.press(press, self.now):
                self.asked.append(request)
                try:
                    carry_out(request, self.box.view.revision, self.table, self.camera)
                except (Refused, NotSaved) as error:
                    self.box.refused(str(error), self.table.view, self.now)
                else:
                    self.box.done(self.table.view, self.now)

    def pick(self, *labels):
        """Go down the list to the row that starts with each label, and take it."""
        for label in labels:
            for _ in range(100):
                if self.chosen.startswith(label):
                    break
                self.press(NEXT)
            assert self.chosen.startswith(label), f"no {label} in {self.words}"
            self.press(OK)

    def answer(self, value):
        view = self.table.view
        self.press(*route(view.prompt, value, view.checklist if view.put_back else None))

    @property
    def chosen(self):
        lines = (line for page in self.look() for line in page.lines if line.style == "chosen")
        return re.sub(r" \d+/\d+$", "", squeezed(*dict.fromkeys(line.text for line in lines)))

    @property
    def words(self):
        return squeezed(*(page.words() for page in self.look()))


def squeezed(*texts):
    return " ".join(" ".join(texts).split())


def check_fit(pages):
    for page in pages:
        assert len(f"{page.title} {page.note}".strip()) <= COLUMNS, page
        assert len(page.lines) + BIG_LINES * bool(page.big) <= LINES, page
        assert all(len(line.text) <= COLUMNS for line in page.lines), page
        assert not isinstance(page.big, Big) or len(page.big.text) <= BIG_COLUMNS, page
        assert not page.hands or (can_picture(page.hands) and len(page.note) <= 4), page


def holds(pages, text, *styles):
    """Whether every letter of the text is on the pages, in order, in lines of these styles."""
    lines = (line for page in pages for line in (Line(page.title, "title"), *page.lines))
    letters = iter("".join(line.text for line in lines if line.style in styles))
    return all(letter in letters for letter in "".join(text.split()))
