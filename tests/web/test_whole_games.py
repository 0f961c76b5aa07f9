"""Every registered game, at each level of tracking, from its start to its recap in a browser.

The game is played on the table, and the page then walks its steps at three sizes. It also gives
the last answer and, in one game of each drawing, the first to each kind of prompt. To keep this
short the walk takes the opening and the fullest step of each shape. SHAMBLER_EVERY_STEP walks
them all, and SHAMBLER_EVERY_ANSWER gives every answer on the page.
"""

import os
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from playwright.sync_api import expect

from companion.play.table import Table
from companion.reports.recap import recap
from tests.browser import CODE, PHONE, TALL_PHONE, TV, Phones, chromium
from tests.every_game import LEVELS
from tests.web.players import People, caught_up, give, moved_on, visit
from web.app import create_app
from web.server import Server

WALK = Path(__file__).with_name("walk.js").read_text()
OPENING = 8
SHORT_GAMES = {
    "zombie-plague": {"zombie_players": 1, "cards": "shambler", "starting_zombies": 2},
}
GAMES = [
    *((game_id, {**level, **SHORT_GAMES.get(game_id, {})}) for game_id, level in LEVELS),
    ("zombie-risk", {"names": ["Ada"], "goal": "last-stand", "tracking": "horde"}),
    ("zombie-risk", {"names": ["Ada", "Bo", "Cy"], "bots": ["Bo", "Cy"], "tracking": "full"}),
]
ANSWERED_ON_THE_PAGE = [
    ("zombie-risk", {"tracking": "horde"}),
    ("pvz-advanced", {"tracking": "full"}),
    ("pvz-skirmish", {}),
    ("zombie-plague", SHORT_GAMES["zombie-plague"]),
]


def played(people):
    """The view at every step of their game, and the answer to each but the last."""
    table = people.table
    views, values = [table.view], []
    while table.view.prompt:
        assert table.view.round <= people.game.round_limit
        values.append(people.next_answer())
        views.append(table.answer(table.view.revision, values[-1]))
    return views, values


def shape(view):
    return view.phase, type(view.prompt), bool(view.checklist), bool(view.recent[-1].throw)


def outcome(view):
    """Without the answer's own words, which follow the order of the taps."""
    return view.board, view.recent[-1].throw, (view.prompt or view.result).text


def letters(view):
    lines = [*(line.full for line in view.headline), *(item.text for item in view.checklist)]
    return sum(map(len, lines)) + 2 * len((view.prompt or view.result).text)


def worth_walking(views):
    if "SHAMBLER_EVERY_STEP" in os.environ:
        return views
    fullest = {shape(view): view for view in sorted(views[OPENING:], key=letters)}
    return [*views[:OPENING], *sorted(fullest.values(), key=lambda view: view.step)]


def out_of_view(page, views):
    """What a player could not see, at each size."""
    shown = page.evaluate_handle("JSON.parse", msgspec.json.encode(views).decode())
    faults = []
    for width, height in PHONE, TALL_PHONE, TV:
        page.set_viewport_size({"width": width, "height": height})
        faults += page.evaluate(WALK, shown)
    return faults


def answer_on_page(page, table, step, value):
    before = table.go_to(table.view.revision, step)
    caught_up(page, table)
    expect(page.locator(".question")).to_have_text(before.prompt.text)
    give(page, before.prompt, value)
    moved_on(page, before.revision)


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """One table and one phone for all the games, as opening a page costs as much as a walk."""
    with (
        Table(tmp_path_factory.mktemp("evening") / "data") as table,
        Server(create_app(table, CODE), "127.0.0.1", 0) as server,
        closing(Phones(chromium())) as phones,
    ):
        yield table, phones.open(server.port), phones.errors


@pytest.mark.parametrize(("game_id", "options"), GAMES, ids=str)
def test_a_whole_game(evening, game_id, options):
    table, page, errors = evening
    errors.clear()
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    page.context.set_offline(True)
    views, values = played(People(table, game_id, **options))
    page.context.set_offline(False)
    visit(page, "Table")
    caught_up(page, table)
    expect(page.locator(".drawing > :not(.listing)")).to_be_attached()
    page.get_by_role("link", name="See the recap").click()
    expect(page.locator(".outcome")).to_have_text(table.view.result.text)
    fallen = [each.player for each in recap(table, table.view.saved_id).falls]
    assert [text.split()[0] for text in page.locator(".falls p").all_inner_texts()] == fallen
    page.go_back()

    # An answer replaces all that came after it, so these go from the last step to the first.
    steps = range(len(values))[::-1]
    firsts = {(type(views[step].prompt), type(values[step])): step for step in steps}
    if (game_id, options) not in ANSWERED_ON_THE_PAGE:
        firsts = {}
    for step in steps:
        if step in (steps[0], *firsts.values()) or "SHAMBLER_EVERY_ANSWER" in os.environ:
            answer_on_page(page, table, step, values[step])
            assert outcome(table.view) == outcome(views[step + 1])

    undone = table.undo(table.view.revision)
    caught_up(page, table)
    assert out_of_view(page, [*worth_walking(views), undone]) == []
    assert errors == []
