"""The play screen's own rules, in a real browser: what it shows, and what a tap may do."""

import pytest
from playwright.sync_api import expect

from companion.kit.news import News, Sound, Weight
from companion.kit.prompts import DONE, Allocate, Choice, Number, Option
from companion.zombie_risk.world import classic_world
from tests import toy_game
from tests.browser import TV, serious_violations
from tests.firmware.fakes.pi import eventually
from tests.web.players import (
    TO_THE_ROLL,
    People,
    button,
    caught_up,
    caught_up_at_once,
    moved_on,
    open_list,
    option,
    place,
    press_main,
    toy,
    undo,
    visit,
    with_clock,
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


def test_the_keys_for_the_only_place_come_up_at_once(table, served, phones):
    view = People(table, "zombie-risk", tracking="horde").play_until(
        lambda view: view.prompt.text.endswith("How many armies are there?")
    )
    page = phones.open(served.port)

    page.locator(".asked").get_by_role("button", name="4", exact=True).click()

    moved_on(page, view.revision)
    assert table.view.undo.short == f"{view.prompt.options[0].group}: 4"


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


def test_a_correction_is_staged_and_undo_says_what_to_put_back(table, served, phones):
    toy(table, None, {"North": 3})
    page = phones.open(served.port)
    for way_out, troops in ("Cancel", 3), ("Save", 5):
        button(page, "Correct").click()
        page.get_by_label("What to correct").select_option(label="North")
        page.get_by_label("Troops", exact=True).fill("5")
        expect(page.locator(".drawing").get_by_role("row", name="North")).to_contain_text("5")
        assert table.view.board["troops"]["North"] == 3
        button(page, way_out).click()
        expect(page.locator(".question")).to_have_text("Attack?")
        assert table.view.board["troops"]["North"] == troops

    undo(page, table)
    expect(page.locator(".strip")).to_contain_text("North: take off 2 troops (3 left)")
    undo(page, table)
    expect(page.locator(".headline")).to_contain_text("Undone: North 3")
    expect(page.locator(".strip")).to_contain_text("North: take off 3 troops")
    page.locator(".strip").click()
    page.get_by_label("We have moved nothing since the first undo").check()
    expect(page.locator(".drawer .checklist")).to_contain_text("North: take off 5 troops")


def test_rules_are_spelled_out_twice_and_then_shrink_to_a_line(table, served, phones, monkeypatch):
    monkeypatch.setattr(toy_game.TOY, "reminder", lambda _: "Score pairs. Ties go to the guard.")
    toy(table)
    page = phones.open(served.port)
    for rules in "Score pairs. Ties go to the guard.", "Ties go to the guard.", "Score pairs.":
        caught_up(page, table)
        assert page.locator(".rules").text_content().endswith(rules)
        for value in None, {"North": 3}, DONE:
            table.answer(table.view.revision, value)
    page.locator(".rules").click()
    expect(page.locator(".drawer")).to_contain_text("Ties go to the guard.")


def test_the_tray_or_the_keys_take_the_room_and_counted_dice_are_never_the_default(
    table, served, phones
):
    toy(table, *TO_THE_ROLL)
    tray = {"source": "camera", "state": "waiting", "dice": []}
    table.set_status("tray", {**tray, "counted": True})
    page = phones.open(served.port)
    expect(page.locator(".tray")).to_have_text("Tray: throw again")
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


def test_one_screen_speaks_the_bulletins_and_a_phone_buzzes_for_its_owner(
    table, served, phones, ask, monkeypatch
):
    raid = News(Weight.LOSS, bulletins=("They are in the fort.",), sound="loss")
    monkeypatch.setattr(toy_game.TOY, "news", lambda _: raid)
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
        [name for name in Sound.__args__ if name],
    )
    assert all(0.05 < peak < 1 for peak in peaks), peaks


def test_a_tv_plays_out_the_zombies_turn_in_ten_seconds_and_it_delays_nothing(
    table, served, phones
):
    people = People(table, "zombie-risk", tracking="full", routs="settle")
    while len(table.view.recent[-1].replay) < 12:
        value = people.next_answer()
        table.answer(table.view.revision, value)
    moves = table.view.recent[-1].replay
    page = with_clock(phones, served.port, size=TV, reduced_motion="no-preference")
    expect(page.locator(".counter")).to_have_count(42)
    page.clock.pause_at(600)

    def zones():
        return page.locator(".counter").evaluate_all("(all) => all.map((each) => each.ariaLabel)")

    def play_the_turn_again():
        table.undo(table.view.revision)
        caught_up_at_once(page, table)
        before = zones()
        table.answer(table.view.revision, value)
        caught_up_at_once(page, table)
        return before

    after, before = zones(), play_the_turn_again()
    expect(page.locator(".replay p")).to_have_text(moves[0].text)
    expect(page.locator(".question")).to_have_text(table.view.prompt.text)
    assert zones() == before
    page.clock.fast_forward(7000)
    expect(page.locator(".walker")).to_be_attached()
    expect(page.locator(".dock")).to_have_attribute("aria-disabled", "false")
    assert zones() not in (before, after)
    page.clock.fast_forward(3000)
    expect(page.locator(".replay")).to_have_count(0)
    assert zones() == after

    play_the_turn_again()
    page.clock.fast_forward(700)
    button(page, "Skip").click()
    expect(page.locator(".replay")).to_have_count(0)

    page.emulate_media(reduced_motion="reduce")
    play_the_turn_again()
    assert (page.locator(".replay").count(), zones()) == (0, after)
