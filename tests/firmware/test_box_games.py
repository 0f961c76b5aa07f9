"""Every registered game, at every level of tracking, on the buttons alone."""

import random
from itertools import islice

import pytest

from companion.kit.corrections import Fix
from companion.kit.prompts import Notice
from companion.kit.setup import LONGEST_NAME, Alternative
from companion.play.catalogue import new_game_rows
from companion.registry import GAMES
from firmware.box import model
from firmware.box.drawing import can_draw
from firmware.box.layout import fitted
from firmware.box.menus.corrections import Correction
from firmware.box.presses import Finger
from firmware.box.requests import Correct
from firmware.box.screens import Pile
from tests.every_game import LEVELS, mild_answer
from tests.firmware.box_desk import BACK, END_TURN, MENU, NEXT, OK, STATUS, Desk, holds
from tests.firmware.box_evening import answers, evening
from tests.firmware.box_glass import shows
from tests.firmware.box_pins import Fingers, served

EVERY_GAME = [
    pytest.param(GAMES[game], level, id="-".join([game, *level.values()])) for game, level in LEVELS
]
SEED = 3
STEPS = 60


@pytest.fixture(autouse=True)
def no_waiting(table, monkeypatch):
    table.store.database.connection.execute("PRAGMA synchronous = OFF")
    monkeypatch.setattr(model, "REACTION", 0)
    monkeypatch.setattr("companion.play.table.secrets.randbits", lambda _: SEED)


def go_on_to(desk, label):
    """Take each question's usual answer, until one has this row."""
    while not any(row.label.startswith(label) for row in getattr(desk.box.screen, "rows", list)()):
        assert desk.table.view.game is None, desk.words
        desk.press(OK)
    desk.pick(label)


def is_shown(item, pages):
    """On one page, unless no page can hold it. A throw's losses may stand in the score."""
    text = item.short or item.text
    if item.orders and all(order.verdict and order.verb == "remove" for order in item.orders):
        losses = {side.lost for page in pages for side in page.score}
        if all(order.number in losses for order in item.orders):
            return True
    spans = [pages] if len(text) > 60 else [[page] for page in pages]
    return any(holds(span, text, "plain") for span in spans)


@pytest.mark.parametrize(
    ("row", "mode"),
    [(row, mode) for row in new_game_rows(GAMES) for mode in row.modes],
    ids=lambda each: each.label,
)
def test_each_way_to_play_is_set_up_with_buttons(table, row, mode):
    desk = Desk(table)
    desk.press(OK)
    desk.pick(row.label, *[mode.label] * (len(row.modes) > 1))
    go_on_to(desk, "Start")
    assert table.view.game == mode.game
    assert all(getattr(table.view.options, key) == value for key, value in mode.options.items())


@pytest.mark.parametrize(("game", "level"), EVERY_GAME)
def test_each_order_is_displayed_in_full_before_an_answer_is_offered(table, game, level):
    played = evening(table, game.id, ["Ann", "Bob"], level, SEED)
    for view, *_, pages in islice(played, STEPS):
        assert [item.text for item in view.checklist if not is_shown(item, pages)] == []


@pytest.mark.parametrize(("game", "level"), EVERY_GAME)
def test_each_check_line_is_displayed_in_full_after_undo_and_on_setting_up(table, game, level):
    list(islice(evening(table, game.id, ["Ann", "Bob"], level, SEED), 14))
    desk = Desk(table)
    desk.press(OK, OK)
    table.go_to(table.view.revision, table.view.step - 8)
    for heading in "Check the board", "Set up the board":
        if heading.startswith("Set up"):
            desk.press(*[MENU] * (1 + ("hold OK more" in desk.look().legend)))
            desk.pick("Game", heading)
        owed, desk.pressed = table.view.checklist, []
        assert heading in desk.read() or not owed
        assert all(is_shown(item, [page for _, page in desk.pressed]) for item in owed)
        assert table.view.checklist == ()


def test_stopping_for_the_night_says_what_is_not_held_and_offers_to_take_it_down(table):
    list(islice(evening(table, "zombie-risk", ["Ann", "Bob"], {}, SEED), 8))
    desk, before = Desk(table), table.view
    desk.press(OK, OK, MENU)
    desk.pick("Game", "Stop for the night")
    desk.pressed = []
    desk.read()
    assert holds([*(page for _, page in desk.pressed), desk.look()], before.packing.text, "plain")
    desk.pick("Enter the rest")
    assert table.view.step == before.step + 1
    assert table.view.prompt.text != before.prompt.text


def test_lessons_are_started_and_stopped_on_the_buttons(table):
    desk = Desk(table)
    desk.press(OK)
    desk.pick("Zombie Risk")
    go_on_to(desk, "Start, and teach us")
    assert "How it works" in desk.words
    assert "no lessons" in desk.look().legend
    desk.press(MENU, OK)
    assert not table.view.teaching
    assert "How it works" not in desk.read()


def test_one_person_sets_up_and_finishes_a_game_with_buttons(table):
    game, desk = GAMES["zombie-risk"], Desk(table)
    desk.press(OK)
    desk.pick(game.short_title, "Red", "Blue", "Green", "Just 3")
    go_on_to(desk, "Bots")
    desk.pick("Blue", "Green", "Done", "Start")
    assert [seat.plays for seat in table.view.seats].count("person") == 1

    for _, value in answers(table, game.bots[-1:] * 3, SEED):
        desk.answer(value)
    assert "Game over" in desk.read()


def test_a_whole_game_through_the_mock_pins_with_the_oled_read_from_its_pixels(table, monkeypatch):
    game = GAMES["zombie-risk"]
    with served(table) as box:
        table.start(game.id, ["Ann", "Bob"], {})
        fingers, read = Fingers(box, monkeypatch), set()
        while box.loop._box.view.game is None:
            box.loop.next_page(box.loop.page, 0.1)

        def press(press):
            page, step = box.loop.page, table.view.step
            for line in {line.text for line in page.lines if line.style != "large"} - read:
                assert len(read) > 40 or shows(fingers.glass(), line), page
                read.add(line)
            fingers.press(press)
            return table.view.step != step

        for prompt, value in answers(table, game.bots[-1:] * 2, SEED):
            Finger(lambda: box.loop._box.pile, press).answer(prompt, value)
        assert len(read) > 40


@pytest.mark.parametrize(("game", "level"), EVERY_GAME)
def test_no_word_of_any_prompt_is_cut_off_with_the_longest_names(table, game, level):
    names = ["Wolfeschlegelsteinhausen", "Maximiliana Ørsted-Núñez"]
    assert {len(name) for name in names} == {LONGEST_NAME}
    desk, rng, letters = Desk(table), random.Random(SEED), set()
    table.start(game.id, names, level)
    for _ in range(30):
        view, desk.pressed = table.view, []
        if view.prompt is None:
            break
        desk.answer(mild_answer(view.prompt, rng))
        pages = [page for _, page in desk.pressed]
        assert all(is_shown(item, pages) for item in view.checklist)
        if not view.amend:
            assert holds(pages, view.prompt.short or view.prompt.text, "plain", "title"), pages
        letters.update(*(page.words() for page in pages))

    assert [letter for letter in letters - {"\n"} if not can_draw(letter)] == []


@pytest.mark.parametrize(("game", "level"), EVERY_GAME)
def test_any_presses_at_all_leave_a_screen_that_fits(table, game, level):
    table.start(game.id, game.colours[:2], level)
    desk, rng = Desk(table), random.Random(SEED)
    for _ in range(150):
        press = rng.choices([OK, NEXT, BACK, MENU, STATUS, END_TURN], [20, 14, 4, 2, 1, 1])[0]
        desk.press(BACK if desk.chosen.startswith("Shut down") else press)
    assert desk.asked


def test_three_territories_are_corrected_in_one_visit_that_says_what_changed(table):
    table.start("zombie-risk", ["Red", "Blue"], {"tracking": "full"})
    while table.view.phase == "setup":
        prompt = table.view.prompt
        table.answer(table.view.revision, None if isinstance(prompt, Notice) else prompt.default)
    before, names = table.view, ("Greenland", "Quebec", "Peru")
    desk = Desk(table)
    desk.press(OK, OK, MENU)
    desk.pick("Correct", "North America")
    for name in names:
        if name == "Peru":
            desk.press(BACK)
            desk.pick("South America")
        desk.pick(name, "Zombies")
        desk.press(NEXT, OK, BACK)
    desk.pick("Save 3 changes")

    told = desk.read()
    for name in names:
        zombies = before.board["territories"][name]["zombies"] + 1
        assert table.view.board["territories"][name]["zombies"] == zombies
        assert f"{name}, zombies: {zombies}".lower() in told.lower()
    assert table.view.step == before.step + 1


def test_hundreds_of_squares_fold_by_letter_and_start_on_the_one_in_force():
    squares = [f"{column}{row}" for row in range(1, 21) for column in "ABCDEFGHIJKLMNOPQRSTUVWX"]
    choices = tuple(Alternative(square, square) for square in squares)
    pile = Pile(Correction([Fix(("at",), "", "Ann", "Square", "K7", choices)]).screen())
    pile.press(OK)
    assert "[K1 to K20" in fitted(pile.top.sheet())[0].words()
    asked = [pile.press(press) for press in (OK, NEXT, OK, NEXT, OK)]
    assert asked[-1] == Correct({"at": "K8"})


def test_a_figure_s_list_names_the_way_to_the_menu(table):
    next(step for step in evening(table, "zombie-plague", ["Ann"], {}, SEED) if step.view.round)
    desk = Desk(table)
    desk.press(OK, OK)
    desk.read()
    desk.press(MENU)
    assert "hold OK menu" in desk.look().legend
    desk.press(MENU)
    assert desk.look().title == "Menu"
