"""Bots play whole games, through the same prompts that people answer."""

import math
import multiprocessing
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, TypeAlias

from msgspec import Struct, field

from companion.kit.chance import mixed
from companion.kit.errors import Refused
from companion.kit.game import Game
from companion.kit.language import listed
from companion.kit.prompts import Prompt, Roll, Value
from companion.kit.setup import Setup
from companion.kit.state import State
from companion.kit.words import quoted
from companion.play.scenes import order_lines, parts_of
from companion.registry import find_game

__all__ = [
    "HordeWork",
    "Match",
    "Outcome",
    "Played",
    "Report",
    "bots_of",
    "interval",
    "outcome_of",
    "play_game",
    "play_games",
    "report",
]

Presses: TypeAlias = Callable[[Prompt, Value], int]
"""How many button presses give this answer."""

MOST_ANSWERS_A_ROUND = 2000


class Match(Struct, frozen=True):
    """What to play again and again."""

    players: int = 2
    options: Mapping[str, object] = {}
    bots: Sequence[str] = ()
    """Styles, dealt round the table. Empty for the game's default."""
    seed: int = 0
    round_limit: int | None = None
    files: Mapping[str, str] = {}


class HordeWork(Struct):
    """What the zombies' turns cost the table."""

    turns: int = 0
    lines: int = 0
    """Of the orders in the steps that hold a part of those turns."""
    answers: int = 0
    throws: int = 0


class Played(Struct):
    state: State
    answers: int = 0
    """Those that people gave, throws apart."""
    throws: int = 0
    presses: int = 0
    horde: HordeWork = field(default_factory=HordeWork)


class Outcome(Struct, frozen=True):
    winners: list[str] | None
    rounds: int
    turns: int
    answers: int
    throws: int
    presses: int
    horde: HordeWork = field(default_factory=HordeWork)


class Report(Struct, frozen=True):
    games: int
    finished: int
    winners: dict[str, int]
    intervals: dict[str, tuple[float, float]]
    """The 95% interval of each winner's share of all the games."""
    rounds: float
    throws: float
    inputs_per_turn: float
    presses_per_turn: float | None
    horde_lines: float = 0.0
    """This and the next two are means for one turn of the zombies."""
    horde_answers: float = 0.0
    horde_throws: float = 0.0


def bots_of(game: Game[Any], match: Match) -> list[str]:
    for style in match.bots:
        if style not in game.bots:
            raise Refused(f"There is no bot {quoted(style)}. This game has {listed(game.bots)}.")
    styles = match.bots or game.bots[:1]
    return [styles[seat % len(styles)] for seat in range(match.players)]


def _setup(game: Game[Any], match: Match, seed: int) -> Setup:
    game.check_player_count(match.players)
    return game.setup(game.colours[: match.players], match.options, seed, match.files)


def play_game(
    game: Game[Any], match: Match, number: int = 0, presses: Presses | None = None
) -> Played:
    """Game `number` of a match. It depends on nothing else, so any core may play it."""
    seed = mixed(match.seed, number)
    setup = _setup(game, match, seed)
    people = game.stand_in(setup, bots_of(game, match), random.Random(seed))
    state, log = game.start(setup)
    played = Played(state)
    limit = match.round_limit or game.round_limit
    prompt = game.let_shambler_play(state, game.prompt(state), log)
    horde, was_theirs = played.horde, False
    for _ in range(limit * MOST_ANSWERS_A_ROUND):
        people.observe(state, log)
        is_theirs = game.is_zombies_turn(state)
        if was_theirs or is_theirs or state.zombie_turns > horde.turns:
            horde.lines += sum(len(order_lines(game, state, part)) for part in parts_of(log))
        horde.turns, was_theirs = state.zombie_turns, is_theirs
        if prompt is None or state.round > limit:
            break
        value = people.answer(state, prompt)
        if isinstance(prompt, Roll) and isinstance(value, list):
            played.throws += 1
            horde.throws += is_theirs
        else:
            played.answers += 1
            horde.answers += is_theirs
            played.presses += presses(prompt, value) if presses else 0
        log = []
        prompt = game.let_shambler_play(state, game.play(state, prompt, value, log), log)
    return played


def outcome_of(played: Played) -> Outcome:
    state = played.state
    winners = state.result.winners if state.result else None
    work = played.answers, played.throws, played.presses, played.horde
    return Outcome(winners, state.round, state.turns, *work)


def _play_registered(game_id: str, match: Match, presses: Presses | None, number: int) -> Outcome:
    return outcome_of(play_game(find_game(game_id), match, number, presses))


def play_games(
    game_id: str, match: Match, games: int, cores: int = 1, presses: Presses | None = None
) -> Iterator[Outcome]:
    """The same outcomes in the same order, whatever the number of cores."""
    game = find_game(game_id)
    game.start(_setup(game, match, 0))  # Refuses here, and not in every process.
    bots_of(game, match)
    play = partial(_play_registered, game_id, match, presses)
    if min(cores, games) == 1:
        yield from map(play, range(games))
        return
    with multiprocessing.get_context("spawn").Pool(min(cores, games)) as pool:
        yield from pool.imap(play, range(games), chunksize=2)


def report(outcomes: Iterable[Outcome]) -> Report:
    played = list(outcomes)
    games, turns = len(played), max(1, sum(each.turns for each in played))
    winners = Counter(name for each in played for name in each.winners or ())
    presses = sum(each.presses for each in played)
    hordes = [each.horde for each in played]
    horde_turns = max(1, sum(horde.turns for horde in hordes))
    return Report(
        games=games,
        finished=sum(each.winners is not None for each in played),
        winners=dict(winners.most_common()),
        intervals={name: interval(wins, games) for name, wins in winners.most_common()},
        rounds=round(sum(each.rounds for each in played) / games, 2),
        throws=round(sum(each.throws for each in played) / games, 2),
        inputs_per_turn=round(sum(each.answers for each in played) / turns, 2),
        presses_per_turn=round(presses / turns, 2) if presses else None,
        horde_lines=round(sum(horde.lines for horde in hordes) / horde_turns, 2),
        horde_answers=round(sum(horde.answers for horde in hordes) / horde_turns, 2),
        horde_throws=round(sum(horde.throws for horde in hordes) / horde_turns, 2),
    )


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest near 0% and 100%."""
    z = 1.959964
    centre = wins + z * z / 2
    spread = z * math.sqrt(wins * (games - wins) / games + z * z / 4)
    low, high = ((centre + side * spread) / (games + z * z) for side in (-1, 1))
    return round(abs(low), 4), round(high, 4)
