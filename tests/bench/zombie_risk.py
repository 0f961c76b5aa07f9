"""Zombie Risk between bots: speed, bookkeeping, the bots' strength and each preset's balance.

Arguments: the number of games for each figure (the docs use 200), then any of the parts' names.
"""

import itertools
import os
import sys
import time

from companion.reports.simulate import Match, play_games, report
from companion.zombie_risk.presets import PRESETS
from firmware.box.presses import presses
from tests.targets import show


def play(games, players, bots=(), cores=None, counting=None, **options):
    match = Match(players, {"tracking": "full"} | options, bots, seed=1)
    return report(play_games("zombie-risk", match, games, cores or os.cpu_count(), counting))


def horde_share(found):
    low, high = found.intervals.get("Horde", (0, 0))
    return f"{found.winners.get('Horde', 0) / found.games:.0%} ({low:.0%}-{high:.0%})"


def speed(games):
    for tracking in "light", "full":
        began = time.perf_counter()
        play(40, 4, cores=1, counting=presses, tracking=tracking)
        rate = 40 / (time.perf_counter() - began)
        show(f"Four-player games a second on one core, {tracking}", f"{rate:.1f}", "5", rate >= 5)


def bookkeeping(games):
    for preset in PRESETS:
        for tracking in "light", "full":
            found = play(games // 2, 4, counting=presses, tracking=tracking, preset=preset.id)
            what = f"Answers a turn, {preset.id}, {tracking} ({found.presses_per_turn:.0f} presses)"
            target = "at most 8" if tracking == "light" else "none"
            met = tracking == "full" or found.inputs_per_turn <= 8
            show(what, found.inputs_per_turn, target, met)


def strength(games):
    for preset, style in itertools.product(["as-written", "balanced"], ["cleanser", "warlord"]):
        first = play(games, 2, (style, "random"), preset=preset).winners
        second = play(games, 2, ("random", style), preset=preset).winners
        wins = first.get("Red", 0) + second.get("Blue", 0)
        human = wins + first.get("Blue", 0) + second.get("Red", 0)
        what = f"Human wins that go to {style}, not random, {preset}"
        show(what, f"{wins} of {human}", "95%", wins >= 0.95 * human > 0)


def balance(games):
    print("The horde's wins (95% interval), rounds and throws:")
    for preset in PRESETS:
        for style, players in [*(("cleanser", n) for n in range(2, 6)), ("warlord", 4)]:
            found = play(games, players, [style], preset=preset.id)
            print(
                f"  {preset.id:<11}{style:<9}{players} players  {horde_share(found):<16}"
                f"{found.rounds:5.1f} rounds {found.throws:4.0f} throws "
                f"{found.games - found.finished} unfinished",
                flush=True,
            )


if __name__ == "__main__":
    for part in speed, balance, bookkeeping, strength:
        if part.__name__ in sys.argv[2:] or not sys.argv[2:]:
            part(int(sys.argv[1]) if sys.argv[1:] else 40)
