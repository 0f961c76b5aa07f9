"""Zombie Plague's drawing, tapped on a phone, and its print pack."""

import re

from playwright.sync_api import expect

from companion.zombie_plague.board_file import FILE_NAME
from tests.browser import browser, phones, serious_violations, served  # noqa: F401
from tests.companion.zombie_plague.test_board_file import COTTAGE
from tests.web.players import button, caught_up, details, place, read_on, tap, tool

ANN = "<b>Ann"
MM = 96 / 25.4


def ann_at(table, square, **board):
    view = table.start("zombie-plague", [ANN], {"starting_zombies": 2}, seed=1)
    view = table.answer(view.revision, "west")
    view = table.answer(view.revision, "A14 east")
    table.correct(view.revision, {"humans": {ANN: {"square": square, "weapon": "rifle"}}, **board})


def test_a_turn_and_a_correction_by_tapping(table, served, phones):  # noqa: F811
    ann_at(table, "K14", zombies={"1": {"square": "O14"}})
    page = phones.open(served.port)
    read_on(page)
    expect(page.locator(".plague .ghost")).to_have_count(1)
    assert page.locator(".covers.now").get_attribute("d").count("M") == 4
    assert serious_violations(page) == []

    tap(page, "L14", "east")
    expect(place(page, "L14")).to_have_accessible_name(f"{ANN} on L14, facing east, Rifle")

    tap(page, "M15")
    expect(place(page, "M15")).to_have_accessible_name(f"Bookshelf, searched by {ANN}")
    table.answer(table.view.revision, "lucky")
    caught_up(page, table)
    tap(page, "G14/H14")
    expect(place(page, "G14/H14")).to_have_accessible_name("Front door, barricaded")

    def move_zombie_1():
        tool(page, "Correct the board")
        tap(page, "Zombie 1")
        button(page, "Move Zombie 1 to P16").press("Enter")
        button(page, "Face south").press("Enter")
        expect(place(page, "Zombie 1")).to_have_accessible_name("Zombie 1 on P16, facing south")

    before = table.view
    move_zombie_1()
    button(page, "Cancel").click()
    expect(page.locator(".plague .zombie").first).not_to_have_accessible_name(re.compile("P16"))
    assert table.view.revision == before.revision

    move_zombie_1()
    button(page, "Save").click()
    expect(button(page, "Save")).to_have_count(0)
    assert table.view.board["zombies"]["1"]["square"] == "P16"
    expect(details(page)).to_contain_text("Workbench, Car, Closet, Cupboard, Trunk")


def test_the_board_shows_where_the_buttons_have_steered_to(table, served, phones):  # noqa: F811
    ann_at(table, "K14")
    page = phones.open(served.port)
    read_on(page)
    for facing, angle in ("east", 90), ("south", 180):
        lit = {"option": f"L14 {facing}", "places": ["L14", facing]}
        table.set_status("lit", {**lit, "revision": table.view.revision})
        turned = re.compile(rf"rotate\({angle}\)")
        expect(page.locator(".plague .ghost")).to_have_attribute("transform", turned)
    assert page.locator(".plague .arrow.prompt").count() == 0


def test_the_coordinates_stay_in_view_and_a_near_miss_is_harmless(table, served, phones):  # noqa: F811
    ann_at(table, "I14", barricades={"G14/H14": True})
    page = phones.open(served.port)
    read_on(page)
    expect(button(page, "All")).to_be_visible()
    for coordinate in "I", "14":
        label = page.locator(".rulers").get_by_text(coordinate, exact=True)
        expect(label).to_be_in_viewport(ratio=0.9)

    before = table.view.revision
    place(page, "G14/H14").click()
    expect(page.locator('[data-option="clear G14/H14"]')).to_be_visible()
    assert table.view.revision == before


def test_the_print_pack_has_every_square_at_25_mm_on_either_paper(table, served, phones):  # noqa: F811
    page = phones.open(served.port, "/plague/print")
    expect(page.locator(".tile")).to_have_count(8)
    assert len(set(page.locator(".coordinate").all_text_contents())) == 24 * 20
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator(".summary")).to_contain_text("Brian S. Roe and Scott W. Kilander")
    assert page.locator(".stand-up.zombie").count() == 24
    sheets = " ".join(page.locator(".tile p").all_text_contents())
    assert not re.search("to [GNR]10", sheets), "a door or window lies on a cut"
    assert "Living room" in " ".join(
        " ".join(page.locator(".plan-name").all_text_contents()).split()
    )

    page.emulate_media(media="print")
    tiles = [tile.bounding_box() for tile in page.locator(".tile svg").all()]
    assert round(sum(tile["width"] for tile in tiles) / MM) == 2 * 24 * 25
    assert round(tiles[0]["height"] / MM) == 10 * 25
    for paper in "A4", "Letter":
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 12

    table.start("zombie-plague", ["Ann"])
    table.shelf.write(FILE_NAME, COTTAGE.replace("Cottage", "<i>Jo's").encode())
    page.reload()
    expect(page.locator(".tile")).to_have_count(2)
    expect(page.locator("h2").first).to_have_text("Zombie Plague: <i>Jo's")
    page.goto(f"{page.url}?board=table")
    expect(page.locator("h2").first).to_have_text("Zombie Plague: The authors' house")
