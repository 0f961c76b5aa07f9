"""What the world's map shows of Zombie Risk's hordes."""

from playwright.sync_api import expect

from tests.web.players import People, caught_up, read_on, tool


def test_the_map_shows_a_hordes_choice_its_name_and_the_forecast(table, served, phones):
    people = People(table, "zombie-risk", names=("Ann", "Bob", "Cy", "Di"), seed=3)

    def is_a_choice(view):
        is_asked = getattr(view.prompt, "level", False) and len(view.prompt.options) > 2
        return is_asked and view.board["named_hordes"]

    people.play_until(is_a_choice)
    page = phones.open(served.port)
    caught_up(page, table)
    read_on(page)
    assert page.locator(".arrow.forecast").count() >= len(table.view.prompt.options)
    names = [f"{origin} horde" for origin in table.view.board["named_hordes"].values()]
    expect(page.locator(".named-horde")).to_have_text(names)

    people.play_until(lambda view: view.phase == "reinforce")
    caught_up(page, table)
    read_on(page)
    tool(page, "Forecast")
    ways = sum(map(len, table.view.board["restless"].values()))
    expect(page.locator(".arrow.forecast").nth(ways - 1)).to_be_attached()
