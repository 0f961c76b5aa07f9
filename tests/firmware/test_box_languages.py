"""The screens in each language that Shambler speaks."""

import inspect
import re
from itertools import islice

import pytest

from companion.kit.language import ENGLISH, languages, say, set_language
from firmware.box.drawing import WIDTH, can_draw, small_print_width
from firmware.box.layout import LINES, Line, fitted, height, sentences
from firmware.box.menus.main import language_row
from firmware.box.model import Box
from firmware.box.screens import Screen
from tests.firmware import box_desk
from tests.firmware.box_desk import BACK, MENU, NEXT, OK, STATUS, Desk
from tests.firmware.box_evening import evening, own_choices, pages_in
from tests.pseudo_language import pseudo_language
from tools.languages import forms_of, read, source_messages

OTHERS = [code for code in languages() if code != ENGLISH]
STEPS = 25
NOT_ON_THE_BOX = "web/", "companion/saves/export", "firmware/drivers/webcam"
FOLDERS = "help", "game", "box"


@pytest.fixture(autouse=True)
def english_again():
    yield
    set_language(ENGLISH)


@pytest.mark.parametrize("code", OTHERS)
@pytest.mark.parametrize("game", ["zombie-risk", "pvz-skirmish", "zombie-plague"])
def test_every_page_fits_and_the_fonts_have_its_letters(table, game, code):
    set_language(code)
    steps = islice(evening(table, game, ["Ann", "Bob"], {}, seed=3), STEPS)
    pages = [page for step in steps for page in step.pages]
    desk = Desk(table)
    desk.press(OK, OK, STATUS, OK, MENU, *[NEXT] * 8)
    pages += [page for _, page in desk.pressed]
    letters = {letter for page in pages for letter in page.words() + page.legend}
    assert [letter for letter in letters - {"\n"} if not can_draw(letter)] == []


@pytest.mark.parametrize("code", OTHERS)
def test_the_language_is_changed_on_the_buttons_and_the_question_follows(table, code):
    desk = Desk(table, extras=lambda: [language_row(set_language)])
    table.start("zombie-risk", ["Ann", "Bob"])
    english = desk.words
    desk.press(MENU)
    desk.pick("The box", "Language", languages()[code])
    assert desk.words != english
    assert not desk.box.is_in_menu


def test_no_language_needs_over_a_fifth_more_pages(table):
    games = [(game, 2, {}) for game in ("zombie-risk", "pvz-skirmish", "zombie-plague")]
    pages = {code: pages_in(table, code, games, rounds=1) for code in languages()}
    assert max(pages.values()) <= 1.2 * pages[ENGLISH], pages


def opened_from_the_menu(desk):
    """The first page of each row of the menu, and of each row of its folders."""
    desk.press(MENU)
    pages = [desk.look()]
    for row in desk.box.screen.rows():
        opened = row.act()
        inner = [each.act() for each in opened.rows()] if row.key in FOLDERS else []
        screens = [each for each in (opened, *inner) if isinstance(each, Screen)]
        pages += [page for screen in screens for page in fitted(screen.sheet())]
    return pages


def test_no_english_escapes_the_catalogue(table, tmp_path, monkeypatch):
    """The legends have a fixed width, which real languages keep to and this one does not."""
    monkeypatch.setattr(box_desk, "small_print_width", lambda _: 0)
    pages = []
    with pseudo_language(tmp_path):
        desk = Desk(table)
        desk.press(*[OK] * 12)
        pages += [page for _, page in desk.pressed[1:]]
        for game in "zombie-risk", "pvz-skirmish", "zombie-plague":
            steps = evening(table, game, ["Юля", "Глеб"], {}, 3, own=own_choices(3))
            pages += [page for step in islice(steps, STEPS) for page in step.pages]
            desk = Desk(table)
            desk.press(OK, OK, STATUS, BACK, BACK)
            pages += [*opened_from_the_menu(desk), *(page for _, page in desk.pressed[1:])]
    own = {"Shambler", "kaj", "Toy", "Siege"}
    shown = {f"{page.words()} {page.legend}" for page in pages if not page.qr}
    assert [text for text in shown if set(re.findall(r"[A-Za-z]{2,}", text)) - own] == []


@pytest.mark.parametrize("code", OTHERS)
def test_every_legend_fits_across_the_glass(code):
    set_language(code)
    legends = re.findall(r'return say\("(.*OK.*)"\)', inspect.getsource(Box._legend))
    assert len(legends) > 5
    assert [each for each in map(say, legends) if small_print_width(each) > WIDTH] == []


@pytest.mark.parametrize("code", languages())
def test_no_sentence_of_a_game_or_the_box_is_longer_than_a_page(code):
    """A field stands for eight letters. A webcam's long faults are those of a laptop."""
    catalogue, too_long = source_messages() if code == ENGLISH else read(code), []
    for message in source_messages():
        if message.id and not all(file.startswith(NOT_ON_THE_BOX) for file, _ in message.locations):
            said = catalogue.get(message.id, message.context)
            for text in forms_of(said.id if code == ENGLISH else said.string):
                parts = sentences(re.sub(r"{\w+}", "Scotland", text))
                too_long += [part for part in parts if height([Line(part)]) > LINES + 1]
    assert too_long == []
