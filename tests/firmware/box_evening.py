"""Whole games on the buttons, by bots that stand in for the people at the table."""

import random
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import asdict

from companion.kit.answers import checked, random_answer
from companion.kit.language import ENGLISH, set_language
from companion.kit.prompts import DONE, LEAVE_TO_SHAMBLER, Allocate, Choice, Roll
from companion.play.view import View
from firmware.box.news import is_mid_battle
from firmware.box.questions.steering import shortest_ways
from tests.firmware.box_desk import OK, Desk

WORKING_TRAY = {"source": "camera", "state": "waiting"}


class Answered(NamedTuple):
    view: View
    """As it was when the question came."""
    value: object
    presses: list
    reading: int
    """How many of those came before the question."""
    pages: list
    """Each that was on the glass before the answer."""


def answers(table, styles, seed):
    """What the bots would answer, until the game ends."""
    game, names = table.games[table.view.game], [player.name for player in table.view.players]
    bots = [seat.name for seat in table.view.seats if seat.name in names and seat.plays == "bot"]
    setup = game.setup(names, asdict(table.view.options), seed, bots=bots)
    people = game.stand_in(setup, styles, random.Random(seed))
    while prompt := table.view.prompt:
        saved, at = table.saved_game(table.view.saved_id), table.view.step
        [step], state = saved.records(at, at), saved.state(at)
        people.observe(state, game.load_events(bytes(step.events)))
        value = people.answer(state, prompt)
        if value == DONE and all(option.id != DONE for option in prompt.options):
            value = LEAVE_TO_SHAMBLER.id  # The table cannot call off the attack of a bot's seat.
        yield prompt, checked(prompt, value)
        assert table.view.step == at + 1, (prompt, table.view.recent[-1].given)


def evening(table, game, names, options, seed, styles=None, own=None):
    """With a tray that works. `own` may put another answer in the place of a bot's."""
    desk = Desk(table)
    table.start(game, names, options, seed=seed)
    table.set_status("tray", WORKING_TRAY)
    for prompt, value in answers(table, styles or table.games[game].bots[:1] * len(names), seed):
        view, desk.pressed = table.view, []
        value = own(prompt, value) if own else value
        if isinstance(prompt, Roll) and isinstance(value, list):
            if view.dice_wait or not is_mid_battle(view):
                desk.finger().read()
            assert not table.view.dice_wait
            reading, last = len(desk.pressed), [desk.look()]
            table.answer(table.view.revision, value, "camera")
        else:
            desk.finger().read()
            reading, last = len(desk.pressed), []
            desk.answer(value)
        pages = [page for _, page in desk.pressed] + last
        yield Answered(view, value, [press for press, _ in desk.pressed], reading, pages)


def own_choices(seed):
    """People who do not take the suggested move or squares, but pick their own."""
    rng = random.Random(seed)

    def own(prompt, value):
        if isinstance(prompt, Choice) and prompt.walk and value in prompt.walk.steps:
            return rng.choice(whole_moves(prompt) or [value])
        if isinstance(prompt, Allocate) and prompt.grid:
            return random_answer(prompt, rng)
        return value

    return own


def whole_moves(prompt):
    """Those that spend every point."""
    ways = shortest_ways(prompt.walk)
    return [o.id for o in prompt.options if len(ways.get(o.id, ())) == prompt.walk.points]


def pages_in(table, code, games, rounds, seed=101):
    """How many are read in this language, in the first rounds of these games."""
    set_language(code)
    try:
        count = 0
        for game, players, options in games:
            steps = evening(table, game, ["Ann", "Bob", "Cy", "Di"][:players], options, seed)
            early = takewhile(lambda step: step.view.round <= rounds, steps)
            count += sum(1 + step.presses[:-1].count(OK) for step in early)
        return count
    finally:
        set_language(ENGLISH)
