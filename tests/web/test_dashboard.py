"""The dashboard's screens and the world map, in a real browser."""

import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from companion.kit.prompts import Choice
from companion.reports import history
from companion.zombie_risk.world import classic_world
from tests.browser import CODE, PHONE, TABLET, serious_violations
from tests.web.players import (
    People,
    button,
    caught_up,
    enter_dice,
    moved_on,
    place,
    press_main,
    tap,
    tool,
    visit,
)

AWKWARD = '<b>Zoë & "Al"</b>'


def fits(page):
    """Nothing that should only scroll down can be scrolled sideways."""
    return page.evaluate("""[...document.querySelectorAll("html, .screen, .asked, .sheet")]
        .every((part) => part.scrollWidth <= part.clientWidth)""")


def lit(page):
    return set(page.locator(".place.lit").evaluate_all("(all) => all.map((p) => p.dataset.place)"))


@pytest.fixture
def war(table):
    return People(table, "zombie-risk", ("Ada", AWKWARD, "__proto__"), tracking="full")


def test_the_qr_codes_link_joins_and_set_up_starts_a_game(table, served, phones, monkeypatch):
    game = table.games["zombie-risk"]
    preset = replace(game.presets[-1], measured={2: "For two.", 3: "For three."})
    monkeypatch.setattr(game, "presets", (*game.presets[:-1], preset))
    page = phones.open(served.port, f"/?code={CODE}", code=None)
    page.get_by_label("Name of player 1").fill(AWKWARD)
    page.get_by_label("Name of player 2").fill(AWKWARD)
    page.get_by_label("Colour of player 1").select_option("Blue")
    button(page, "Remove player 4").click()
    page.get_by_label("Name of player 3").press("Enter")
    page.get_by_text("More options").click()
    for setting in "tracking", "deal":
        page.locator(f'[data-setting="{setting}"] select').select_option(index=1)
    cap = page.locator('[data-setting="cap"] input')
    cap.fill("77")
    expect(page.get_by_label("As written")).not_to_be_checked()
    page.get_by_label("As written").check()
    expect(cap).not_to_have_value("77")
    page.get_by_label(preset.label).check()
    page.reload()
    expect(page.locator(".about-choice .measured")).to_have_text("For three.")
    assert (serious_violations(page), fits(page), CODE in page.url) == ([], True, False)

    button(page, "Start the game").click()
    expect(page.locator(".warning")).to_contain_text(f"Two players are called {AWKWARD}")
    page.get_by_label("Name of player 2").fill("")
    button(page, "Start the game").click()

    expect(page.locator("h1")).to_have_text(AWKWARD, use_inner_text=True)
    view = table.view
    seats = [(AWKWARD, "Blue"), ("Red", "Red"), ("Green", "Green")]
    assert [(player.name, player.colour) for player in view.players] == seats
    assert {key: getattr(view.options, key) for key in preset.options} == preset.options

    own = [option.id for option in view.prompt.options[::3]]
    tap(page, *own)
    press_main(page)
    moved_on(page, view.revision)
    held = table.view.board["territories"].items()
    assert [name for name, zone in held if zone["owner"] == AWKWARD] == own


def test_every_territory_has_room_for_a_finger_once_its_continent_is_zoomed(war, served, phones):
    war.play_until(lambda view: view.phase == "attack")
    page = phones.open(served.port, size=(PHONE[0], 740))
    zooms = page.locator(".zooms button")
    for number, region in enumerate(classic_world().regions.values(), 1):
        zooms.nth(number).click()
        missed = page.evaluate(
            """(names) => names.filter((name) => {
                const mark = document.querySelector(`[data-place="${name}"]`);
                const box = mark.querySelector(".halo").getBoundingClientRect();
                const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
                const hit = document.elementFromPoint(x, y);
                return box.width < 24 || !mark.contains(hit);
            })""",
            region.territories,
        )
        assert missed == []


def test_taps_on_the_map_deploy_attack_fortify_and_correct(war, table, served, phones):
    view = war.play_until(lambda view: view.phase == "reinforce")
    page = phones.open(served.port)
    zones, world = view.board["territories"], classic_world()
    source, target = next(
        (name, other)
        for name, zone in zones.items()
        for other in world.neighbours[name]
        if zone["owner"] == view.turn and zones[other]["owner"] not in (view.turn, None)
    )
    tap(page, source)
    press_main(page)
    moved_on(page, view.revision)
    armies = zones[source]["armies"] + view.prompt.max
    expect(place(page, source)).to_have_attribute("aria-label", re.compile(f"{armies} armies"))

    caught_up(page, table)
    tap(page, source)
    attacks = [each for each in table.view.prompt.options if each.places[:1] == (source,)]
    expect(page.locator(".tag.odds")).to_have_count(len(attacks))
    assert lit(page) == {each.places[1] for each in attacks}
    assert serious_violations(page) == []
    place(page, target).click()
    expect(page.locator(".gauge")).to_be_visible()
    assert table.view.prompt.places == (source, target)
    expect(page.locator(".gauge")).to_contain_text(f"{table.view.prompt.odds:.0%}")

    tool(page, "Correct the board")
    expect(place(page, "Peru")).to_have_attribute("tabindex", "0")
    tap(page, "Peru")
    page.get_by_label("Zombies", exact=True).fill("7")
    revision = table.view.revision
    press_main(page)
    moved_on(page, revision)
    assert table.view.board["territories"]["Peru"]["zombies"] == 7

    view = war.play_until(lambda view: view.phase == "fortify" and isinstance(view.prompt, Choice))
    move = next(each for each in view.prompt.options if each.places)
    caught_up(page, table)
    tap(page, *move.places)
    moved_on(page, view.revision)
    assert table.view.undo.short == move.label


def test_the_forecast_is_drawn_on_the_map_and_a_tap_asks_about_one_territory(
    war, table, served, phones
):
    view = war.play_until(lambda _: any(len(item.places) > 1 for item in table.forecast()))
    page = phones.open(served.port, size=TABLET)
    tool(page, "Forecast")
    expect(page.locator(".forecast .line")).to_have_count(len(table.forecast()))
    expect(page.locator(".arrow.forecast").first).to_be_visible()
    assert lit(page) == set(table.forecast_places())
    own = table.forecast_places()[0]
    tap(page, own)
    expect(page.locator(".forecast .line")).to_contain_text([i.text for i in table.forecast(own)])
    assert (serious_violations(page), fits(page), table.view) == ([], True, view)


def test_the_keyboard_throws_and_a_misread_die_is_mended_in_place(table, served, phones):
    table.start("toy", ["Ann", "Bo"])
    page = phones.open(served.port, reduced_motion="no-preference")
    caught_up(page, table)
    while not page.evaluate("document.activeElement.matches('.primary')"):
        page.keyboard.press("Tab")
    for question in "Place 3 troops.", "Attack?", "What stake?", "Throw.":
        page.keyboard.press("Enter")
        expect(page.locator(".question")).to_have_text(question)

    enter_dice(page, [[2, 6, 4], [5, 4]])
    dice = page.locator(".thrown .die")
    labels = "(all) => all.map((die) => die.getAttribute('aria-label'))"
    expect(dice).to_have_count(5)
    assert dice.evaluate_all(labels) == ["6, wins", "4, beaten", "2, spare", "5, beaten", "4, wins"]
    expect(dice.first).to_have_css("animation-name", "land")
    page.emulate_media(reduced_motion="reduce")
    expect(dice.first).to_have_css("animation-name", "none")

    button(page, "Misread?").click()
    button(page, "Take back the 2").click()
    enter_dice(page, [[5]])
    expect(page.locator(".headline")).to_contain_text("Guard -2")
    assert (table.view.step, table.view.board["points"]["Ann"]) == (5, 2)


def test_a_game_is_read_back_exported_deleted_and_imported(
    war, table, served, phones, tmp_path, monkeypatch
):
    monkeypatch.setattr(history, "PAGE", 6)
    view = war.play_until(lambda view: view.round == 2 and view.amend)
    end = table.correct(view.revision, {"winner": AWKWARD})
    page = phones.open(served.port)
    for name, shown in (
        ("Recap", ".luck"),
        ("Dice", ".bars"),
        ("Odds", ".bars"),
        ("This phone", ".share"),
        ("Saved games", "[data-file]"),
        ("History", ".hands"),
    ):
        visit(page, name)
        expect(page.locator("h1")).to_have_text(name)
        expect(page.locator(shown).first).to_be_visible()
        assert (serious_violations(page), fits(page)) == ([], True), name
        assert page.locator("b b").count() == 0, "a name became markup"

    visit(page, "Odds")
    kinds = page.get_by_label("Kind of battle").locator("option")
    expect(kinds).to_have_count(len(table.games["zombie-risk"].battles(end.options)))
    assert not any("fog" in kind for kind in kinds.all_inner_texts())
    page.get_by_label("Attackers", exact=True).fill("14")
    ranges = ["0–1", "2–3", "4–5", "6–7", "8–9", "10–11", "12–13", "14"]
    expect(page.locator(".bars").first.locator("small")).to_have_text(ranges)

    visit(page, "History")
    button(page, f"Go back to step {end.step - 3}").click()
    expect(page.locator(".undone")).to_have_count(3)
    button(page, f"Redo to step {end.step}").click()
    expect(page.locator(".undone")).to_have_count(0)
    assert table.view.result == end.result
    button(page, "Earlier steps").click()
    expect(page.locator("[data-step]").first).to_have_attribute("data-step", str(end.step - 6))

    visit(page, "Saved games")
    with page.expect_download() as export:
        button(page, "Export").click()
    button(page, "Delete").click()
    button(page, "Delete for good").click()
    expect(page.locator("[data-game]")).to_have_count(0)
    torn = tmp_path / "torn.gz"
    torn.write_bytes(export.value.path().read_bytes()[:500])
    page.get_by_label("Import a game").set_input_files(torn)
    expect(page.locator(".warning")).to_contain_text("torn.gz was refused. That file is damaged")
    page.get_by_label("Import a game").set_input_files(export.value.path())
    button(page, "Open").click()
    expect(page.locator(".question")).to_have_text(end.result.text)
