"""Every registered game, at every level of tracking, on the buttons alone."""

import random

import pytest
from msgspec.structs import asdict

from companion.kit.answers import checked, random_answer
from companion.kit.corrections import Fix
from companion.kit.prompts import LEAVE_TO_SHAMBLER, Notice
from companion.kit.setup import LONGEST_NAME, Alternative
from companion.registry import GAMES
from firmware.box import model
from firmware.box.drawing import can_draw
from firmware.box.layout import fitted
from firmware.box.menus.corrections import Correction
from firmware.box.presses import route
from firmware.box.questions.kinds import screen_for
from firmware.box.requests import Correct
from firmware.box.screens import Picker, Reader, Screen
from tests.every_game import LEVELS
from tests.firmware.box_desk import BACK, MENU, NEXT, OK, Desk, check_fit, holds
from tests.firmware.box_glass import shows
from tests.firmware.box_pins import Fingers, served

EVERY_GAME = [
    pytest.param(GAMES[game], level, id="-".join([game, *level.values()])) for game, level in LEVELS
]
SEED = 3
THROWS_ENTERED_UNTIL = 120
"""After this step Shambler throws, which takes a fifth of the presses."""


@pytest.fixture(autouse=True)
def no_waiting(table, monkeypatch):
    table.store.database.connection.execute("PRAGMA synchronous = OFF")
    monkeypatch.setattr(model, "REACTION", 0)
    monkeypatch.setattr("companion.play.table.secrets.randbits", lambda _: SEED)


def set_up(press, words, game, level):
    """Two players, and every rule as it stands but the level of tracking."""

    def pick(label):
        for _ in range(10):
            if f"[{label}".lower() in words().lower():
                return press(OK)
            press(NEXT)
        raise AssertionError(f"no {label} in {words()}")

    press(OK)
    pick(game.short_title)
    while "[Start" not in words():
        if "Just 2" in words():
            pick("Just 2")
        elif words().startswith("Tracking"):
            pick(level["tracking"])
        else:
            press(OK)
    press(OK)


def answers(table, game, bots):
    """What bots would answer, until the game ends. Poor play ends it soonest."""
    names = [player.name for player in table.view.players]
    setup = game.setup(names, asdict(table.view.options), SEED)
    people = game.stand_in(setup, bots, random.Random(SEED))
    knows_the_armies = getattr(table.view.options, "tracking", None) != "horde"
    while prompt := table.view.prompt:
        assert table.view.round <= game.round_limit
        saved = table.saved_game(table.view.saved_id)
        [step], state = (
            saved.records(table.view.step, table.view.step),
            saved.state(table.view.step),
        )
        people.observe(state, game.load_events(bytes(step.events)))
        value = checked(prompt, people.answer(state, prompt))
        if isinstance(value, list) and step.step > THROWS_ENTERED_UNTIL and knows_the_armies:
            value = LEAVE_TO_SHAMBLER.id
        yield prompt, value
        given = table.view.recent[-1].given
        assert (table.view.step, given.source) == (step.step + 1, "buttons")


@pytest.mark.parametrize(("game", "level"), EVERY_GAME)
def test_a_game_is_set_up_and_played_to_its_end_with_buttons(table, game, level):
    desk = Desk(table)
    set_up(desk.press, lambda: desk.look()[0].words(), game, level)
    assert all(getattr(table.view.options, key) == value for key, value in level.items())

    for prompt, value in answers(table, game, [game.bots[0], game.bots[-1]]):
        desk.look()
        desk.press(*route(prompt, value), looking=False)
        assert desk.asked[-1].value == value

    assert holds(
        every_page(desk.box.screen, random.Random(SEED)), table.view.result.text[:30], "plain"
    )


@pytest.mark.parametrize(
    "picks",
    [
        ["Red", "Just 1", "Last stand"],
        ["Red", "Blue", "Green", "Just 3", "Bots", "Blue", "Green", "Done"],
    ],
    ids=["a solo Last stand", "against two bots"],
)
def test_one_person_sets_up_and_finishes_a_game_with_buttons(table, picks):
    game, desk = GAMES["zombie-risk"], Desk(table)
    desk.press(OK)
    for label in game.short_title, *picks, "Start":
        while not any(
            row.label.startswith(label) for row in getattr(desk.box.screen, "rows", list)()
        ):
            assert table.view.game is None, desk.words
            desk.press(OK)
        desk.pick(label)
    assert [seat.plays for seat in table.view.seats].count("person") == 1

    for prompt, value in answers(table, game, game.bots[:1] * len(table.view.players)):
        desk.look()
        desk.press(*route(prompt, value), looking=False)
    assert table.view.result


def test_a_whole_game_through_the_mock_pins_with_the_oled_read_from_its_pixels(table, monkeypatch):
    game, level = GAMES["zombie-risk"], {"tracking": "horde"}
    with served(table) as box:
        fingers = Fingers(box, monkeypatch)
        set_up(fingers.press, lambda: box.loop.page.words(), game, level)
        read = set()
        for prompt, value in answers(table, game, game.bots[-1:] * 2):
            last = table.view.recent[-1]
            question = prompt.short or prompt.text
            if last.given.dice and (verdict := last.throw.verdict.short) not in read:
                assert shows(fingers.glass(), verdict.split(",")[0])
                read.add(verdict)
            elif not prompt.checklist and question not in read and box.loop.page.turn == (0, 1):
                assert shows(fingers.glass(), question)
                read.add(question)
            fingers.press(*route(prompt, value))

        assert len(read) > 15
        ending = " ".join(table.view.result.text.split()[:3])
        if ending not in box.loop.page.words():  # The last news has the first turn on the glass.
            box.loop.next_page(box.loop.page, 20)
        assert shows(fingers.glass(), ending)


@pytest.mark.parametrize(("game", "level"), EVERY_GAME)
def test_no_word_of_any_prompt_is_cut_off_with_the_longest_names(table, game, level):
    names = ["Wolfeschlegelsteinhausen", "Maximiliana Ørsted-Núñez"]
    assert {len(name) for name in names} == {LONGEST_NAME}
    table.start(game.id, names, level)
    desk, rng, letters = Desk(table), random.Random(SEED), set()
    desk.press(OK, OK)
    for _ in range(50):
        if (prompt := table.view.prompt) is None:
            break
        pages = desk.look()
        if table.view.recent[-1].given.dice:
            assert pages[0].hands or " v " in pages[0].words()
        assert holds(pages, "".join(line.short for line in table.view.headline), "news")
        pages += every_page(screen_for(prompt), rng)
        check_fit(pages)
        assert holds(pages, prompt.short or prompt.text, "plain")
        assert holds(pages, prompt.actor, "title", "group")
        assert holds(pages, "".join(i.short or i.text for i in prompt.checklist), "plain")
        letters.update(*(page.words() for page in pages))
        desk.press(*route(prompt, random_answer(prompt, rng)), looking=False)

    assert [letter for letter in letters - set("\n◂▸") if not can_draw(letter)] == []


def every_page(screen, rng):
    """A checklist from end to end, then the question with the cursor on some of its rows."""
    pages = fitted(screen.sheet())
    while isinstance(screen, Reader):
        outcome = screen.ok()
        if outcome is not None and not isinstance(outcome, Screen):
            return pages
        screen = outcome or screen
        pages += fitted(screen.sheet())
    if isinstance(screen, Picker):
        rows = screen.rows()
        for row in rng.sample(rows, min(4, len(rows))):
            screen.move(rows.index(row) - screen.cursor(rows))
            pages += (shown := fitted(screen.sheet()))
            assert holds(shown, row.label, "chosen")
    return pages


@pytest.mark.parametrize(("game", "level"), EVERY_GAME)
def test_any_presses_at_all_leave_a_screen_that_fits(table, game, level):
    table.start(game.id, game.colours[:2], level)
    desk, rng = Desk(table), random.Random(SEED)
    for _ in range(150):
        press = rng.choices([OK, NEXT, BACK, MENU], [10, 8, 2, 1])[0]
        desk.press(BACK if desk.chosen.startswith("Shut down") else press)
    assert desk.asked


def test_several_fields_of_one_subject_go_as_one_correction(table):
    game = GAMES["zombie-risk"]
    table.start(game.id, ["Red", "Blue"], {"tracking": "full"})
    while table.view.phase == "setup":
        prompt = table.view.prompt
        table.answer(table.view.revision, None if isinstance(prompt, Notice) else prompt.default)
    before = table.view
    peru = before.board["territories"]["Peru"]
    desk = Desk(table)
    desk.press(OK, OK, MENU)
    desk.pick("Correct", "South America", "Peru", "Armies")
    desk.press(NEXT, NEXT, OK)
    desk.pick("Zombies")
    desk.press(NEXT, OK)
    desk.pick("Save 2 changes")

    mended = {**peru, "armies": peru["armies"] + 2, "zombies": peru["zombies"] + 1}
    assert table.view.board["territories"]["Peru"] == mended
    assert table.view.step == before.step + 1


def test_a_refused_correction_is_kept_so_that_its_cure_can_go_with_it():
    fixes = [Fix((name, "n"), "", name, "Count", 0, max=9) for name in ("Peru", "Siam")]
    subjects = Correction(fixes).screen()

    def add_one():
        spinner = subjects.ok()
        spinner.move(1)
        return spinner.ok()

    assert add_one() == Correct({"Peru": {"n": 1}})
    subjects.move(1)
    assert add_one() == Correct({"Peru": {"n": 1}, "Siam": {"n": 1}})


def test_hundreds_of_squares_fold_by_letter_and_start_on_the_one_in_force():
    squares = [f"{column}{row}" for row in range(1, 21) for column in "ABCDEFGHIJKLMNOPQRSTUVWX"]
    choices = tuple(Alternative(square, square) for square in squares)
    screen = Correction([Fix(("at",), "", "Ann", "Square", "K7", choices)]).screen()
    assert "[K1 to K20" in fitted(screen.sheet())[0].words()
    screen.ok()
    screen.move(1)
    assert screen.ok() == Correct({"at": "K8"})
    assert screen.step_back()
    assert not screen.step_back()
