"""Whether an imported step is one that the game could have reached, and can go on from."""

import random
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from companion.kit.answers import random_answer
from companion.kit.chance import Chance
from companion.kit.errors import Refused
from companion.kit.game import Game
from companion.kit.ledger import Ledger
from companion.kit.seats import EVERYONE
from companion.kit.setup import SHAMBLER, check_showable, read_rules
from companion.kit.state import State
from companion.kit.words import quoted
from companion.play.position import Position
from companion.play.telling import entry_of
from companion.saves.records import Record, players_of

LARGEST_NUMBER = 999_999
MOST_DICE = 24
MOST_PENDING = 500
LONGEST_COLOUR = 20


def first_problem(
    game: Game[Any], record: Record, state: State, answers: int, ledger: Ledger | None
) -> str | None:
    """With `answers`, the step is also shown, and so many answers are tried from it.

    The limits come first, so that the rules never work on a count that is out of them. A step
    that the rules cannot show or answer makes no sense, whatever they raise.
    """
    try:
        problem = next(_problems(game, record, state), None)
        return problem or (_trial(game, record, state, answers, ledger) if answers else None)
    except Exception as error:
        return f"it makes no sense ({error})"


def _problems(game: Game[Any], record: Record, state: State) -> Iterator[str]:
    without_chance = msgspec.json.encode(msgspec.structs.replace(state, chance=Chance(0)))
    if _has_huge_number(without_chance) or _has_huge_number(bytes(record.events)):
        yield f"a number is over {LARGEST_NUMBER:,}"
    if record.round != state.round or state.round < 0:
        yield "its round is wrong"
    if len(state.stack) > MOST_PENDING:
        yield f"over {MOST_PENDING} things are still to happen"
    dice = record.given.dice
    if len(dice) > MOST_DICE or any(not 1 <= n <= 6 or len(c) > LONGEST_COLOUR for c, n in dice):
        yield "its dice are impossible"
    if bool(dice) != (record.given.kind == "throw") or not 0 <= record.throw_id < 2**63:
        yield "its throw is impossible"
    yield from _seat_problems(game, state)
    read_rules(game.rules_type, (), msgspec.structs.asdict(state.rules))
    yield from game.problems(state)
    if not state.stack and not state.result:
        yield "nothing is left to happen, and the game is not over"
    entry_of(game, record)
    game.strength(state)


def _seat_problems(game: Game[Any], state: State) -> Iterator[str]:
    names = [seat.name for seat in state.seats]
    ids = [str(number) for number in range(1, len(names) + 1)]
    if not set(state.players) <= set(names) or [seat.id for seat in state.seats] != ids:
        yield "its seats are not its players'"
    game.check_player_count(len(state.players))
    for name in names:  # Earlier releases seated some that a new game refuses.
        check_showable(name)
    if not all(names) or len({*names}) < len(names) or len({*state.players}) < len(state.players):
        yield "a player's name is impossible"
    if any(player.colour not in game.colours for player in players_of(state)):
        yield "a player's colour is not in the box"
    if state.turn not in ("", SHAMBLER, EVERYONE, *names, *game.reserved_names):
        yield f"it is the turn of {quoted(state.turn)}, who is not playing"


def _has_huge_number(stored: bytes) -> bool:
    """Only text with so many digits in a row is worth walking through."""
    return re.search(rb"\d{7}|\de", stored) is not None and _is_huge(msgspec.json.decode(stored))


def _is_huge(value: object) -> bool:
    if isinstance(value, dict):
        return any(map(_is_huge, value.values()))
    if isinstance(value, list):
        return any(map(_is_huge, value))
    return isinstance(value, int | float) and abs(value) > LARGEST_NUMBER


def _trial(
    game: Game[Any], record: Record, state: State, answers: int, ledger: Ledger | None
) -> str | None:
    """A step that lies deeper in the stack is not looked at until its turn comes."""
    prompt = game.prompt(state)
    if prompt is None and state.result is None:
        return "the game asks nothing, and is not over"
    if prompt and prompt.for_shambler:
        return "it stops in the middle of Shambler's move"
    Position.alone(game, record, ledger).view()
    if prompt and answers > 1:
        game.fixes(state)
        game.forecast(game.copy(state))
    state, rng = game.copy(state), random.Random(0)
    with suppress(Refused):
        for _ in range(answers):
            if prompt:
                value = getattr(prompt, "default", None) or random_answer(prompt, rng)
                prompt = game.play(state, prompt, value, [])
    return None
