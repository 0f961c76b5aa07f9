"""The properties that every game must have, checked along a game of random legal answers."""

import contextlib
import random
import re
import typing

import msgspec

from companion.kit import changes
from companion.kit.answers import checked, described, has_one_answer, random_answer
from companion.kit.errors import Refused
from companion.kit.events import spoken
from companion.kit.ledger import Checks, Ledger, together
from companion.kit.orders import Order, Reopened, ends_of, kind_of
from companion.kit.prompts import LEAVE_TO_SHAMBLER, Allocate, Choice, Number, Roll
from companion.kit.setup import settings_of
from companion.play.owed import Owed
from companion.registry import GAMES

encode = msgspec.json.encode


def random_options(game, rng, **fixed):
    """Half of the options at their defaults; numbers stay near theirs."""
    options = {}
    for setting in settings_of(game.rules_type):
        if setting.choices and rng.random() < 0.5:
            options[setting.id] = rng.choice(setting.choices).value
        elif not setting.choices and rng.random() < 0.5:
            options[setting.id] = rng.randint(setting.min, min(setting.max, setting.default + 3))
    return options | fixed


def mild_answer(prompt, rng):
    """A legal value, seldom drastic and never an army of hundreds, so that play goes on."""
    if isinstance(prompt, Number | Allocate) and prompt.max > prompt.min + 60:
        prompt = msgspec.structs.replace(prompt, max=prompt.min + 12)
    drastic = [option.id for option in getattr(prompt, "options", ()) if option.drastic]
    for _ in range(5):
        if (value := random_answer(prompt, rng)) not in drastic:
            break
    return checked(prompt, value)


def check_prompt(prompt):
    assert prompt.text
    assert prompt.actor
    assert not has_one_answer(prompt), prompt
    if isinstance(prompt, Choice | Number | Allocate):
        checked(prompt, prompt.default)
    if isinstance(prompt, Choice | Allocate | Roll):
        ids = [option.id for option in prompt.options]
        assert ids
        assert len(set(ids)) == len(ids), prompt
        assert all(option.label for option in prompt.options)
    if isinstance(prompt, Allocate):
        assert all(option.max for option in prompt.options), prompt
    if isinstance(prompt, Roll):
        assert LEAVE_TO_SHAMBLER in prompt.options
        assert all(1 <= dice.min <= dice.max for dice in prompt.dice), prompt
        assert prompt.default is None or checked(prompt, prompt.default)
    assert prompt.odds is None or 0 <= prompt.odds <= 1


def check_state(game, state, log):
    assert game.problems(state) == []
    assert game.load_events(encode(log)) == log
    for event in spoken(log):
        words = game.say(event)
        assert words.short
        assert words.full
        news = game.news(event)
        assert bool(news.several) <= bool(news.subject)
        assert all(len(re.findall(r"[.!?](?: |$)", each)) in (1, 2) for each in news.bulletins), (
            news
        )
    assert game.reminder(state)
    assert str(state.chance.seed).encode() not in encode([game.board(state), game.prompt(state)])
    encode([game.strength(state), game.forecast(game.copy(state))])


def check_orders(game, before, state, log):
    """Orders lead from the pieces before a step to those after, and each is in one line."""
    if not state.result and not any(isinstance(event, Reopened) for event in log):
        unordered = game.unordered(before, state, log)
        assert [each for each in unordered if not game.needs_no_order(state, each[1])] == []
    orders = [event for event in log if isinstance(event, Order)]
    for order in orders:
        ends = [*ends_of(order)]
        states = [each for each in (before, state) if each]
        is_uncounted = any(
            all(kind_of(p) in game.uncounted(s, at) for s in states) for at, p in ends
        )
        assert order.deed or order.verb == "task" or (ends and not is_uncounted), order
    lines = [line for s in Owed.for_step(game, state, log, Ledger()).scenes for line in s.lines]
    shown = sorted(id(order) for line in lines for order in line.orders)
    assert shown == sorted(id(order) for order in orders if not order.done)
    deeds = tuple(dict.fromkeys(order.deed for order in orders if order.deed))
    places = (*game.pieces(state), *(game.pieces(before) if before else ()))
    checks = Ledger(together([Checks(places, deeds, set_up=True)]))
    for effects in {}, {deed: [o for o in orders if o.deed == deed] for deed in deeds}:
        lines += Owed.for_checks(game, state, checks, effects).checklist
    assert all(line.text for line in lines)
    if not state.result:
        checked_places = {check.place for line in lines for check in line.checks}
        assert checked_places >= set(game.pieces(state))


def random_correction(game, state, rng):
    fix = rng.choice(game.fixes(state))
    if fix.choices:
        return fix.patch(rng.choice(fix.choices).value)
    return fix.patch(rng.randint(fix.min, min(fix.max, fix.min + 8)))


def random_change(game, state, rng):
    """A function of companion.kit.changes, with its arguments after the state."""
    name, new_name = rng.choice(state.seats).name, f"Guest{rng.randrange(10**6)}"
    rules = random_options(game, rng)
    free = {
        s.id: rules[s.id] for s in settings_of(game.rules_type) if s.changeable and s.id in rules
    }
    return rng.choice(
        [
            *[(changes.change_seat, name, plays) for plays in game.seat_kinds],
            (changes.change_seat, name, None, new_name),
            (changes.change_seat, name, "person", new_name),
            (changes.join, new_name),
            (changes.change_rules, free),
        ]
    )


def _is_the_steps_own(state, value):
    """A game may add options to any prompt, and take those answers itself."""
    asked = state.stack[-1].ask(state)
    return not isinstance(asked, Choice) or value in [option.id for option in asked.options]


def check_answer_type(step, value):
    """An answer has the type that its step declares to mypy."""
    declared = typing.get_type_hints(type(step).play).get("value", typing.Any)
    msgspec.convert(value, declared)


def random_setup(game, rng, seed, files, players, fixed_options):
    """Some options do not go together, or with so few players."""
    for _ in range(20):
        names = game.colours[: players or rng.choice(game.player_counts)]
        with contextlib.suppress(Refused):
            return game.setup(names, random_options(game, rng, **fixed_options), seed, files)
    raise AssertionError(f"{game.id} refuses every set-up with {fixed_options}")


def random_play(game, seed, steps=200, files=None, players=None, changing=0.0, **fixed_options):
    """Yields each state. Every one is saved and reloaded, and some are corrected.

    `changing` is the share of steps that change a seat or a rule.
    """
    rng = random.Random(seed)
    state, log = game.start(random_setup(game, rng, seed, files, players, fixed_options))
    before = None
    for _ in range(steps):
        game.let_shambler_play(state, game.prompt(state), log)
        stored = encode(state)
        check_state(game, state, log)
        check_orders(game, before, state, log)
        yield state
        prompt = game.prompt(state)
        assert (prompt is None) == (state.result is not None)
        if prompt is None:
            return
        check_prompt(prompt)
        before = game.load(stored)
        assert game.prompt(before) == prompt
        if changing and rng.random() < changing:
            change, *arguments = random_change(game, state, rng)
            try:
                after, log = change(game, state, *arguments)
            except Refused:
                after, log = before, []
        elif rng.random() < 0.04 and game.fixes(state):
            try:
                after, log = game.correct(state, random_correction(game, state, rng))
            except Refused:
                after, log = before, []
        else:
            value = mild_answer(prompt, rng)
            assert described(prompt, value).short
            if not isinstance(prompt, Roll) and _is_the_steps_own(state, value):
                check_answer_type(state.stack[-1], value)
            after, log = game.answer(state, value)
            assert game.answer(before, value) == (after, log), "the same answer, another result"
        assert encode(state) == stored, "looking or answering changed the old state"
        state = after


def _levels(game):
    tracking = [each for each in settings_of(game.rules_type) if each.id == "tracking"]
    return [{"tracking": c.value} for each in tracking for c in each.choices] or [{}]


LEVELS = [(game.id, options) for game in GAMES.values() for options in _levels(game)]
"""Each registered game's id, with the options of each level of tracking that it has."""
