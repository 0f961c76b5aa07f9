"""Zombie Plague's advice, its two hordes, its orders, and the length of an evening.

python -m tests.bench.plague [GAMES] [advice|hordes|evenings|speed]
"""

import functools
import itertools
import random
import statistics
import sys
import time
from collections import Counter

from companion.kit.chance import mixed
from companion.kit.ledger import Ledger
from companion.kit.orders import Order
from companion.kit.prompts import Roll
from companion.play.owed import Owed
from companion.registry import GAMES
from companion.reports.simulate import Match, interval, play_game
from companion.zombie_plague.events import HordeMoved
from companion.zombie_plague.rules import paths
from tests.targets import show

GAME = GAMES["zombie-plague"]
SEED = 2027
"""Tune on other games than these."""
LEVELS = "shambling", "cunning"
HALF_BY, ALL_BY, LEAST_WON = 45, 80, 0.775
MOST_MS, MOST_BOT_MS, TIMED_TURNS = 100, 200, 100
SECONDS = {"answers": 3, "scenes": 1, "throws": 8, "orders": 4, "words": 0.15}
"""Our estimate of what each takes at a table."""


@functools.cache
def ends(games, horde):
    match = Match(2, {"horde": horde}, ["survivor"], SEED)
    return [play_game(GAME, match, number).state for number in range(games)]


def humans_won(state):
    return bool(state.result) and state.result.winners != ["Zombies"]


def advice(games):
    states = ends(games, LEVELS[0])
    rounds, won = [state.round for state in states], sum(map(humans_won, states)) / games
    median, fates = statistics.median(rounds), Counter(h.fate for s in states for h in s.humans)
    print(f"Two humans who take every suggestion, in {games} games")
    show("Half of the games end by round", median, HALF_BY, median <= HALF_BY)
    show("All end by round", max(rounds), ALL_BY, max(rounds) <= ALL_BY)
    show("The humans win", f"{won:.1%}", f"{LEAST_WON:.1%}", won >= LEAST_WON)
    print(f"  {fates['turned']} of the {2 * games} turn, and {fates['escaped']} drive off")


def hordes(games):
    for level in LEVELS:
        wins = games - sum(map(humans_won, ends(games, level)))
        low, high = interval(wins, games)
        print(f"{level}: the zombies win {wins / games:.1%} ({low:.1%} to {high:.1%})")


def steps(humans, options, seed, bots=()):
    """Each answer of a table that takes every suggestion: its prompt, state, log and CPU ms."""
    setup = GAME.setup(GAME.colours[:humans], options, seed, bots=bots)
    people = GAME.stand_in(setup, ["survivor"] * humans, random.Random(seed))
    state, log = GAME.start(setup)
    prompt = GAME.let_shambler_play(state, GAME.prompt(state), log)
    while prompt and state.round <= GAME.round_limit:
        asked, log = prompt, []
        prompt = GAME.play(state, prompt, people.answer(state, prompt), log)
        began = time.process_time()
        prompt = GAME.let_shambler_play(state, prompt, log)
        yield asked, state, log, 1000 * (time.process_time() - began)


def evening(humans, goal, seed):
    work = Counter()
    for prompt, state, log, _ in steps(humans, {"goal": goal}, seed):
        scenes = Owed.for_step(GAME, state, log, Ledger()).scenes
        texts = [prompt.text, *(line.text for scene in scenes for line in scene.lines)]
        work["throws" if isinstance(prompt, Roll) else "answers"] += 1
        work["scenes"] += len(scenes)
        work["orders"] += sum(isinstance(event, Order) for event in log)
        work["words"] += sum(len(text.split()) for text in texts)
    minutes = sum(SECONDS[kind] * count for kind, count in work.items()) / 60
    return minutes, state.round, humans_won(state)


def evenings(games):
    for goal, humans in itertools.product(("house", "nightfall"), GAME.player_counts):
        count = max(1, games // (2 if goal == "nightfall" else 8))
        played = [evening(humans, goal, mixed(SEED, number)) for number in range(count)]
        minutes, rounds, won = map(statistics.fmean, zip(*played, strict=True))
        print(f"{goal} for {humans}: {minutes:.0f} minutes, {rounds:.0f} rounds, {won:.0%} won")
        if goal == "nightfall":
            show(f"Won, of {count}", f"{won:.0%}", "40% to 60%", 0.4 <= won <= 0.6)


def thinking_times(options, bots):
    """Of each answer that hands the turn to Shambler, with no path remembered."""
    for seed in itertools.count():
        for _, state, log, ms in steps(4, options, seed, bots):
            paths.zombie_costs.cache_clear()
            paths.human_costs.cache_clear()
            if len(state.zombies) >= 16 and any(isinstance(e, HordeMoved) for e in log):
                yield ms


def speed(_):
    cases = [(f"16 {level} zombies", {"horde": level}, (), MOST_MS) for level in LEVELS]
    cases.append(("A bot and 16 zombies", {}, GAME.colours[3:4], MOST_BOT_MS))
    for what, options, bots, most in cases:
        ms = list(itertools.islice(thinking_times(options, bots), TIMED_TURNS))
        figure = f"{statistics.median(ms):.0f}, {max(ms):.0f} ms"
        show(f"{what}: a turn's median, and the slowest", figure, f"{most} ms", max(ms) < most)


PARTS = {part.__name__: part for part in (advice, hordes, evenings, speed)}

if __name__ == "__main__":
    for name in sys.argv[2:] or PARTS:
        PARTS[name](int(sys.argv[1]) if sys.argv[1:] else 200)
