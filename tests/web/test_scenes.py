"""Orders on a phone and on the stage: nothing is dismissed unseen, and every screen keeps up."""

import pytest
from playwright.sync_api import expect

from companion.kit.orders import NewScene, task
from companion.kit.prompts import DONE
from tests import toy_game
from tests.browser import TV, serious_violations
from tests.web.players import (
    People,
    button,
    caught_up,
    caught_up_at_once,
    read_on,
    tool,
    toy,
    undo,
    visit,
    with_clock,
)

SIZES = "(all) => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"


@pytest.fixture
def raid(table, monkeypatch):
    """Ends Ann's turn, upon which Shambler plays scenes with these numbers of orders."""

    def play(*counts):
        def scenes(self, state, value, log):
            for scene, count in enumerate(counts):
                log += NewScene(), toy_game.Raided("North")
                log += [task(f"Scene {scene}, order {n}") for n in range(count)]

        monkeypatch.setattr(toy_game.Raid, "play", scenes)
        toy(table, None, {"North": 3}, DONE)
        return [item.text for item in table.view.checklist]

    return play


def orders(page):
    return page.locator(".scenes .line")


def test_scenes_share_a_screen_as_far_as_they_fit_and_a_long_one_takes_pages(
    table, served, phones, raid
):
    few = raid(1, 2)
    page = phones.open(served.port)
    expect(orders(page)).to_have_text(few)
    expect(page.locator(".question")).to_have_text("Bo, it is your turn.")

    owed = raid(3, 3, 30, 3)
    caught_up(page, table)
    expect(orders(page)).to_have_text(owed[:6])
    expect(page.locator(".question")).to_have_count(0)
    assert serious_violations(page) == []
    revision = table.view.revision
    page.locator(".next").dblclick()
    expect(orders(page).first).to_have_text(owed[6])
    assert (table.view.revision, table.view.scenes_done) == (revision, 2)

    page.locator(".next").click()
    expect(orders(page).first).not_to_have_text(owed[6])
    page.locator(".undo").click()
    expect(orders(page).first).to_have_text(owed[6])
    undo(page, table)
    expect(page.locator(".scenes h2")).to_have_text("Skip what you have done")
    assert (read_on(page), table.view.step) == (owed, 3)
    expect(page.locator(".question")).to_have_text("Bo, it is your turn.")

    visit(page, "History")
    expect(page.locator("[data-step='3'] .line")).to_have_text(owed)


def test_a_late_tap_answers_no_question_that_looks_like_the_last_and_skips_no_scene(
    table, served, phones, raid
):
    owed = raid(8, 8, 8)
    page = with_clock(phones, served.port)
    spot = page.locator(".next").bounding_box()
    page.clock.pause_at(600)

    def taps_late(other_phone):
        before = other_phone()
        caught_up_at_once(page, table)
        expect(page.locator(".dock")).to_have_attribute("aria-disabled", "true")
        page.clock.run_for(750)
        page.mouse.click(spot["x"] + 200, spot["y"] + 20)
        expect(page.locator(".warning")).to_contain_text("Not taken")
        assert table.view.serial == before.serial
        page.clock.run_for(13_000)

    taps_late(lambda: table.next(table.view.revision, 0))
    expect(orders(page).first).to_have_text(owed[8])
    for value in None, {"North": 3}, "attack":
        table.answer(table.view.revision, value)
    caught_up_at_once(page, table)
    page.clock.run_for(2000)
    taps_late(lambda: table.correct(table.view.revision, {"troops": {"South": 1}}))


def test_a_correction_is_staged_undo_gives_check_lines_and_the_board_can_be_set_up(
    table, served, phones
):
    toy(table, None, {"North": 3})
    page = phones.open(served.port)
    for way_out, troops in ("Cancel", 3), ("Save", 5):
        tool(page, "Correct the board")
        page.get_by_label("What to correct").select_option(label="North")
        page.get_by_label("Troops", exact=True).fill("5")
        expect(page.locator(".drawing").get_by_role("row", name="North")).to_contain_text("5")
        assert table.view.board["troops"]["North"] == 3
        button(page, way_out).click()
        expect(page.locator(".question")).to_have_text("Attack?")
        assert table.view.board["troops"]["North"] == troops

    undo(page, table)
    undo(page, table)
    expect(page.locator(".headline")).to_contain_text("Undone: North 3")
    expect(orders(page)).to_have_text(["North: 0 troops"])

    table.answer(table.view.revision, {"North": 1, "South": 2})
    visit(page, "Saved games")
    button(page, "Resume").click()
    button(page, "Set up the board").click()
    expect(page.locator(".scenes h2")).to_have_text("Set up the board")
    expect(orders(page)).to_have_text(["North: 1 troops", "South: 2 troops"])

    page.evaluate("localStorage.left = JSON.stringify({...JSON.parse(localStorage.left), time: 0})")
    page.reload()
    expect(page.get_by_role("link", name="It is still on the table")).to_be_visible()


def test_the_stage_plays_the_hordes_scenes_follows_the_ledger_and_reads_across_a_room(
    table, served, phones
):
    people = People(table, "zombie-risk", tracking="full", pieces="all")

    def has_scenes(view):
        return view.round > 1 and sum(bool(each.lines) for each in view.scenes) > 3

    view = people.play_until(has_scenes)
    page = phones.open(served.port, "/tv", size=TV, reduced_motion="no-preference")
    with page.expect_response("**/api/speaker"):
        button(page, "Yes").click()
    page.reload()
    expect(page.locator(".counter")).to_have_count(42)
    assert page.locator("button:visible, a:visible").count() == 0

    def shows(scene):
        board = table.board_after(view.revision, scene)["territories"]
        figures = [str(each["zombies"]) for each in board.values() if each["zombies"]]
        expect(page.locator(".playing .line")).to_have_count(len(view.scenes[scene].lines))
        page.wait_for_function(
            """(wanted) => String([...document.querySelectorAll(".zombies .figure")]
                .map((each) => each.textContent).sort()) === String(wanted.sort())""",
            arg=figures,
            polling=50,
        )

    last = len(view.scenes) - 1
    for scene in 1, last:
        table.next(view.revision, scene - 1)
        shows(scene)
        assert min(orders(page).evaluate_all(SIZES), default=36) >= 36
    scale = page.locator(".stage > svg").evaluate("(map) => map.getScreenCTM().a")
    assert min(page.locator(".name").evaluate_all(SIZES)) * scale >= 18
    expect(page.locator(".meters p")).to_have_count(len(view.meters))
    assert serious_violations(page) == []


def test_a_phone_and_the_stage_follow_the_buttons(table, served, phones):
    view = People(table, "zombie-risk", tracking="full").play_until(
        lambda view: view.phase == "reinforce" and len(getattr(view.prompt, "options", ())) > 9
    )
    view = table.next(view.revision, len(view.scenes) - 1) if view.scenes else view
    last = view.prompt.options[-1]
    lit = {"option": last.id, "places": last.places, "counts": {last.id: 2}, "number": None}
    table.set_status("lit", {**lit, "revision": view.revision})
    page = phones.open(served.port)
    for path in "/tv", "/":
        page.goto(path)
        expect(page.locator("[data-option]")).to_have_count(len(view.prompt.options))
        expect(page.locator(".followed")).to_have_attribute("data-option", last.id)
        expect(page.locator(".followed")).to_be_in_viewport()
        expect(page.locator(".place.picked")).to_have_attribute("data-place", last.places[0])
    expect(page.locator(".followed input")).to_have_value("2")

    table.set_status("lit", {**lit, "revision": view.revision - 1})
    expect(page.locator(".followed, .place.picked")).to_have_count(0)
