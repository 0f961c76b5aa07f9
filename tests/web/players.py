"""People at a table: what they would answer, and how they give it on the dashboard."""

import random

from playwright.sync_api import expect

from companion.kit.answers import checked
from companion.kit.prompts import Allocate, Notice, Number

TO_THE_ROLL = None, {"North": 3}, "attack", 1
"""The toy game's first answers."""


def toy(table, *answers, names=("Ann", "Bo")):
    table.start("toy", names, seed=1)
    for value in answers:
        table.answer(table.view.revision, value)


class People:
    """Starts a game, and answers as the game's own stand-ins would."""

    def __init__(self, table, game_id, names=("Ada", "Bram"), seed=1, bot=None, bots=(), **options):
        """`bot` is the people's style, and `bots` names the seats that Shambler plays."""
        self.table, self.game = table, table.games[game_id]
        table.start(game_id, names, options, seed, bots=bots)
        setup = self.game.setup(names, options, seed, bots=bots)
        styles = [bot or self.game.bots[0]] * len(names)
        self.stand_in = self.game.stand_in(setup, styles, random.Random(seed))

    def next_answer(self):
        """Give it before asking for another: the stand-ins hear each step once."""
        view = self.table.view
        record = self.table.store.record(view.saved_id, view.step)
        state = self.game.load(bytes(record.state))
        self.stand_in.observe(state, self.game.load_events(bytes(record.events)))
        return checked(view.prompt, self.stand_in.answer(state, view.prompt))

    def play_until(self, is_there=lambda view: False):
        """Through the table, with no page. With no condition, to the end."""
        while self.table.view.prompt and not is_there(self.table.view):
            self.table.answer(self.table.view.revision, self.next_answer())
        return self.table.view


def caught_up(page, table):
    expect(page.locator("main")).to_have_attribute("data-revision", str(table.view.revision))


def with_clock(phones, port, **options):
    """A page on which `page.clock.pause_at` can stop time."""
    page = phones.open(port, "/static/icon.svg", **options)
    page.clock.install(time=0)
    page.goto("/")
    return page


def caught_up_at_once(page, table):
    """For a stopped clock: a new stream's first event is drawn without waiting for a frame."""
    page.evaluate("dispatchEvent(new Event('online'))")
    caught_up(page, table)


def moved_on(page, revision):
    expect(page.locator(".screen")).not_to_have_attribute("data-revision", str(revision))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def place(page, name):
    return page.locator(f'[data-place="{name}"]')


def tap(page, *names):
    """Places on the board, in order, wherever the stage is looking and however far out it is."""
    read_on(page)
    for name in names:
        expect(page.locator(".board")).to_have_attribute("aria-disabled", "false")
        place(page, name).first.press("Enter")


def option(page, option_id):
    """Its button or row, from the list of all answers if the screen has none."""
    read_on(page)
    found = page.locator(f'[data-option="{option_id}"]').last
    if not found.count():
        open_list(page)
    return found


def open_list(page):
    page.locator(".asked button.list.all").click()


def visit(page, name):
    """A page of the menu, or of those under More."""
    if name != "Table":
        button(page, "Menu").click()
        if not page.locator(".menu").get_by_role("link", name=name, exact=True).count():
            page.locator(".menu").get_by_role("link", name="More").click()
    page.locator(".menu[open], .links, .masthead").get_by_role(
        "link", name=name, exact=True
    ).last.click()


def read_on(page):
    """Presses Next until the question comes. Gives the orders that were shown on the way."""
    screen, orders = page.locator(".screen"), []
    while True:
        shown = screen.get_attribute("data-shown")
        orders += page.locator(".scenes .line").all_text_contents()
        if screen.get_attribute("data-kind") != "next":
            return orders
        page.locator(".next").click()
        expect(screen).not_to_have_attribute("data-shown", shown)


def tool(page, name):
    """One of the tools in that sheet, such as the forecast."""
    details(page).get_by_role("button", name=name).click()


def undo(page, table):
    caught_up(page, table)
    revision = table.view.revision
    page.locator(".undo").click()
    moved_on(page, revision)


def details(page):
    """Opens the sheet that has the players and the drawing's `Aside`."""
    button(page, "Rules & details").click()
    return page.locator(".drawer")


def press_main(page):
    page.locator(".actions .primary").last.click()


def give(page, prompt, value):
    """Answers without the board, as a keyboard or a screen reader may."""
    read_on(page)
    match prompt:
        case Notice():
            press_main(page)
        case Number():
            _key_in(page, value)
        case Allocate(level=True):
            for picked in value if len(prompt.options) > 1 else ():
                option(page, picked).click()
            _key_in(page, max(value.values()))
        case Allocate():
            _share_out(page, prompt, value)
        case _ if isinstance(value, str):
            group = next(each.group for each in prompt.options if each.id == value)
            folded = page.locator(".asked :is(.list, .chip)").get_by_text(group, exact=True)
            if group and folded.count():
                folded.click()
            option(page, value).click()
        case _:
            enter_dice(page, value)
            if any(len(faces) < dice.max for faces, dice in zip(value, prompt.dice, strict=True)):
                press_main(page)


def _key_in(page, number):
    keys = page.locator(".asked .keys button")
    if str(number) in keys.all_inner_texts():
        return keys.get_by_text(str(number), exact=True).click()
    keys.last.click()
    page.locator(".asked input").fill(str(number))
    return press_main(page)


def enter_dice(page, hands):
    for side, faces in enumerate(hands):
        for face in faces:
            page.locator(".pad").nth(side).locator(".keys button").nth(face - 1).click()


def _share_out(page, prompt, counts):
    is_report = prompt.min < prompt.max and any(each.max > 1 for each in prompt.options)
    shown = prompt.default if is_report and prompt.suggests else {}
    if prompt.suggests and counts == checked(prompt, prompt.default):
        return press_main(page)
    if not counts and not shown:
        return button(page, "None").click()
    for each in sorted(prompt.options, key=lambda o: counts.get(o.id, 0) - shown.get(o.id, 0)):
        if (wanted := counts.get(each.id, 0)) != shown.get(each.id, 0):
            field = option(page, each.id).locator("input")
            field.click() if each.max == 1 else field.fill(str(wanted))
    return press_main(page)
