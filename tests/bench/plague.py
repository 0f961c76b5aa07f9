"""Zombie Plague's two hordes, its bots, its checklist and its shorter game.

python -m tests.bench.plague [GAMES] [HUMANS] [BOT]
python -m tests.bench.plague GAMES hordes|speed|lines|nightfall|suggestions
"""

import itertools
import os
import random
import statistics
import sys
import time

from companion.registry import GAMES
from companion.reports.simulate import Match, interval, play_games, report
from companion.zombie_plague.rules import paths
from tests.companion.zombie_plague.scene import suggested_play

GAME = GAMES["zombie-plague"]
SEED = 1
LEVELS = "shambling", "cunning"
MOST_INPUTS = 4
MOST_MS = 100
MOST_BOT_MS = 200
TIMED_TURNS = 100
RELEASED_LINES = 10.2
"""`horde_lines` for four humans in the release 05e813e, which had a line for each zombie."""


def verdict(met):
    return "" if met else "  MISS"


def played(games, humans, options, bot="survivor"):
    match = Match(humans, options, [bot], SEED)
    return report(play_games(GAME.id, match, games, cores=os.cpu_count()))


def forget_paths():
    paths.zombie_costs.cache_clear()
    paths.human_costs.cache_clear()


def zombie_wins(level, games, humans, bot):
    result = played(games, humans, {"horde": level}, bot)
    wins, ended = result.winners.get("Zombies", 0), result.finished / games
    low, high = interval(wins, games)
    print(f"{level}: wins {wins / games:.1%} ({low:.1%} to {high:.1%})")
    print(f"  {result.rounds} rounds and {result.throws} throws a game")
    print(f"  {ended:.1%} of games end (target 95%){verdict(ended >= 0.95)}")
    inputs = result.inputs_per_turn
    print(f"  {inputs} answers a turn (target {MOST_INPUTS}){verdict(inputs <= MOST_INPUTS)}")
    return low, high


def turn_times(level):
    """The CPU ms of whole turns of 16 or more zombies, each with no path remembered."""
    for seed in range(1000):
        setup = GAME.setup(GAME.colours[:4], {"horde": level, "zombie_dice": "shambler"}, seed)
        people = GAME.stand_in(setup, GAME.bots[:1] * 4, random.Random(seed))
        state, log = GAME.start(setup)
        prompt = GAME.prompt(state)
        while prompt and len(state.in_play) == 4 and state.round < GAME.round_limit:
            value, round_ = people.answer(state, prompt), state.round
            forget_paths()
            began = time.process_time()
            prompt = GAME.let_shambler_play(state, GAME.play(state, prompt, value, log), log)
            if round_ and state.round > round_ and len(state.zombies) >= 16:
                yield 1000 * (time.process_time() - began)


def bot_times():
    """The CPU ms of whole turns of a bot beside three people, each with no path remembered."""
    for seed in range(1000):
        names = GAME.colours[:4]
        setup = GAME.setup(names, {"cards": "shambler"}, seed, bots=names[1:2])
        people = GAME.stand_in(setup, GAME.bots[:1] * 4, random.Random(seed))
        state, log = GAME.start(setup)
        prompt = GAME.prompt(state)
        while prompt and len(state.in_play) == 4 and state.round < GAME.round_limit:
            prompt = GAME.play(state, prompt, people.answer(state, prompt), log)
            is_bots = prompt and prompt.actor == names[1] and state.phase == "humans"
            if is_bots:
                forget_paths()
            began = time.process_time()
            prompt = GAME.let_shambler_play(state, prompt, log)
            if is_bots:
                yield 1000 * (time.process_time() - began)


def timed(what, times, most):
    ms = list(itertools.islice(times, TIMED_TURNS))
    print(
        f"{what} takes {statistics.median(ms):.1f} ms, and the slowest of {len(ms)} "
        f"{max(ms):.1f} ms (target under {most}){verdict(max(ms) < most)}"
    )


def hordes(games, humans=2, bot="survivor"):
    print(f"The horde against {humans} {bot} bots, {games} games a level, with 95% intervals")
    shambling, cunning = (zombie_wins(level, games, humans, bot) for level in LEVELS)
    gap = cunning[0] - shambling[1]
    print(f"Gap between the intervals: {gap:.1%} (target above 0){verdict(gap > 0)}")


def speed(_):
    for level in LEVELS:
        timed(f"{level}: a turn of 16 zombies", turn_times(level), MOST_MS)
    timed("A bot's turn", bot_times(), MOST_BOT_MS)


def lines(games):
    most = RELEASED_LINES / 2
    for pieces in "all", "front":
        count = played(games // 10, 4, {"pieces": pieces}).horde_lines
        print(f"pieces {pieces}: {count} lines a turn (target {most}){verdict(count <= most)}")


def nightfall(games):
    for humans in GAME.player_counts:
        result = played(games, humans, {"goal": "nightfall"})
        share = result.winners.get("Zombies", 0) / games
        print(
            f"Nightfall for {humans}: the zombies win {share:.1%} in {result.rounds} rounds "
            f"(target 40% to 60%, in 20){verdict(0.4 <= share <= 0.6 and result.rounds <= 20)}"
        )


def suggestions(games):
    """With every number of humans and both hordes."""
    rounds = []
    for seed in range(1000, 1000 + games // 4):
        *_, state = suggested_play(
            1 + seed % 4, seed, horde=LEVELS[seed // 4 % 2], cards="shambler"
        )
        if state.result and "survived" in state.result.fates.values():
            rounds.append(state.round)
    print(
        f"Lucky tables that take every suggestion win {len(rounds)} of {games // 4} games, "
        f"by round {max(rounds)} (target all){verdict(len(rounds) == games // 4)}"
    )


PARTS = {part.__name__: part for part in (hordes, speed, lines, nightfall, suggestions)}


def main(games=400, humans=2, bot="survivor"):
    hordes(games, humans, bot)
    for part in speed, lines, nightfall, suggestions:
        part(games)


if __name__ == "__main__":
    if sys.argv[2:] and sys.argv[2] in PARTS:
        PARTS[sys.argv[2]](int(sys.argv[1]))
    else:
        main(*map(int, sys.argv[1:3]), *sys.argv[3:])
