import pytest
from playwright.sync_api import expect

from companion.kit.prompts import Roll
from tests.browser import browser, phones, serious_violations, served  # noqa: F401
from tests.web.players import People


@pytest.fixture
def page(table, served, phones):  # noqa: F811
    table.start("pvz-skirmish", ["Ann", "Bob"])
    return phones.open(served.port)


def test_a_short_checklist_is_shown_whole_even_beside_the_dice_keys(table, served, phones):  # noqa: F811
    view = People(table, "pvz-skirmish", ["Ann"], seed=7).play_until(
        lambda view: isinstance(view.prompt, Roll) and view.round > 1 and len(view.checklist) == 4
    )
    page = phones.open(served.port)

    expect(page.locator(".strip > span:not(.row):visible")).to_have_count(len(view.checklist))
    expect(page.locator(".strip .some")).to_be_hidden()


def test_deploying_and_acting_are_taps_on_the_lawn(table, page):
    def square(place):
        return page.locator(f'.lawn [data-place="{place}"]')

    def give(value):
        shown(table.answer(table.view.revision, value))

    def shown(view):
        expect(page.locator("main")).to_have_attribute("data-revision", str(view.revision))

    def holds(place, pieces):
        expect(square(place)).to_have_attribute("aria-label", f"{place}: {pieces}")

    give([[3, 3]])
    for place in "Sidewalk B", "Sidewalk B", "Sidewalk D":
        square(place).click()
    page.get_by_role("button", name="OK: 3 in all").click()
    holds("B1", "2 zombies")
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
