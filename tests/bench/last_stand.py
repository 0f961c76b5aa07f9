"""Last stand between bots: its balance, its stories and roles, and how long a bot thinks.

Arguments: the number of games for each figure, then any of the parts' names. `tune` is run only
when named, on seeds of its own, and prints the table `TASKS` of last_stand/numbers.py.
"""

import random
import statistics
import sys
import time
from collections import Counter, defaultdict

import numpy as np

from companion.kit.chance import Chance, mixed
from companion.kit.prompts import Roll
from companion.zombie_risk.bots.answers import Bots
from companion.zombie_risk.game import ZombieRisk
from companion.zombie_risk.last_stand.bots.raids import decoys_for
from companion.zombie_risk.last_stand.bots.tactics import Raider
from companion.zombie_risk.last_stand.goals import goal_places
from companion.zombie_risk.last_stand.numbers import DIFFICULTIES, SCALES, TASKS, by_round
from companion.zombie_risk.last_stand.roles import ROLES
from companion.zombie_risk.last_stand.steps.radio import WAYS, DawnStory
from companion.zombie_risk.last_stand.stories import STORIES
from tests.targets import show

GAME = ZombieRisk()
HORDE_WINS = dict(zip(DIFFICULTIES, (0.25, 0.5, 0.75), strict=True))


class Recipe(Raider):
    """Always a small garrison behind a decoy, where there can be one."""

    def moving_in(self, war, source, target, least, most):
        if target in goal_places(war) and decoys_for(war, target, least, allowed=war.territories):
            return least
        return super().moving_in(war, source, target, least, most)


def most_armies(war, step):
    offers = step.offers(war)
    return max(offers, key=lambda key: sum(e.number for e in offers[key] if e.kind == "armies"))


def first_way(war, step):
    return WAYS[0]


def new_game(seed, scenario, players, difficulty="normal"):
    options = {"goal": "last-stand", "scenario": scenario, "difficulty": difficulty}
    seed = mixed(seed, scenario, players, difficulty)
    return GAME.start(GAME.setup(GAME.colours[:players], options | {"tracking": "full"}, seed))[0]


def play_out(war, choose=None, strategy=Raider):
    """Plays it to its end, in place, and gives the number of real throws."""
    bots, throws = Bots({}, random.Random(war.chance.seed), "last-stand"), 0
    bots.strategies = {name: strategy(name, cleanses=True) for name in war.players}
    prompt = GAME.prompt(war)
    while prompt:
        step = war.stack[-1]
        value = choose(war, step) if choose and isinstance(step, DawnStory) else None
        value = value or bots.answer(war, prompt)
        throws += isinstance(prompt, Roll) and isinstance(value, list)
        prompt = GAME.play(war, prompt, value, [])
    return throws


def has_won(war):
    return war.result.winners != ["Horde"]


def wins(games, scenario, players, **how):
    wars = [new_game(n, scenario, players) for n in range(games)]
    for war in wars:
        play_out(war, **how)
    return sum(map(has_won, wars)) / games


def tune(games):
    """Fits the chance of a win to the points needed and the armies, drawn round `normal`'s."""
    rng = random.Random(0)
    for scenario, sizes in TASKS.items():
        rows, won = [], []
        for players, (_, (needed, armies), _) in sizes.items():
            for n in range(games):
                war = new_game(f"tune {n}", scenario, players)
                war.stand.needed = round(needed * rng.uniform(0.72, 1.3))
                war.stand.supply = by_round(round(armies * rng.uniform(0.72, 1.35)))
                drawn = np.log([war.stand.needed / needed, sum(war.stand.supply) / armies])
                play_out(war)
                rows.append([*drawn, *(each == players for each in sizes)])
                won.append(has_won(war))
        by_points, by_armies, *at_normal = _logistic(np.array(rows), np.array(won))
        found = {}
        for (players, (_, (needed, armies), _)), base in zip(sizes.items(), at_normal, strict=True):
            found[players] = []
            for lost, more in zip(HORDE_WINS.values(), (0.12, 0, -0.12), strict=True):
                odds = np.log((1 - lost) / lost) - base
                points = round(needed * np.exp((odds - by_armies * more) / by_points))
                rest = (odds - by_points * np.log(points / needed)) / by_armies
                rest = np.clip(rest, more - 0.12, more + 0.12)
                found[players].append((points, round(armies * np.exp(rest))))
        print(f'"{scenario}": { {players: tuple(each) for players, each in found.items()} },')


def _logistic(x, y):
    line = np.zeros(x.shape[1])
    for _ in range(20):
        chance = 1 / (1 + np.exp(-x @ line))
        line += np.linalg.solve(x.T * (chance * (1 - chance)) @ x, x.T @ (y - chance))
    return line


def balance(games):
    for scenario in TASKS:
        late = []
        for players in SCALES:
            for difficulty, aim in HORDE_WINS.items():
                wars = [new_game(n, scenario, players, difficulty) for n in range(games)]
                throws = statistics.mean(map(play_out, wars))
                share = 1 - statistics.mean(map(has_won, wars))
                what = f"Horde's wins, {scenario}, {players} at {difficulty} ({throws:.0f} throws)"
                show(what, f"{share:.0%}", f"{aim:.0%} ± 12", abs(share - aim) <= 0.12)
                if difficulty == "normal":
                    late += [war.round >= war.stand.last_round - 1 for war in wars]
                if (difficulty, players) == ("normal", 2):
                    show(f"Real throws for two, {scenario}", f"{throws:.0f}", "90", throws <= 90)
        share = statistics.mean(late)
        show(f"Open in the last two rounds, {scenario}", f"{share:.0%}", "50%", share >= 0.5)


def recipes(games):
    """For two players, on the same seeds."""
    ways = {"recipe": {"choose": most_armies, "strategy": Recipe}, "first": {"choose": first_way}}
    for scenario in TASKS:
        bots = wins(games, scenario, 2)
        for name, how in ways.items():
            share = wins(games, scenario, 2, **how)
            what = f"Wins by {name} in {scenario}, against the bots' {bots:.0%}"
            show(what, f"{share:.0%}", "15 points fewer", share <= bots - 0.15)


def roles(games):
    """Alone, where a role has the whole table's share, in each scenario by turns."""
    shares = {}
    for role in None, *ROLES:
        wars = [new_game(n, [*TASKS][n % len(TASKS)], 1) for n in range(3 * games)]
        for war in wars:
            war.stand.roles = dict.fromkeys(war.players if role else (), role)
            play_out(war)
        shares[role] = statistics.mean(map(has_won, wars))
    none = shares.pop(None)
    for role, share in shares.items():
        show(f"Wins as {role}", f"{share:.0%}", f"over {none:.0%}, with none", share > none)
    spread = max(shares.values()) - min(shares.values())
    show("Between the best role and the worst", f"{spread:.0%}", "10%", spread <= 0.1)


def stories(games, playouts=6):
    """Each way is played out from the same seeds, for two. The better brings more points."""
    positions = defaultdict(list)

    def keep(war, step):
        if len(positions[step.story]) < max(2, games // 8):
            positions[step.story].append(GAME.copy(war))

    for n in range(3 * games):
        play_out(new_game(f"stories {n}", [*TASKS][n % len(TASKS)], 2), keep)
    for story in STORIES:
        best = Counter()
        for war in positions[story]:
            first, second = (sum(_after(war, way, n) for n in range(playouts)) for way in WAYS)
            best[(first > second) - (first < second)] += 1
        count = len(positions[story])
        what, figure = f"{story}, each way best of {count}", f"{best[1]} and {best[-1]}"
        show(
            what,
            figure,
            "15% each",
            0 < 0.15 * count <= min(best[1], best[-1]),
        )


def _after(war, way, seed):
    war = GAME.copy(war)
    war.chance = Chance(mixed(war.chance.seed, seed))
    GAME.play(war, GAME.prompt(war), way, [])
    play_out(war)
    stand = war.stand
    return stand.found / stand.needed + has_won(war) * (0.1 + 0.1 * (stand.last_round - war.round))


def thinking(games):
    """Processor time for each bot's turn, the engine's own work included."""
    names = ["Red", "Blue", "Green", "Yellow"]
    for goal in "conquest", "last-stand":
        spent = Counter()
        for seed in range(max(1, games // 40)):
            war, _ = GAME.start(GAME.setup(names, {"goal": goal}, seed, bots=names))
            prompt = GAME.prompt(war)
            while prompt and war.round <= 30:
                turn, began = (seed, war.turns, war.turn), time.process_time()
                prompt = _one_answer(war, prompt)
                spent[turn] += time.process_time() - began
        turns = sorted(
            1000 * took for (_, turn, who), took in spent.items() if turn and who in names
        )
        what = f"A bot's turn in {goal}, ms: median, slowest of {len(turns)}"
        show(what, f"{turns[len(turns) // 2]:.0f}, {turns[-1]:.0f}", "200", turns[-1] <= 200)


def _one_answer(war, prompt):
    value = getattr(prompt, "default", None)
    if prompt.for_shambler:
        seen = GAME.copy(war)
        seen.chance.seed = random.Random(war.chance.draws).getrandbits(62)
        value = GAME.think(seen, prompt).value
    return GAME.play(war, prompt, value, [])


if __name__ == "__main__":
    for name in sys.argv[2:] or ("thinking", "balance", "recipes", "roles", "stories"):
        globals()[name](int(sys.argv[1]) if sys.argv[1:] else 100)
