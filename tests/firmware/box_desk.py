"""The box's screens on a real table, with no threads, pins or pixels."""

from companion.kit.errors import NotSaved, Refused
from firmware.box.drawing import WIDTH, small_print_width
from firmware.box.joining import Address
from firmware.box.layout import BIG_COLUMNS, BIG_LINES, COLUMNS, LINES, Big, Line, can_picture
from firmware.box.loop import carry_out, lookups
from firmware.box.model import Box
from firmware.box.presses import Finger
from firmware.box.requests import Answer
from firmware.parts import Press

PREVIOUS, NEXT, OK, BACK, MENU = Press.PREVIOUS, Press.NEXT, Press.OK, Press.BACK, Press.MENU
STATUS, END_TURN = Press.STATUS, Press.END_TURN
ADDRESS = Address("KXTR", "http://192.168.1.23:8080")


class Desk:
    """A second passes between presses. Every page that it shows is checked to fit."""

    def __init__(self, table, camera=None, address=ADDRESS, extras=tuple):
        self.table, self.camera, self.address = table, camera, address
        self.box = Box(table.view, lookups(table, lambda: self.address, extras))
        self.now = 0.0
        self.asked = []
        self.pressed = []
        """Each press, with the page on which it was made."""

    def look(self):
        self.box.see(self.table.view, self.now)
        self.box.keep_up(self.now)
        page = self.box.page()
        check_fit([page])
        return page

    def press(self, *presses, after=1.0, looking=True):
        """Returns what the last one asked for."""
        request = None
        for press in presses:
            if looking:
                self.pressed.append((press, self.look()))
            self.now += after
            if request := self.box.press(press, self.now):
                self.asked.append(request)
                try:
                    carry_out(request, self.box.view.revision, self.table, self.camera)
                except (Refused, NotSaved) as error:
                    self.box.refused(str(error), self.table.view, self.now)
                else:
                    self.box.done(self.table.view, self.now)
        return request

    def pick(self, *labels):
        """Go down the list to the row that starts with each label, and take it."""
        for label in labels:
            for _ in range(100):
                if self.chosen.startswith(label):
                    break
                self.press(NEXT)
            assert self.chosen.startswith(label), f"no {label} in {self.words}"
            self.press(OK)

    def finger(self):
        self.look()
        return Finger(lambda: self.box.pile, lambda press: isinstance(self.press(press), Answer))

    def answer(self, value):
        """By the shortest way, after all that comes before the question."""
        self.finger().answer(self.table.view.prompt, value)

    def read(self):
        """Turn to the question, and return the words of the pages on the way, and of that one."""
        first = len(self.pressed)
        self.finger().read()
        return squeezed(*(page.words() for _, page in self.pressed[first:]), self.words)

    @property
    def chosen(self):
        return squeezed(*(line.text for line in self.look().lines if line.style == "chosen"))

    @property
    def words(self):
        return squeezed(self.look().words())


def squeezed(*texts):
    return " ".join(" ".join(texts).split())


def check_fit(pages):
    for page in pages:
        taken = sum(BIG_LINES if line.style == "large" else 1 for line in page.lines)
        taken += BIG_LINES * (bool(page.big) + bool(page.score)) + bool(page.hands or page.banner)
        is_dense = len(page.lines) == taken
        assert len(f"{page.title} {page.note}".strip()) <= COLUMNS, page
        assert taken <= LINES + is_dense, page
        assert all(len(line.text) <= COLUMNS for line in page.lines), page
        assert not isinstance(page.big, Big) or len(page.big.text) <= BIG_COLUMNS, page
        assert not page.hands or (can_picture(page.hands) and len(page.note) <= 4), page
        assert small_print_width(page.legend) <= WIDTH // (2 if page.qr else 1), page


def holds(pages, text, *styles):
    """Whether every letter of the text is on the pages, in order, in lines of these styles."""
    lines = (line for page in pages for line in (Line(page.title, "title"), *page.lines))
    letters = iter("".join(line.text for line in lines if line.style in styles))
    return all(letter in letters for letter in "".join(text.replace(",", "").split()))
