from playwright.sync_api import expect

from companion.pvz.card_file import NAME, read_cards
from companion.pvz.cards import Card
from tests.browser import browser, phones, serious_violations, served  # noqa: F401
from tests.companion.pvz_skirmish.scenes import card_file

ODD_NAME = '<b>"Pea" \\ 🌱</b>'


def test_the_owner_enters_changes_and_deletes_cards(table, served, phones):  # noqa: F811
    page = phones.open(served.port, "/cards")

    def press(name):
        page.get_by_role("button", name=name).click()

    def fill(*taps, **fields):
        for name, value in fields.items():
            page.locator(f"#cards [name={name}]").fill(value)
        for name in (*taps, "Save"):
            press(name)

    def saved():
        return read_cards(table.shelf.read(NAME))

    press("Add a card")
    assert serious_violations(page) == []
    from_another_phone = {"name": "Other", "faction": "Zombies", "coins": 1}
    table.shelf.write(NAME, card_file(from_another_phone).encode())
    fill("Plants", "2 coins", "-1 to their die", "The invasion", name=ODD_NAME)
    expect(page.get_by_role("status")).to_have_text(f"{ODD_NAME} is saved.")
    pea = Card(ODD_NAME, "Plants", 2, effect="bonus", amount=-1, lasting=True, whose="enemy")
    assert saved() == [Card(**from_another_phone), pea]

    press("Add an upgrade")
    fill("Zombies", "Deploy more", name="other", cost="3")
    expect(page.locator("#cards .error")).to_contain_text("two entries called other")
    fill(name="Bigger")
    press("Bigger")
    fill(cost="4")
    press("-1 to the enemy's highest die")
    press("Delete")
    expect(page.get_by_role("status")).to_contain_text("is deleted")
    assert saved()[1:] == [Card("Bigger", "Zombies", cost=4, effect="extra-units", lasting=True)]

    press("Undo")
    expect(page.get_by_role("status")).to_contain_text("is saved")
    assert pea in saved()


def test_back_keeps_the_entry_and_a_card_named_in_play_is_played(table, served, phones):  # noqa: F811
    page = phones.open(served.port, "/cards")
    page.get_by_role("button", name="Add a card").click()
    page.get_by_label("The card's name").fill("Cone")
    page.get_by_role("button", name="One more die").click()
    page.go_back()
    expect(page.get_by_role("button", name="Go on with Cone")).to_be_visible()

    view = table.answer(
        table.start("pvz-skirmish", ["Ann"], {"bots_draw": False}).revision, "play-card"
    )
    page.goto("/")
    page.get_by_text(view.prompt.link.label).click()
    page.get_by_role("button", name="Save").click()

    expect(page.get_by_text("Plants play Cone").first).to_be_visible()
    assert read_cards(table.shelf.read(NAME)) == [Card("Cone", "Plants", 1, effect="dice")]

    page.goto("/cards")
    for name in "Throw 1 more die", "Enemy -1 die", "Save":
        page.get_by_role("button", name=name).click()
    expect(page.get_by_role("status")).to_contain_text("in the game on the table too")
    assert table.view.board["cards"]["in_play"][0]["power"] == "The enemy throws 1 die fewer."
    view = table.undo(table.view.revision)
    assert view.board["cards"]["in_play"][0]["power"] == "Throw 1 more die."
