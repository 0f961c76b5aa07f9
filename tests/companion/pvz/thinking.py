"""Times the bots of a game, for the benchmarks."""

import statistics
import time
from collections import Counter

from tests.targets import show

MOST_MS = 1000


class Stopwatch:
    """Adds up the CPU time of all of a bot's decisions in each of its turns."""

    def __init__(self):
        self.games, self.seconds = 0, Counter()

    def watch(self, game):
        begin, think = game.begin, game.think

        def counted_begin(setup):
            self.games += 1
            return begin(setup)

        def timed_think(state, prompt):
            turn, began = (state.faction, self.games, state.round), time.thread_time()
            move = think(state, prompt)
            self.seconds[turn] += time.thread_time() - began
            return move

        game.begin, game.think = counted_begin, timed_think
        return game

    def show(self):
        for faction in "Plants", "Zombies":
            ms = [1000 * each for turn, each in self.seconds.items() if turn[0] == faction]
            median = statistics.median(ms)
            what = f"A bot's {faction}: slowest of {len(ms)} turns (median {median:.1f} ms)"
            show(what, f"{max(ms):.0f} ms", f"{MOST_MS} ms", max(ms) < MOST_MS)


def plants_win_between_bots(game, games, **options):
    """How many of these seeded games the Plants win, with a bot in each seat."""
    wins = 0
    for seed in range(games):
        state, _ = game.start(game.setup(game.colours, options, seed, bots=game.colours))
        while (
            prompt := game.let_shambler_play(state, game.prompt(state), [])
        ) and state.round < 99:
            game.play(state, prompt, getattr(prompt, "default", None), [])
        wins += bool(state.result) and state.result.winners == ["Plants"]
    return wins
