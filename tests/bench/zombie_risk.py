"""Zombie Risk between bots: speed, bookkeeping, the bots' strength and each preset's balance.

Arguments: the number of games for each figure (the docs use 200), then any of the parts' names.
"""

import itertools
import os
import sys
import time

from companion.kit.events import BattleEnded
from companion.reports.simulate import Match, outcome_of, play_game, play_games, report
from companion.zombie_risk.bots.answers import Bots
from companion.zombie_risk.bots.horde_table import HordeTable
from companion.zombie_risk.bots.strategy import Strategy, goes_on
from companion.zombie_risk.game import ZombieRisk
from companion.zombie_risk.presets import PRESETS
from firmware.box.presses import presses
from tests.companion.zombie_risk.test_same_as_full import compare
from tests.targets import show


def play(games, players, bots=(), cores=None, counting=None, **options):
    match = Match(players, {"tracking": "full"} | options, bots, seed=1)
    return report(play_games("zombie-risk", match, games, cores or os.cpu_count(), counting))


def horde_share(found):
    low, high = found.intervals.get("Horde", (0, 0))
    return f"{found.winners.get('Horde', 0) / found.games:.0%} ({low:.0%}-{high:.0%})"


def speed(games):
    for tracking in "horde", "full":
        began = time.process_time()
        play(40, 4, cores=1, counting=presses, tracking=tracking)
        rate = 40 / (time.process_time() - began)
        show(f"Four-player games a second on one core, {tracking}", f"{rate:.1f}", "5", rate >= 5)


class Brawler(Strategy):
    """Starts every battle that it would not call off, against the weakest first."""

    def _worth(self, war, source, name):
        target = war.territories[name]
        kind, facing = ("classic", target.armies) if target.owner else ("reclaim", target.zombies)
        return goes_on(war, kind, war.territories[source].armies - 1, facing) / facing

    def moves_in_all(self, war, source, target):
        return bool(self.enemies(war, target))


class Brawl(ZombieRisk):
    """A table of brawlers. In `full`, where Shambler sees every battle, it counts them."""

    battles_fought = 0

    def stand_in(self, setup, bots, rng):
        people = Bots(dict(zip(setup.players, bots, strict=True)), rng)
        people.strategies = {name: Brawler(name, cleanses=True) for name in setup.players}
        tables = {"horde": HordeTable}
        table = tables.get(setup.rules.tracking)
        return table(self, setup, people) if table else people

    def play(self, state, prompt, value, log):
        in_turn, asked = state.phase == "attack", super().play(state, prompt, value, log)
        self.battles_fought += in_turn * sum(isinstance(event, BattleEnded) for event in log)
        return asked


LESS_WORK = {"pieces": "front", "routs": "settle"}
LEVELS = [
    {"tracking": "horde"} | LESS_WORK,
    {"tracking": "full"} | LESS_WORK,
]
COUNTED = "inputs_per_turn", "presses_per_turn", "horde_lines", "horde_throws"


def bookkeeping(games):
    for table, level in itertools.product(["cleanser", "warlord", "brawler"], LEVELS):
        game = Brawl() if table == "brawler" else ZombieRisk()
        match = Match(4, level, [] if table == "brawler" else [table], seed=1)
        outcomes = [outcome_of(play_game(game, match, n, presses)) for n in range(games // 2)]
        found, about = report(outcomes), f"{table}, {level['tracking']}"
        print(f"{about}: " + ", ".join(f"{name} {getattr(found, name)}" for name in COUNTED))
        if about == "brawler, full":
            battles = game.battles_fought / sum(outcome.turns for outcome in outcomes)
            show("A brawler's battles a turn", f"{battles:.1f}", "at least 4", battles >= 4)


def agreement(games):
    """Always 500 games."""
    differing = []
    for seed in range(1000, 1500):
        try:
            compare(seed, rounds=20)
        except AssertionError:
            differing.append(seed)
    show("Games of 500 in which `horde` and `full` differ", str(differing), "none", not differing)


def evening(games):
    for players in range(2, 6):
        match = Match(players, {"tracking": "full", "preset": "evening"}, seed=77)
        outcomes = [*play_games("zombie-risk", match, games, os.cpu_count())]
        found, longest = report(outcomes), max(each.rounds for each in outcomes)
        met = 0.35 <= found.winners.get("Horde", 0) / games <= 0.6 and longest <= 10
        figure = f"{horde_share(found)}, {found.rounds:.1f} rounds"
        show(f"The horde's wins in an evening for {players}", figure, "35% to 60%", met)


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
    for part in speed, agreement, evening, balance, bookkeeping, strength:
        if part.__name__ in sys.argv[2:] or not sys.argv[2:]:
            part(int(sys.argv[1]) if sys.argv[1:] else 40)
