"""Both sides of the skirmish, at several strengths: `python -m tests.bench.skirmish [GAMES]`."""

import sys
from functools import partial

from companion.kit.contract import Move
from companion.kit.prompts import LEAVE_TO_SHAMBLER, Roll
from companion.pvz_skirmish.bots.search import DEPTH, think
from companion.pvz_skirmish.game import FrontYardSkirmish
from companion.reports.simulate import interval
from tests.companion.pvz.thinking import Stopwatch, plants_win_between_bots


def suggested(state, prompt):
    return Move(LEAVE_TO_SHAMBLER.id if isinstance(prompt, Roll) else prompt.default)


PLAYERS = {"suggestions": suggested, "Shambler": think, "deeper": partial(think, depth=DEPTH + 2)}
PAIRS = (
    ("suggestions", "suggestions"),
    ("Shambler", "suggestions"),
    ("suggestions", "Shambler"),
    ("Shambler", "Shambler"),
    ("deeper", "Shambler"),
    ("Shambler", "deeper"),
)


def game_between(plants, zombies):
    game, sides = FrontYardSkirmish(), {"Plants": PLAYERS[plants], "Zombies": PLAYERS[zombies]}
    game.think = lambda state, prompt: sides[state.faction](state, prompt)
    return game


def main(games=200):
    stopwatch = Stopwatch()
    print(f"The Plants' wins in {games} games with no cards, with 95% intervals")
    for preset, pairs in ("as-written", PAIRS), ("even", PAIRS[:4]):
        for pair in pairs:
            game = game_between(*pair)
            if pair == ("Shambler", "Shambler"):
                stopwatch.watch(game)
            wins = plants_win_between_bots(game, games, preset=preset)
            low, high = interval(wins, games)
            share = f"{wins / games:.0%} ({low:.0%} to {high:.0%})"
            print(f"  {preset}, {pair[0]} as Plants against {pair[1]}: {share}", flush=True)
    stopwatch.show()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
