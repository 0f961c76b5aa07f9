"""Bots at set-up, seats and rules in mid-game, and the end of the night, in a real browser."""

from playwright.sync_api import expect

from tests import toy_game
from tests.browser import serious_violations
from tests.web.players import button, caught_up, option, toy, visit


def seats(table):
    return [(seat.name, seat.plays) for seat in table.view.seats]


def test_new_game_fits_a_screen_seats_bots_and_remembers_names(table, served, phones):
    table.games = {name: game for name, game in table.games.items() if name != "toy"}
    page = phones.open(served.port, "/?game=pvz-advanced#new")
    expect(page.get_by_label("Advanced Play")).to_be_checked()
    page.get_by_label("Name of player 1").fill("Ada")
    rows = page.locator(".games input")
    for row in [*range(1, rows.count()), 0]:
        rows.nth(row).check()
        while page.locator(".seat").count() < 4 and button(page, "Add a player").count():
            button(page, "Add a player").click()
        assert page.locator(".sheet").evaluate("(all) => all.scrollHeight <= all.clientHeight"), row
    button(page, "Remove player 4").click()
    button(page, "Bot plays player 2").click()
    button(page, "Bot plays player 3").click()
    with page.expect_request_finished(lambda request: request.method == "POST"):
        button(page, "Start the game").click()

    expect(page.locator(".screen")).to_be_visible()
    assert seats(table)[:3] == [("Ada", "person"), ("Blue", "bot"), ("Green", "bot")]
    assert (table.view.options.tracking, table.view.options.pieces) == ("full", "front")

    table.delete(table.view.saved_id)
    expect(page.get_by_label("Name of player 1")).to_have_value("Ada")
    expect(button(page, "Bot plays player 3")).to_have_attribute("aria-pressed", "true")


def test_seats_and_rules_change_and_the_night_ends_and_starts_again(
    table, served, phones, monkeypatch
):
    monkeypatch.setattr(toy_game.TOY, "takes_latecomers", True)
    monkeypatch.setattr(toy_game.TOY, "seat_kinds", ("person", "bot", "nobody"))
    toy(table)
    page = phones.open(served.port, "/#seats")
    page.get_by_label("Name of Ann").fill("Bo")
    page.keyboard.press("Enter")
    expect(page.locator(".warning")).to_contain_text("Two players are called Bo")
    page.get_by_label("Name of Ann").fill("<b>Anne")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Name of <b>Anne")).to_be_visible()
    assert serious_violations(page) == []

    def change(make):
        make()
        expect(page.locator(".screen")).to_be_visible()
        caught_up(page, table)
        visit(page, "Seats and rules")

    change(page.get_by_label("Who plays Bo").get_by_text("Bot").click)
    page.get_by_label("Their name").fill("Cy")
    change(button(page, "Join").click)
    change(page.get_by_label("Who plays Cy").get_by_text("Gone home").click)
    expect(page.get_by_label("Goal")).to_have_count(0)
    page.get_by_label("Raids").select_option("Off")
    change(button(page, "Save the rules").click)
    wanted = [("<b>Anne", "person"), ("Bo", "bot"), ("Shambler", "bot"), ("Cy", "nobody")]
    assert (seats(table), table.view.options.raids, table.view.step) == (wanted, False, 5)

    visit(page, "Call it a night")
    expect(page.get_by_text(toy_game.TOY.standings_rule)).to_be_visible()
    expect(page.get_by_text(table.view.packing.text)).to_be_visible()
    button(page, "See who would win").click()
    expect(page.locator(".screen")).to_be_visible()
    assert table.view.result is None
    option(page, next(each.id for each in table.view.prompt.options if each.drastic)).click()
    expect(page.locator("h1")).to_have_text("Game over")
    ended = table.view.saved_id
    button(page, "Play again").click()
    expect(page.locator(".question")).to_have_text("<b>Anne, it is your turn.")
    assert (table.view.saved_id, seats(table)) == (ended + 1, wanted[:3])
    visit(page, "Seats and rules")
    expect(page.locator(".in-force li")).to_have_text(["Goal: 10", "Raids: Off"])
    button(page, "Menu").click()
    assert page.locator(".menu a").count() <= 7
    expect(page.locator(".warning")).to_have_count(0)
