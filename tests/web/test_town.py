"""The town's board, the owner's map editor and the printable practice map, in a browser."""

import re

from playwright.sync_api import expect

from companion.pvz_town.maps.file import practice_text, read_draft, read_map
from companion.pvz_town.maps.sheet import Territory
from tests.browser import TABLET, serious_violations
from tests.web.players import button
from tests.web.test_town_draft import drafts_in, picture
from tests.web.tracing import PRACTICE, Owner, photo_of

ODD_NAME = '<img src=x> "Isle"'


def wait_until_saved(page):
    expect(page.get_by_role("status")).to_have_text("Draft saved on the box.")


def test_taps_on_the_map_choose_an_invasion(table, served, phones):
    view = table.start("pvz-basic", ["Ann", "Bo"], {"tracking": "full"})
    for value in None, "Plants", {"Peel Hill": 3}:
        view = table.answer(view.revision, value)
    page = phones.open(served.port, size=TABLET)
    expect(page.locator(".town .ours")).to_contain_text("practice map, not the box's")

    page.locator('[data-place="Peel Hill"]').click()
    page.get_by_role("button", name="Windy Knoll, 6 gnomes, in fog, Windmill").click()

    expect(page.get_by_text("5 against 6 gnomes. Only 2 dice")).to_be_visible()
    assert table.view.prompt.dice[0].max == 2


def test_the_editor_checks_each_tap_and_loses_no_draft(served, phones):
    page = phones.open(served.port, "/town/map")
    checks = page.get_by_label("Checks")
    expect(checks).to_contain_text("20 of 30 territories")
    button(page, "Names").click()
    for name in "potter’s  field", ODD_NAME:
        page.get_by_label("New territory").fill(name)
        button(page, "Add").click()
        if name != ODD_NAME:
            expect(page.locator(".progress")).to_contain_text("Potter's Field is listed already")
    expect(checks).to_contain_text("21 of 30 territories")

    page.route("**/api/town/draft", lambda route: route.abort())
    button(page, "Fog").click()
    button(page, ODD_NAME).click()
    expect(page.locator(".progress")).to_contain_text("kept on this phone")
    page.unroute("**/api/town/draft")
    page.reload()
    expect(checks).to_contain_text("2 of 11 in fog")
    expect(button(page, "Fog")).to_have_attribute("aria-pressed", "true")

    button(page, "Names").click()
    page.get_by_label("Name of Pituitary Glen").fill("Glen")
    page.keyboard.press("Tab")
    wait_until_saved(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    sheet = read_draft(download.value.path().read_text(encoding="utf-8"))
    assert (sheet.territory[-1].name, sheet.territory[-1].fog) == (ODD_NAME, True)
    assert "Glen" in sheet.scenario[0].wagons


def test_an_imported_map_is_finished_by_taps_and_then_played_on(table, served, phones):
    unfinished = practice_text().replace("practice = true\n", "").replace("bonus = 2\n", "", 1)
    for part in 'region = "Compost Heights"\n', '"Windy Knoll" = 6\n':
        unfinished = unfinished.replace(part, "", 1)
    unfinished = unfinished.replace('site = "Windmill"', 'site = "?"')
    page = phones.open(served.port, "/town/map")
    file = {"name": "map.toml", "mimeType": "text/plain", "buffer": unfinished.encode()}
    page.get_by_label("Import").set_input_files(file)
    expect(page.get_by_label("Checks")).to_contain_text("1 in no region")

    button(page, "Regions").click()
    button(page, "Windy Knoll").click()
    slow_saves = []
    page.route("**/api/town/draft", lambda route: slow_saves.append(route), times=1)
    with page.expect_request("**/api/town/draft"):
        page.get_by_label("Bonus").select_option("5")
    page.get_by_text("Rename or remove this region").click()
    button(page, "Remove Compost Heights").click()
    slow_saves[0].continue_()
    expect(page.get_by_role("status")).to_have_text("Draft saved on the box.")
    expect(page.locator(".progress")).to_contain_text(
        "“Hold Compost Heights” needs Compost Heights"
    )
    button(page, "Sites").click()
    page.get_by_label("Windy Knoll").select_option("Windmill")
    button(page, "Borders").click()
    button(page, "Mulch Gate").click()
    button(page, "Next").click()
    expect(page.get_by_label("Neighbours of (1 of 30 done)")).to_contain_text("✓ Heap Top")
    button(page, "Scenarios").click()
    button(page, "Windy Knoll empty").click()
    assert serious_violations(page) == []
    button(page, "Use this map").click()
    expect(page.get_by_role("status")).to_have_text("New games use this map.")

    assert read_map(table.shelf.read("pvz-map.toml")).region[0].bonus == 5
    lands = table.start("pvz-basic", ["Ann"]).board["territories"]
    assert (lands["Windy Knoll"]["owner"], lands["Windy Knoll"]["units"]) == ("Plants", 3)
    assert "Heap Top" in lands["Mulch Gate"]["borders"]


def test_the_practice_map_is_traced_from_a_photo_which_becomes_the_drawing(table, served, phones):
    page = phones.open(served.port, "/town/practice")
    photo = photo_of(page)
    page.goto("/town/map")
    owner = Owner(page)
    owner.trace(photo)

    def facts(sheet):
        bonus = {region.name: (n, region.bonus) for n, region in enumerate(sheet.region)}
        return {
            each.name: (bonus[each.region], {*each.borders}, each.fog, bool(each.site))
            for each in sheet.territory
        }

    assert facts(read_map(table.shelf.read("pvz-map.toml"))) == facts(PRACTICE)
    assert owner.taps <= 110
    assert serious_violations(page) == []
    table.start("pvz-advanced", ["Ann"])
    with page.expect_response("**/api/town/photo/*") as fetched:
        page.goto("/")
    assert fetched.value.ok
    page.locator(".stage > svg").hover()
    page.mouse.wheel(0, -500)
    expect(page.locator(".stage .name").first).to_be_visible()


def test_a_rulebook_name_is_finished_by_enter_and_brings_what_is_known_of_it(served, phones):
    page = phones.open(served.port, "/town/map")
    file = {
        "name": "board.png",
        "mimeType": "image/png",
        "buffer": picture((3200, 900), "PNG").read(),
    }
    sent = []
    page.on("request", lambda each: each.method == "PUT" and sent.append(each.all_headers()))
    page.get_by_label("Take or pick a photo").set_input_files(file)
    page.locator(".tracing image").click()
    assert sent[0]["content-type"] == "image/jpeg", "the page shrinks it"
    button(page, "Next: Names").click()
    page.get_by_label("Name of this place").fill("fogg")
    page.keyboard.press("Enter")
    button(page, "Fog").click()
    page.locator(".marker").click()

    expect(page.locator(".hint")).to_contain_text("1 of 11")
    expect(page.locator(".marker title")).to_have_text(["Foggy Bottom"])

    button(page, "Lists").click()
    button(page, "Start again").click()
    page.get_by_label("Take or pick a photo").set_input_files(file)
    page.locator(".tracing image").click()
    expect(button(page, "Places")).to_have_attribute("aria-pressed", "true")


def test_a_name_that_no_place_has_is_asked_about_and_keeps_its_wagons(table, served, phones):
    drafts = drafts_in(table.shelf.folder)
    sheet = read_draft(practice_text().replace("Peel Hill", "Pitu"))
    sheet.territory.append(Territory("Pituitary Glen"))
    sheet.scenario[1].wagons = ["Pituitary Glen"]
    drafts.keep(sheet)
    drafts.take_photo(picture())
    page = phones.open(served.port, "/town/map")
    button(page, "Check").click()
    expect(page.get_by_text("Scenario 2 has a wagon there")).to_be_visible()

    page.get_by_label("It is the place called").select_option("Pitu")
    button(page, "Use this map").click()

    expect(page.get_by_role("link", name="Play on it")).to_be_visible()
    mended = drafts.sheet()
    assert mended.territory[-1].borders == sheet.territory[1].borders
    assert mended.scenario[1].wagons == ["Pituitary Glen"]
    assert mended.scenario[0].plants["Pituitary Glen"] == 3


def test_the_practice_map_prints_on_two_pages_and_says_that_it_is_ours(served, phones):
    page = phones.open(served.port, "/town/practice")
    expect(page.locator(".sketch g")).to_have_count(30)
    expect(page.get_by_text("our own practice map, not the box's.")).to_have_count(2)
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True))) == 2
