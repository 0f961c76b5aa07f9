"""Zombie Plague's drawing, tapped on a phone."""

import re

from playwright.sync_api import expect

from tests.browser import browser, phones, serious_violations, served  # noqa: F401


def place(page, name):
    return page.locator(f'.plague [data-place="{name}"]')


def test_a_turn_and_a_correction_by_tapping(table, served, phones):  # noqa: F811
    view = table.start("zombie-plague", ["<b>Ann"], {"starting_zombies": 2}, seed=1)
    view = table.answer(view.revision, "west")
    view = table.answer(view.revision, "A14 east")
    ann = {"square": "K14", "weapon": "rifle"}
    table.correct(view.revision, {"humans": {"<b>Ann": ann}, "zombies": {"1": {"square": "O14"}}})
    page = phones.open(served.port)
    expect(page.locator(".plague-aside")).to_contain_text("T3, E4, N11, M15, H19, P19")
    assert page.locator(".covers.now").get_attribute("d").count("M") == 4
    assert serious_violations(page) == []

    place(page, "L14").click()
    place(page, "east").click()
    expect(place(page, "L14")).to_have_accessible_name("<b>Ann on L14, facing east, Rifle")

    place(page, "M15").click()
    expect(place(page, "M15")).to_have_accessible_name("Search square M15, searched by <b>Ann")
    table.answer(table.view.revision, "lucky")
    place(page, "G14/H14").click()
    expect(place(page, "G14/H14")).to_have_accessible_name("The door G14/H14, barricaded")
    assert page.locator(".plague .arrow").count() >= 2, "the zombies' paths"

    page.get_by_role("button", name="Correct", exact=True).click()
    place(page, "Zombie 1").click()
    page.get_by_role("button", name="Move Zombie 1 to P16").click()
    expect(place(page, "Zombie 1")).to_have_attribute("aria-label", re.compile("on P16"))
    page.get_by_role("button", name="Face south").click()
    expect(place(page, "Zombie 1")).to_have_accessible_name("Zombie 1 on P16, facing south")
    assert table.view.board["zombies"]["1"]["square"] == "P16"
