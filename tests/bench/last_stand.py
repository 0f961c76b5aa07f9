"""Last stand's balance, and how long a bot in a seat of Zombie Risk thinks.

Arguments: the number of games for each figure (the docs use 400), then any of the parts' names.
"""

import os
import random
import sys
import time
from collections import Counter

from companion.reports.simulate import Match, play_games, report
from companion.zombie_risk.game import ZombieRisk
from companion.zombie_risk.last_stand.state import SCALES
from tests.targets import show

SEEDS = {1: 2, 2: 3, 3: 2, 4: 2, 5: 3}
"""By number of players, one on whose games that table's numbers were not tuned."""
HORDE_WINS = {"easy": 0.25, "normal": 0.5, "hard": 0.75}


def play(games, players, style="cleanser", **options):
    options = {"goal": "last-stand", "tracking": "full", "routs": "settle"} | options
    match = Match(players, options, [style], SEEDS[players])
    return report(play_games("zombie-risk", match, games, os.cpu_count()))


def horde_share(found):
    return found.winners.get("Horde", 0) / found.games


def balance(games):
    for players in SCALES:
        for difficulty, aim in HORDE_WINS.items():
            found = play(games, players, difficulty=difficulty)
            what = (
                f"{players} at {difficulty} ({found.rounds:.1f} rounds, {found.throws:.0f} throws)"
            )
            share = horde_share(found)
            target = f"{aim - 0.1:.0%} to {aim + 0.1:.0%}"
            show(f"Horde's wins, {what}", f"{share:.1%}", target, abs(share - aim) <= 0.1)


def choices(games):
    for players in SCALES:
        for style in "turtle", "random":
            wins = 1 - horde_share(play(games // 10, players, style))
            show(
                f"Table's wins, {players} {style} at normal",
                f"{wins:.0%}",
                "under 15%",
                wins < 0.15,
            )


def thinking(games):
    """Processor time for each bot's turn, the engine's own work included."""
    game, names = ZombieRisk(), ["Red", "Blue", "Green", "Yellow"]
    for goal in "conquest", "last-stand":
        spent = Counter()
        for seed in range(max(1, games // 40)):
            war, _ = game.start(game.setup(names, {"goal": goal}, seed, bots=names))
            prompt = game.prompt(war)
            while prompt and war.round <= 30:
                turn, began = (seed, war.turns, war.turn), time.process_time()
                prompt = _one_answer(game, war, prompt)
                spent[turn] += time.process_time() - began
        turns = sorted(
            1000 * took for (_, turn, who), took in spent.items() if turn and who in names
        )
        what = f"A bot's turn in {goal}, ms: median, slowest of {len(turns)}"
        show(what, f"{turns[len(turns) // 2]:.0f}, {turns[-1]:.0f}", "200", turns[-1] <= 200)


def _one_answer(game, war, prompt):
    value = getattr(prompt, "default", None)
    if prompt.for_shambler:
        seen = game.copy(war)
        seen.chance.seed = random.Random(war.chance.draws).getrandbits(62)
        value = game.think(seen, prompt).value
    return game.play(war, prompt, value, [])


if __name__ == "__main__":
    for part in thinking, balance, choices:
        if part.__name__ in sys.argv[2:] or not sys.argv[2:]:
            part(int(sys.argv[1]) if sys.argv[1:] else 40)
