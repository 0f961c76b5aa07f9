"""Shambler's skirmish zombies against simpler ones: `python -m tests.bench.skirmish [GAMES]`."""

import statistics
import sys
import time
from collections import Counter

from companion.pvz_skirmish.game import FrontYardSkirmish
from companion.reports.simulate import Match, interval, outcome_of, play_game, report

SEED = 1
MOST_MS = 200


class Timed(FrontYardSkirmish):
    """Adds up the CPU time of all of Shambler's decisions in each of its turns."""

    def __init__(self):
        super().__init__()
        self.number = 0
        self.seconds = Counter()

    def think(self, state, prompt):
        turn, began = (self.number, state.round), time.thread_time()
        move = super().think(state, prompt)
        self.seconds[turn] += time.thread_time() - began
        return move


def zombie_wins(game, label, bots, games, **options):
    """With one bot, Shambler plays the Zombies. Returns the interval of their share of wins."""
    outcomes = []
    for number in range(games):
        game.number += 1
        match = Match(players=len(bots), options=options, bots=bots, seed=SEED)
        outcomes.append(outcome_of(play_game(game, match, number)))
    played = report(outcomes)
    wins = played.finished - played.winners.get("Plants", 0)
    low, high = interval(wins, games)
    ended = f"{played.finished / games:.0%} ended (target 95%)"
    print(
        f"{label:<24} win {wins / games:.1%} ({low:.1%} to {high:.1%}), {played.rounds} rounds, "
        f"{played.inputs_per_turn} inputs a turn, {ended}{verdict(played.finished >= 0.95 * games)}"
    )
    return low, high


def verdict(met):
    return "" if met else "  MISS"


def main(games=400):
    game = Timed()
    print(f"Zombies against the sensible plant bot, {games} games each, with 95% intervals")
    scatter = zombie_wins(game, "Lanes at random", ["sensible", "scatter"], games)
    zombie_wins(game, "Lanes with fewest plants", ["sensible", "sensible"], games)
    shambler = zombie_wins(game, "Shambler", ["sensible"], games)
    zombie_wins(game, "Shambler, preset Even", ["sensible"], games, preset="even")
    gap = shambler[0] - scatter[1]
    print(f"Gap between its interval and random's: {gap:.1%} (target above 0){verdict(gap > 0)}")
    ms = [1000 * seconds for seconds in game.seconds.values()]
    print(
        f"Planning a turn: median {statistics.median(ms):.1f} ms, slowest of {len(ms)} "
        f"{max(ms):.1f} ms (target under {MOST_MS}){verdict(max(ms) < MOST_MS)}"
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
