"""Every registered game, at each level of tracking, from its start to its recap in a browser.

The page watches every step. It gives the answer the first time that each kind of prompt comes up,
and it gives the last one. To keep this short the rest go straight to the table, unless
SHAMBLER_EVERY_ANSWER is set.
"""

import os

import pytest
from playwright.sync_api import expect

from tests.every_game import LEVELS
from tests.web.players import People, caught_up, give, moved_on

SHORT_GAMES = {
    "zombie-plague": {"zombie_players": 1, "cards": "shambler", "starting_zombies": 2},
}


def answer_on_page(page, table, value):
    before = table.view
    caught_up(page, table)
    expect(page.locator(".question")).to_have_text(before.prompt.text)
    give(page, before.prompt, value)
    moved_on(page, before.revision)
    assert (table.view.step, table.last_value) == (before.step + 1, value)


@pytest.fixture
def noting(table, monkeypatch):
    answer = table.answer

    def noted(revision, value):
        table.last_value = value
        return answer(revision, value)

    monkeypatch.setattr(table, "answer", noted)


@pytest.mark.parametrize(("game_id", "level"), LEVELS, ids=str)
def test_a_whole_game(table, served, phones, noting, game_id, level):
    people = People(table, game_id, **level, **SHORT_GAMES.get(game_id, {}))
    page = phones.open(served.port)
    expect(page.locator(".drawing > :not(.listing)")).to_be_visible()
    seen = set()
    while (view := table.view).prompt:
        assert view.round <= people.game.round_limit
        value = people.next_answer()
        sort = type(view.prompt), type(value)
        if sort in seen and "SHAMBLER_EVERY_ANSWER" not in os.environ:
            table.answer(view.revision, value)
        else:
            seen.add(sort)
            answer_on_page(page, table, value)

    result = table.view.result
    table.undo(table.view.revision)
    answer_on_page(page, table, value)

    assert table.view.result == result
    expect(page.locator(".question")).to_have_text(result.text)
    page.get_by_role("link", name="See the recap").click()
    expect(page.locator(".outcome")).to_have_text(result.text)
