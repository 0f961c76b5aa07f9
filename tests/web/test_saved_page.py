from playwright.sync_api import expect

from companion.pvz.card_file import EXAMPLE
from tests.browser import browser, phones, serious_violations, served  # noqa: F401


def test_one_phone_downloads_deletes_and_restores_and_another_follows(table, served, phones):  # noqa: F811
    table.shelf.write("pvz-cards.toml", EXAMPLE.encode())
    table.start("zombie-risk", ["Ann", "Bob"])
    table.start("zombie-plague", ["Cy"])
    page, other = (phones.open(served.port, "/#saved") for _ in range(2))
    expect(other.locator("[data-game]")).to_have_count(2)
    expect(page.get_by_text("calls a download insecure, choose Keep")).to_be_visible()
    with page.expect_download() as box:
        page.get_by_role("button", name="Download all").click()

    delete = page.locator("[data-game='1']").get_by_role("button", name="Delete")
    delete.scroll_into_view_if_needed()
    place = delete.bounding_box()
    delete.click()
    expect(delete).to_have_text("Delete for good")
    assert delete.bounding_box() == place
    delete.click()
    expect(other.locator("[data-game]")).to_have_count(1)

    page.get_by_label("Restore").set_input_files(box.value.path())
    expect(page.get_by_role("status").last.locator("p")).to_have_text(
        ["Restored 1 game.", "Restored 1 file.", "1 game was here already."]
    )
    expect(other.locator("[data-game]")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert serious_violations(page) == []
