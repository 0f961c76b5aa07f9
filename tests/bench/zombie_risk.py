"""Zombie Risk between bots: speed, bookkeeping, the bots' strength and each preset's balance.

The argument is the number of games for each figure. The docs and the presets use 400.
"""

import os
import sys
import time

from companion.simulate import Match, play_games, report
from companion.zombie_risk.presets import PRESETS
from firmware.box.presses import presses
from tests.targets import show


def play(games, players, bots=(), cores=None, counting=None, **options):
    match = Match(players, {"tracking": "full"} | options, bots, seed=1)
    return report(play_games("zombie-risk", match, games, cores or os.cpu_count(), counting))


def horde_share(found):
    low, high = found.intervals.get("Horde", (0, 0))
    return f"{found.winners.get('Horde', 0) / found.games:.0%} ({low:.0%}-{high:.0%})"


def main(games):
    for tracking in "light", "full":
        began = time.perf_counter()
        play(40, 4, cores=1, counting=presses, tracking=tracking)
        rate = 40 / (time.perf_counter() - began)
        show(f"Four-player games a second on one core, {tracking}", f"{rate:.1f}", "5", rate >= 5)
    for preset in PRESETS:
        for tracking in "light", "full":
            found = play(games, 4, counting=presses, tracking=tracking, preset=preset.id)
            what = f"Answers a turn, {preset.id}, {tracking} ({found.presses_per_turn:.0f} presses)"
            target = "at most 8" if tracking == "light" else "none"
            show(
                what,
                found.inputs_per_turn,
                target,
                tracking == "full" or found.inputs_per_turn <= 8,
            )
    for style in "cleanser", "warlord":
        wins = losses = 0
        for bots in (style, "random"), ("random", style):
            winners = play(games, 2, bots, preset="balanced").winners
            ours, theirs = ("Red", "Blue")[:: 1 if bots[0] == style else -1]
            wins, losses = wins + winners.get(ours, 0), losses + winners.get(theirs, 0)
        what = f"Human wins that go to {style}, not random"
        show(what, f"{wins} of {wins + losses}", "95%", wins >= 0.95 * (wins + losses) > 0)
    print("The horde's wins (95% interval), rounds and throws:")
    for preset in PRESETS:
        for style in "cleanser", "warlord":
            for players in range(2, 6):
                found = play(games, players, [style], preset=preset.id)
                print(
                    f"  {preset.id:<11}{style:<9}{players} players  {horde_share(found):<16}"
                    f"{found.rounds:5.1f} rounds {found.throws:4.0f} throws "
                    f"{found.games - found.finished} unfinished",
                    flush=True,
                )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 50)
