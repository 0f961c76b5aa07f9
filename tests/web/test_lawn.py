import pytest
from playwright.sync_api import expect

from tests.browser import browser, phones, serious_violations, served  # noqa: F401
from tests.web.players import read_on


@pytest.fixture
def page(table, served, phones):  # noqa: F811
    table.start("pvz-skirmish", ["Ann", "Bob"])
    return phones.open(served.port)


def test_groups_that_share_a_line_each_get_an_arrow(table, page):
    for value in [[3, 3]], {"Sidewalk A": 1, "Sidewalk C": 2}:
        table.answer(table.view.revision, value)

    expect(page.locator(".scenes .line")).to_contain_text(["Sidewalk A and Sidewalk C"])
    expect(page.locator(".lawn .arrows > *")).to_have_count(2)


def test_deploying_and_acting_are_taps_on_the_lawn(table, page):
    def square(place):
        return page.locator(f'.lawn [data-place="{place}"]')

    def give(value):
        shown(table.answer(table.view.revision, value))

    def shown(view):
        expect(page.locator("main")).to_have_attribute("data-revision", str(view.revision))
        read_on(page)

    def holds(place, pieces):
        expect(square(place)).to_have_attribute("aria-label", f"{place}: {pieces}")

    give([[3, 3]])
    for place in "Sidewalk B", "Sidewalk B", "Sidewalk D":
        square(place).click()
    page.get_by_role("button", name="OK: 3 in all").click()
    holds("B1", "2 zombies")
    read_on(page)
    square("B1").click()
    holds("B2", "2 zombies, has acted")

    give("done")
    give([[2, 2]])
    square("B3").click()
    square("D9").click()
    page.get_by_role("button", name="OK: 2 in all").click()
    holds("D9", "1 plant")
    square("D9").click()
    expect(page.get_by_text("D9 shoots at D1").first).to_be_visible()
    give([[6]])
    holds("D1", "empty")
    square("B2").click()
    expect(page.get_by_text("B3 attacks B2, 1 plant against 2 zombies").first).to_be_visible()

    assert page.locator(".lawn [data-place]").count() == 5 * (1 + 9 + 1)
    assert serious_violations(page) == []
