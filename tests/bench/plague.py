"""Zombie Plague's two hordes against the human bot.

python -m tests.bench.plague [GAMES] [HUMANS] [BOT]
"""

import os
import random
import statistics
import sys
import time

from companion.registry import GAMES
from companion.reports.simulate import Match, interval, play_games, report
from companion.zombie_plague import paths

GAME = GAMES["zombie-plague"]
SEED = 1
LEVELS = "shambling", "cunning"
MOST_INPUTS = 4
MOST_MS = 100
TIMED_TURNS = 100


def verdict(met):
    return "" if met else "  MISS"


def zombie_wins(level, games, humans, bot):
    match = Match(humans, {"horde": level}, [bot], SEED)
    played = report(play_games(GAME.id, match, games, cores=os.cpu_count()))
    wins, ended = played.winners.get("Zombies", 0), played.finished / games
    low, high = interval(wins, games)
    print(f"{level}: wins {wins / games:.1%} ({low:.1%} to {high:.1%})")
    print(f"  {played.rounds} rounds and {played.throws} throws a game")
    print(f"  {ended:.1%} of games end (target 95%){verdict(ended >= 0.95)}")
    inputs = played.inputs_per_turn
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
            paths.zombie_costs.cache_clear()
            paths.human_costs.cache_clear()
            began = time.process_time()
            prompt = GAME.let_shambler_play(state, GAME.play(state, prompt, value, log), log)
            if round_ and state.round > round_ and len(state.zombies) >= 16:
                yield 1000 * (time.process_time() - began)


def main(games=400, humans=2, bot="survivor"):
    print(f"The horde against {humans} {bot} bots, {games} games a level, with 95% intervals")
    shambling, cunning = (zombie_wins(level, games, humans, bot) for level in LEVELS)
    gap = cunning[0] - shambling[1]
    print(f"Gap between the intervals: {gap:.1%} (target above 0){verdict(gap > 0)}")
    for level in LEVELS:
        ms = [each for each, _ in zip(turn_times(level), range(TIMED_TURNS), strict=False)]
        print(
            f"{level}: a turn of 16 zombies takes {statistics.median(ms):.1f} ms, and the slowest "
            f"of {len(ms)} {max(ms):.1f} ms (target under {MOST_MS}){verdict(max(ms) < MOST_MS)}"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]), *sys.argv[3:])
