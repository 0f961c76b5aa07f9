"""The screens in each language that Shambler speaks."""

from itertools import islice

import pytest

from companion.kit.language import ENGLISH, languages, set_language
from firmware.box.drawing import can_draw
from firmware.box.menus.main import language_row
from tests.firmware.box_desk import MENU, NEXT, OK, STATUS, Desk
from tests.firmware.box_evening import evening

OTHERS = [code for code in languages() if code != ENGLISH]
STEPS = 25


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
    assert desk.box.screen.question
    assert desk.words != english
