"""Every registered game, at each level of tracking, from its start to its recap in a browser.

The game is played on the table, and the page then walks its steps, as the stage does. It also gives
the last answer and, in one game of each drawing, the first to each kind of prompt. To keep this
short the walk takes the opening and the fullest step of each shape. SHAMBLER_EVERY_STEP walks
them all, and SHAMBLER_EVERY_ANSWER gives every answer on the page.
"""

import os
from contextlib import closing

import pytest
from playwright.sync_api import expect

from companion.play.table import Table
from companion.reports.recap import recap
from tests.browser import CODE, PHONE, TALL_PHONE, TV, Phones, chromium
from tests.web.players import People, caught_up, give, moved_on
from tests.web.walking import GAMES, SHORT_GAMES, faults, is_calm, played, share, spread, walk
from web.app import create_app
from web.server import Server

OPENING, FULLEST, SAMPLE = 2, 3, 20
CALM_SHARE = 0.8
"""Of so small a sample. `tests.bench.pages` takes a hundred steps of each game."""
ANSWERED_ON_THE_PAGE = [
    ("zombie-risk", {"tracking": "horde"}),
    ("pvz-advanced", {"tracking": "full"}),
    ("pvz-skirmish", {}),
    ("zombie-plague", SHORT_GAMES["zombie-plague"]),
]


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


def answer_on_page(page, table, step, value):
    before = table.go_to(table.view.revision, step)
    if before.scenes:  # A jump across a whole game leaves much to check.
        table.next(before.revision, len(before.scenes) - 1)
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
        page = phones.open(server.port)
        stage = page.context.new_page()
        stage.on("pageerror", lambda error: phones.errors.append(error.stack))
        stage.goto("/tv")
        stage.get_by_role("button", name="No").click()
        yield table, page, stage, phones.errors


@pytest.mark.parametrize(("game_id", "options"), GAMES, ids=str)
def test_a_whole_game(evening, game_id, options):
    table, page, stage, errors = evening
    errors.clear()
    page.bring_to_front()  # Behind the stage it draws once a second, and each tap waits for that.
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    page.context.set_offline(True)
    views, values = played(People(table, game_id, **options))
    page.context.set_offline(False)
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
    caught_up(stage, table)
    shapes = [*worth_walking(views), undone]
    fullest = sorted(shapes, key=letters)[-FULLEST:]
    assert faults([*walk(page, shapes, PHONE), *walk(page, fullest, TALL_PHONE)]) == []
    assert faults(walk(stage, fullest, TV)) == []
    usual = walk(page, spread(views, SAMPLE), PHONE)
    assert faults(usual) == []
    assert share(usual) >= CALM_SHARE, [" ".join(s["words"]) for s in usual if not is_calm(s)]
    assert errors == []
