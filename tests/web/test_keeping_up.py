"""A real browser keeps up with other phones, the box's own parts, and a poor network."""

import random
import threading

from msgspec.structs import replace
from playwright.sync_api import expect

from companion.play.table import Table
from firmware.box import model
from firmware.camera import sources
from firmware.parts import Press
from firmware.settings import CameraSettings
from tests import toy_game
from tests.browser import CODE
from tests.firmware import box_pins
from tests.firmware.fakes.pi import eventually
from tests.web.players import (
    TO_THE_ROLL,
    People,
    button,
    caught_up,
    caught_up_at_once,
    enter_dice,
    give,
    moved_on,
    option,
    press_main,
    read_on,
    toy,
    undo,
    with_clock,
)
from vision.drawn import Stage
from web import streams
from web.app import create_app
from web.server import Server

SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_of_two_phones_that_answer_at_once_one_wins_and_the_other_is_told(
    table, served, phones, monkeypatch
):
    toy(table, *TO_THE_ROLL[:3])
    together, answer = threading.Barrier(2, timeout=20), table.answer
    monkeypatch.setattr(table, "answer", lambda *given: (together.wait(), answer(*given))[1])
    pages = {stake: phones.open(served.port) for stake in ("2", "5")}
    for stake, page in pages.items():
        button(page, stake).click()
    for page in pages.values():
        expect(page.locator(".question")).to_have_text("Throw.")

    stake = table.view.undo.short
    winner, [loser] = pages.pop(stake), pages.values()
    assert table.view.step == 4
    expect(loser.locator(".warning")).to_contain_text("Not taken")
    expect(loser.locator(".warning")).to_contain_text(f"{stake} (What stake?)")
    expect(winner.locator(".warning")).to_have_count(0)


def test_a_phone_that_sleeps_or_loses_wifi_says_so_and_catches_up(table, served, phones):
    toy(table)
    page = phones.open(served.port)
    for value, cut_off in zip(
        TO_THE_ROLL,
        [lambda on: page.evaluate(SET_HIDDEN, on), page.context.set_offline],
        strict=False,
    ):
        caught_up(page, table)
        cut_off(True)
        expect(page.locator(".offline")).to_be_visible()
        eventually(lambda: served.streams.open == 0)
        table.answer(table.view.revision, value)
        cut_off(False)
        caught_up(page, table)
        expect(page.locator(".offline")).to_have_count(0)


def test_a_stream_that_falls_silent_is_given_up_and_opened_again(
    table, served, phones, monkeypatch
):
    monkeypatch.setattr(streams, "BEAT_SECONDS", 1000)
    toy(table)
    page = phones.open(served.port, "/static/icon.svg")
    page.clock.install(time=0)
    page.clock.pause_at(600)
    page.goto("/")
    caught_up(page, table)

    page.clock.run_for(8100)
    expect(page.locator(".offline")).to_be_visible()
    page.clock.run_for(1000)
    expect(page.locator(".offline")).to_have_count(0)


def test_a_phone_outlives_a_restart_of_the_box_and_stays_joined(tmp_path, phones):
    games = {"toy": toy_game.TOY}
    with Table(tmp_path, games) as table, Server(create_app(table, CODE), "127.0.0.1", 0) as first:
        toy(table, None, {"North": 3})
        page = phones.open(first.port)
        caught_up(page, table)
    expect(page.locator(".offline")).to_be_visible()

    with Table(tmp_path, games) as table, Server(create_app(table, CODE), "127.0.0.1", first.port):
        table.answer(table.view.revision, "attack")
        button(page, "2").click()
        expect(page.locator(".question")).to_have_text("Throw.")
        expect(page.locator(".offline")).to_have_count(0)


def test_dropping_and_rejoining_200_times_leaks_no_thread(table, served, phones, monkeypatch):
    monkeypatch.setattr(streams, "LOOK_SECONDS", 0.05)
    toy(table)
    page = phones.open(served.port)
    caught_up(page, table)
    threads, opened, respond = threading.active_count(), [], served.streams.respond
    monkeypatch.setattr(served.streams, "respond", lambda news: opened.append(1) or respond(news))

    page.evaluate("""async () => {
        const warnings = document.querySelector(".warnings");
        const after = (name) => new Promise((resolve) => {
            new MutationObserver((_, observer) => resolve(observer.disconnect()))
                .observe(warnings, { childList: true });
            dispatchEvent(new Event(name));
        });
        for (let i = 0; i < 200; i++) await after("offline").then(() => after("online"));
    }""")

    assert len(opened) >= 200
    eventually(lambda: served.streams.open == 1)
    eventually(lambda: threading.active_count() <= threads)
    press_main(page)
    expect(page.locator(".question")).to_have_text("Place 3 troops.")


def test_a_half_made_answer_survives_updates_and_a_dismissed_notice_stays_away(
    table, served, phones
):
    toy(table, None)
    table.set_fault("camera", "The camera is unplugged.")
    page = phones.open(served.port)
    south = option(page, "South").locator("input")
    south.fill("2")
    button(page, "Dismiss").click()

    table.set_status("tray", {"state": "idle"})
    table.correct(table.view.revision, {"troops": {"North": 7}})
    for _ in "live", "reloaded":
        caught_up(page, table)
        expect(south).to_have_value("2")
        expect(page.locator(".warning")).to_have_count(0)
        page.reload()

    press_main(page)
    expect(page.locator(".question")).to_have_text("Attack?")
    assert table.view.board["troops"] == {"North": 7, "South": 3}

    table.answer(table.view.revision, "attack")
    table.answer(table.view.revision, 1)
    enter_dice(page, [[6]])
    table.answer(table.view.revision, "done")
    expect(page.locator(".warning")).to_contain_text("moved on before you finished")


def test_a_late_reply_does_not_bring_back_a_notice_and_a_double_tap_answers_once(
    table, served, phones, monkeypatch
):
    toy(table)
    answer, replying = table.answer, threading.Event()
    monkeypatch.setattr(table, "answer", lambda *given: (answer(*given), replying.wait(20))[0])
    page = phones.open(served.port)
    page.locator(".actions .primary").dblclick()
    expect(page.locator(".question")).to_have_text("Place 3 troops.")
    assert table.view.step == 1

    answer(table.view.revision, {"North": 3})
    caught_up(page, table)
    with page.expect_response("**/api/answer") as late:
        replying.set()
    assert late.value.json()["step"] == 1
    button(page, "Attack").click()
    expect(page.locator(".question")).to_have_text("What stake?")


def test_undo_while_shambler_thinks_leaves_one_game(table, served, phones, monkeypatch):
    thought, think = threading.Event(), toy_game.TOY.think
    monkeypatch.setattr(toy_game.TOY, "think", lambda *asked: thought.wait(20) and think(*asked))
    toy(table, None, {"North": 3})
    before = table.view
    page = phones.open(served.port)
    button(page, "End turn").click()
    expect(page.locator(".question")).to_contain_text("thinking")

    undo(page, table)
    with page.expect_response("**/api/answer") as late:
        thought.set()

    assert late.value.status == 409
    assert (table.view.step, table.view.board) == (before.step, before.board)
    expect(page.locator(".warning")).to_have_count(0)
    button(page, "End turn").click()
    expect(page.locator(".question")).to_have_text("Bo, it is your turn.")


def test_undo_across_a_tie_break_gives_the_same_target(table, served, phones):
    def drew_lots(view):
        return b'"by_lot":true' in bytes(table.store.record(view.saved_id, view.step).events)

    people = People(table, "zombie-risk", tracking="full")
    while not drew_lots(table.view):
        asked, value = table.view.prompt, people.next_answer()
        first = table.answer(table.view.revision, value)
    page = phones.open(served.port)

    undo(page, table)
    revision = table.view.revision
    give(page, asked, value)
    moved_on(page, revision)

    assert (table.view.board, table.view.prompt) == (first.board, first.prompt)
    read_on(page)
    expect(page.locator(".question")).to_have_text(first.prompt.text)


def test_buttons_camera_and_phone_mix_and_are_undone_a_step_at_a_time(table, phones, monkeypatch):
    monkeypatch.setattr(model, "REACTION", 0)
    monkeypatch.setattr(sources, "Stage", lambda _: Stage(random.Random(1)))
    with box_pins.served(table, replace(box_pins.QUIET, camera=CameraSettings("drawn"))) as box:
        fingers = box_pins.Fingers(box, monkeypatch)
        page = phones.open(box.server.port, code=box.address.code)
        toy(table)
        prompts = [table.view.prompt]
        for move in (
            lambda: press_main(page),
            lambda: press_main(page),
            lambda: fingers.press(Press.OK),
            lambda: button(page, "4").click(),
            lambda: button(page, "Throw").click(),
        ):
            caught_up(page, table)
            box.loop.settle()
            revision = table.view.revision
            move()
            moved_on(page, revision)
            prompts.append(table.view.prompt)
        sources_seen = [entry.given.source for entry in table.view.recent[1:]]
        assert sources_seen == ["phone", "phone", "buttons", "phone", "camera"]

        for number, prompt in enumerate(prompts[-2::-1]):
            box.loop.settle()
            fingers.press(Press.BACK) if number % 2 else undo(page, table)
            expect(page.locator(".question")).to_have_text(prompt.text)
            assert table.view.step == 4 - number
        phones.close()


def test_a_tap_aimed_at_the_last_question_answers_nothing_and_says_what_was_taken(
    table, served, phones
):
    toy(table, *TO_THE_ROLL[:2])
    page = with_clock(phones, served.port)
    end_turn = button(page, "End turn").bounding_box()
    page.clock.pause_at(600)

    taken = table.answer(table.view.revision, "done")
    caught_up_at_once(page, table)
    page.clock.run_for(150)
    page.mouse.click(end_turn["x"] + 20, end_turn["y"] + 20)
    page.clock.resume()

    expect(page.locator(".warning")).to_contain_text("Not taken")
    expect(page.locator(".warning")).to_contain_text("The last step was End turn (Attack?)")
    assert table.view.step == taken.step
    with page.expect_request_finished(lambda request: request.method == "POST"):
        press_main(page)
    expect(page.locator(".question")).to_have_text("Place 3 troops.")

    toy(table, names=("Cy", "Di"))
    expect(page.locator(".warning")).to_contain_text("on the table: Toy Siege, with Cy and Di")


def test_from_plain_http_a_phone_joins_and_stays_awake_with_no_sound_track(table, served, phones):
    toy(table)
    page = phones.open(served.port, code=None)
    assert page.evaluate("[isSecureContext, 'wakeLock' in navigator]") == [False, False]

    expect(page.locator(".signed-out")).to_be_hidden()
    page.keyboard.press("Escape")
    page.get_by_label("Type the table code").fill("WRONG")
    page.keyboard.press("Enter")
    expect(page.locator("dialog .error")).to_contain_text("not the table code")
    page.keyboard.type(CODE.lower() + "\n")
    press_main(page)
    expect(page.locator(".question")).to_have_text("Place 3 troops.")

    eventually(lambda: page.locator("video").evaluate("v => !v.paused && v.videoWidth > 0"))
    assert page.locator("video").evaluate("v => v.srcObject.getAudioTracks().length") == 0

    page.context.clear_cookies()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator(".signed-out")).to_be_visible()
    page.keyboard.type(CODE + "\n")
    table.answer(table.view.revision, {"North": 3})
    caught_up(page, table)
