"""The play screen's own rules, in a real browser: what it shows, and what a tap may do."""

import pytest
from playwright.sync_api import expect

from companion.kit.news import News, Sound, Weight
from companion.kit.prompts import DONE, Allocate, Choice, Number, Option
from companion.kit.topics import Topic
from companion.zombie_risk.world import classic_world
from tests import toy_game
from tests.browser import serious_violations
from tests.firmware.fakes.pi import eventually
from tests.web.players import (
    TO_THE_ROLL,
    People,
    button,
    caught_up,
    open_list,
    option,
    place,
    press_main,
    read_on,
    toy,
    visit,
)

LISTEN = """() => {
    window.heard = [];
    speechSynthesis.speak = (words) => heard.push(words.text);
    navigator.vibrate = (pattern) => heard.push(`buzz ${pattern[0]}`);
}"""


@pytest.fixture
def ask(table, monkeypatch):
    """Puts any prompt on the table in place of the game's own, and notes the answers to it."""
    answers = []

    def put(page, prompt):
        monkeypatch.setattr(table.games[table.view.game], "prompt", lambda _: prompt)
        monkeypatch.setattr(table, "answer", lambda _, value: answers.append(value) or table.view)
        table.resume(table.view.saved_id)
        caught_up(page, table)
        read_on(page)
        answers.clear()
        return answers

    return put


def main_button(page):
    return page.locator(".dock .primary:enabled")


def test_the_main_button_never_records_a_guess(table, served, phones, ask):
    toy(table)
    page = phones.open(served.port)
    only_the_table_knows = {"text": "Which?", "actor": "Ann", "suggests": False}
    cards = tuple(Option(name, name, max=1) for name in ("Alaska", "Alberta", "Peru", "Siam"))
    wins = Option("wins", "Ann has won", drastic=True), Option("not", "Not yet")
    for prompt in (
        Choice(options=cards, default="Alaska", **only_the_table_knows),
        Choice(text="Won?", actor="Ann", options=wins, default="wins"),
        Number(min=1, max=29, default=7, **only_the_table_knows),
    ):
        ask(page, prompt)
        expect(main_button(page)).to_have_count(0)
    assert page.locator(".keys button").all_inner_texts() == [str(n) for n in range(1, 30)]

    first_three = {card.id: 1 for card in cards[:3]}
    trade = Allocate(options=cards, min=3, max=3, default=first_three, **only_the_table_knows)
    answers = ask(page, trade)
    for card in cards[1:]:
        expect(main_button(page)).to_have_count(0)
        page.get_by_label(card.label).check()
    press_main(page)
    eventually(lambda: answers == [{"Alberta": 1, "Peru": 1, "Siam": 1}])


def test_long_lists_and_rare_actions_open_on_request(table, served, phones, ask):
    toy(table)
    page = phones.open(served.port)
    forts = tuple(Option(f"fort {n}", f"Fort {n}") for n in range(42))
    out = Option("out", "Bo is out", rare=True, drastic=True)
    answers = ask(page, Choice(text="Where?", actor="Ann", options=(out, *forts), default="fort 3"))
    assert page.locator("[data-option]").all_inner_texts() == ["Fort 3"]

    open_list(page)
    expect(page.locator(".drawer [data-option]")).to_have_count(43)
    expect(page.locator(".drawer [data-option]").last).to_have_text("Bo is out")
    assert serious_violations(page) == []
    page.get_by_label("Find in the list").fill("41")
    page.locator(".drawer [data-option]").click()
    eventually(lambda: answers == ["fort 41"])
    expect(page.locator(".drawer")).to_have_count(0)


def test_a_neighbour_and_its_armies_take_two_taps_and_each_tie_one_more(table, served, phones, ask):
    toy(table)
    page = phones.open(served.port)
    lands = tuple(Option(name, name, max=99) for name in ("Peru", "Brazil", "Chile"))
    level = {"text": "Most?", "actor": "Ann", "min": 1, "max": 99, "level": True, "suggests": False}
    for options, taps, wanted in (
        (lands, ["Peru", "Chile", "4"], {"Peru": 4, "Chile": 4}),
        (lands[:1], ["17"], {"Peru": 17}),
        (lands[1:], ["Chile", "18…", "More: Most?", "OK: 19"], {"Chile": 19}),
    ):
        answers = ask(page, Allocate(options=options, default={options[0].id: 1}, **level))
        expect(main_button(page)).to_have_count(0)
        for name in taps:
            button(page, name).click()
        eventually(lambda answers=answers, wanted=wanted: answers == [wanted])


def test_a_small_place_is_zoomed_to_first_and_no_tap_on_the_board_is_drastic(
    table, served, phones, ask
):
    People(table, "zombie-risk", tracking="full")
    page = phones.open(served.port)
    zones = [Option(name, name, places=(name,)) for name in classic_world().neighbours]
    options = (
        *(zone for zone in zones if zone.id not in ("Ukraine", "Ural")),
        Option("raze", "Raze Ukraine", places=("Ukraine",), drastic=True),
        *(Option(f"ural {n}", str(n), "Ural", ("Ural",)) for n in range(1, 13)),
        Option(DONE, "End turn"),
    )
    answers = ask(page, Choice(text="Where?", actor="Ada", options=options, default=DONE))

    place(page, "Scandinavia").click()
    expect(page.locator(".stage.near")).to_be_visible()
    assert answers == []
    place(page, "Scandinavia").click()
    eventually(lambda: answers == ["Scandinavia"])

    place(page, "Ukraine").click()
    expect(option(page, "raze")).to_have_text("Raze Ukraine")
    place(page, "Ukraine").click()
    place(page, "Ural").press("Enter")
    expect(page.locator(".asked .span-1")).to_have_count(12)
    expect(option(page, DONE)).to_be_in_viewport()
    button(page, "7").click()
    eventually(lambda: answers == ["Scandinavia", "ural 7"])


def test_rules_are_a_tap_away_a_term_opens_the_help_and_lessons_can_be_left(
    table, served, phones, monkeypatch
):
    topics = [
        Topic("turns", "Turns", "Take them in order.", terms=("turn",)),
        Topic("forts", "Forts", "Troops hold them.", "A raid costs a café.", ("fort",)),
    ]
    monkeypatch.setattr(toy_game.TOY, "topics", lambda _: topics)
    toy(table)
    page = phones.open(served.port)
    button(page, "Rules & details").click()
    expect(page.locator(".drawer")).to_contain_text("scores your stake")
    button(page, "Teach us").click()
    eventually(lambda: table.view.teaching)
    button(page, "Stop teaching").last.click()
    eventually(lambda: not table.view.teaching)
    button(page, "Close").click()

    page.locator(".question .term").click()
    expect(page.locator(".sought h2")).to_have_text("Turns")
    assert serious_violations(page) == []
    page.get_by_label("Search the rules").fill("CAFE raid")
    expect(page.locator(".topic h2")).to_have_text(["Forts"])


def test_the_tray_or_the_keys_take_the_room_and_counted_dice_are_never_the_default(
    table, served, phones
):
    toy(table, *TO_THE_ROLL)
    tray = {"source": "camera", "state": "waiting", "dice": []}
    table.set_status("tray", {**tray, "counted": True})
    page = phones.open(served.port)
    expect(page.locator(".tray")).to_have_text("Ann 1 to 3 diceGuard 1 to 2 dice")
    expect(button(page, "Count the same dice again")).to_be_in_viewport()
    expect(page.locator(".pad")).to_have_count(0)
    expect(main_button(page)).to_have_count(0)

    for offered, label in ("usable", "Use the dice that lie there"), ("can_throw", "Throw"):
        table.set_status("tray", {**tray, offered: True})
        expect(main_button(page)).to_have_text(label)

    button(page, "Type the dice").click()
    expect(page.locator(".pad")).to_have_count(2)
    expect(page.locator(".tray")).to_have_count(0)
    button(page, "Use the tray").click()
    table.set_fault("camera", "The camera is unplugged.")
    expect(page.locator(".pad")).to_have_count(2)
    one_side = [[{"face": 6, "colour": "red", "sure": False}], []]
    table.set_status("tray", {**tray, "dice": one_side, "photo": True})
    expect(page.get_by_label("The doubtful die")).to_be_visible()


def test_one_tap_adds_a_late_die(table, served, phones):
    toy(table, *TO_THE_ROLL, [[6], [1]])
    late = {"reason": "late-die", "text": "A 4 came late.", "mended": [[6, 4], [1]]}
    table.set_status("tray", late)
    page = phones.open(served.port)
    with page.expect_response("**/api/amend"):
        button(page, "Add it").click()
    assert [hand.faces for hand in table.view.last_throw.hands] == [[6, 4], [1]]


def test_one_screen_speaks_the_bulletins_and_a_phone_buzzes_for_its_owner(
    table, served, phones, ask, monkeypatch
):
    raid = News(Weight.LOSS, bulletins=("They are in the fort.",), sound="loss")
    toy(table)
    pages = first, mine = [phones.open(served.port, "/#phone") for _ in range(2)]
    for page in pages:
        page.evaluate(LISTEN)
        expect(page.get_by_label("Be the table's speaker")).not_to_be_checked()
        with page.expect_response("**/api/speaker"):
            page.get_by_label("Be the table's speaker").check()
    expect(first.get_by_label("Be the table's speaker")).not_to_be_checked()
    mine.get_by_role("radio", name="Bo").check()
    table.change_seat(table.view.revision, "Bo", rename="Bob")
    expect(mine.get_by_role("radio", name="Bob")).to_be_checked()
    for page in pages:
        visit(page, "Table")
    for value in None, {"North": 3}:
        table.answer(table.view.revision, value)
    for page in pages:
        caught_up(page, table)
        page.evaluate("heard.length = 0")
    expect(mine).to_have_title("Shambler")

    monkeypatch.setattr(toy_game.TOY, "news", lambda _: raid)
    table.answer(table.view.revision, DONE)
    expect(mine.locator("h1")).to_have_text("Your turn")
    expect(first.locator("h1")).to_have_text("Bob")
    eventually(lambda: set(mine.evaluate("heard")) == {"buzz 120", *raid.bulletins})
    assert first.evaluate("heard") == []

    for value in None, {"North": 3}, DONE:
        table.answer(table.view.revision, value)
    ask(mine, Number(text="Fort?", actor="Ann", defender="Bob", min=1, max=2, default=1))
    expect(mine.locator(".called")).to_have_text("You are under attack")
    eventually(lambda: "buzz 400" in mine.evaluate("heard"))

    peaks = mine.evaluate(
        """async (names) => {
            const { sound } = await import("/static/dashboard/sounds.js");
            return Promise.all(names.map(async (name) => {
                const context = new OfflineAudioContext(1, 32000, 16000);
                sound(name, context);
                return Math.max(...(await context.startRendering()).getChannelData(0));
            }));
        }""",
        ["drum", *filter(None, Sound.__args__)],
    )
    assert all(0.05 < peak < 1 for peak in peaks), peaks
