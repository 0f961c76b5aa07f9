"""Presses and pages on the box's own screens, with a tray that works.

Bots stand in for the people, who pick their own moves and squares in place of the suggested ones.
Each answer is given by the shortest way, and every Next counts.
"""

import itertools
import random
import re
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path

from msgspec.structs import replace

from companion.kit.language import ENGLISH, languages
from companion.kit.prompts import Allocate, Choice
from companion.play.table import Table
from firmware.box.menus.looking import forecast
from firmware.box.presses import presses
from firmware.box.questions.kinds import turn_ender
from firmware.parts import Press
from tests.firmware.box_evening import evening, own_choices, pages_in, whole_moves
from tests.targets import show

SEEDS = range(401, 425)
ROUNDS = 8
LAST_TERRITORY = re.compile(r"Who has \d|Your territories|Which are yours|Your last|Is .* out")
GAMES = {
    "Zombie Risk": ("zombie-risk", 4, {}),
    "Last stand": ("zombie-risk", 2, {"goal": "last-stand"}),
    "Basic Training": ("pvz-basic", 2, {}),
    "Advanced Play": ("pvz-advanced", 2, {}),
    "The skirmish": ("pvz-skirmish", 2, {}),
    "Zombie Plague": ("zombie-plague", 2, {}),
}
NAMES = ["Ann", "Bob", "Cy", "Di"]


def played(table, game, players, options):
    """The steps of each game's first rounds, and the most pages that the forecast took."""
    games, pages = [], 0
    for seed in SEEDS:
        steps = evening(table, game, NAMES[:players], options, seed, own=own_choices(seed))
        games.append([])
        for step in itertools.takewhile(lambda step: step.view.round <= ROUNDS, steps):
            games[-1].append(step)
            if step.presses[-1:] == [Press.END_TURN]:
                pages = max(pages, len(forecast(table.forecast()).pages))
    return games, pages


def turns(games):
    """The presses and pages of each turn. Reading counts for the turn that is told."""
    cost = defaultdict(lambda: [0, 0])
    for number, steps in enumerate(games):
        for before, step in itertools.pairwise(steps):
            was, now = ((number, each.view.round, each.view.turn) for each in (before, step))
            ends_round = was[1] != now[1] and step.view.game == "zombie-risk"
            told = (*was[:2], "Horde") if ends_round else now if now[2] not in NAMES else was
            cost[told][0] += step.reading
            cost[told][1] += step.reading
            cost[now][0] += len(step.presses) - step.reading
            cost[now][1] += 1 + step.presses[step.reading : -1].count(Press.OK)
    return {turn: each for turn, each in cost.items() if turn[1]}


def mean_presses(games, is_counted):
    return statistics.mean(
        cost[0] for (*_, whose), cost in turns(games).items() if is_counted(whose)
    )


def prompts(games, is_wanted):
    asked = (step.view.prompt for steps in games for step in steps)
    return [replace(prompt, checklist=()) for prompt in asked if is_wanted(prompt)]


def each_game(name, games):
    people = [cost for (*_, whose), cost in turns(games).items() if whose in NAMES]
    worst = max(
        (step for steps in games for step in steps if step.view.round),
        key=lambda step: len(step.presses) - step.reading,
    )
    pressed, pages = (statistics.mean(column) for column in zip(*people, strict=True))
    print(
        f"{name}: a turn takes {pressed:.1f} presses and {pages:.1f} pages. The worst answer took "
        f"{len(worst.presses) - worst.reading}: {worst.view.prompt.short or worst.view.prompt.text}"
    )


def plague_moves(games):
    asked = prompts(games, lambda prompt: isinstance(prompt, Choice) and prompt.walk)
    asked = [replace(prompt, suggests=False) for prompt in asked if prompt.walk.points == 4]
    advised = [presses(p, p.default) for p in asked if p.default in p.walk.steps]
    any_move = [presses(p, move) for p in asked for move in whole_moves(p)]
    for which, moves in ("with an aim, steered by hand", advised), ("of any 4 steps", any_move):
        median, worst = statistics.median(moves), max(moves)
        met = median <= 5 and worst <= 9
        show(f"A Plague move {which}: median, worst", f"{median:g}, {worst}", "5, 9", met)


def planting(games):
    rng, near, anywhere = random.Random(1), [], []
    for prompt in prompts(
        games, lambda p: isinstance(p, Allocate) and p.grid and len(p.options) > 9
    ):
        six = replace(
            prompt, min=6, max=6, options=tuple(replace(o, max=3) for o in prompt.options)
        )
        free = {option.places[0]: option.id for option in six.options}
        column = rng.choice([*zip(*prompt.grid.rows, strict=True)][:3])
        for squares, counts in (
            ([place for place in column if place in free], near),
            ([*free], anywhere),
        ):
            if len(squares) >= 3:
                counts.append(presses(six, {free[place]: 2 for place in rng.sample(squares, 3)}))
    for where, counts in ("in a column by the house", near), ("anywhere", anywhere):
        median = statistics.median(counts)
        show(f"Six plants on three squares {where}: median", f"{median:g}", "11", median <= 11)


def horde(games):
    asked = prompts(games, lambda prompt: isinstance(prompt, Allocate) and prompt.level)
    widest = {(len(prompt.options), prompt.max): prompt for prompt in asked}.values()
    worst = max(
        presses(p, {o.id: n})
        for p in widest
        for o in p.options
        for n in range(p.min, min(20, p.max, o.max) + 1)
    )
    show("The horde's target and up to 20 armies, at worst", str(worst), "9", worst <= 9)
    early = [[step for step in steps if step.view.round <= 5] for steps in games]
    for steps in early:
        steps[:] = [
            step._replace(presses=step.presses[: step.reading])
            if LAST_TERRITORY.match(step.view.prompt.short)
            else step
            for step in steps
        ]
    mean = mean_presses(early, lambda whose: whose not in NAMES)
    nights = sum(whose not in NAMES for *_, whose in turns(early))
    attacks = len(prompts(early, lambda prompt: isinstance(prompt, Allocate) and prompt.level))
    what = f"The horde's turn in rounds 1 to 5, with {attacks / nights:.1f} targets asked"
    show(what, f"{mean:.1f}", "17", mean <= 17)


def trading(games):
    """From picking Trade until the turn can be ended again."""
    trades, cards = [], []
    for steps in games:
        for at in (n for n, step in enumerate(steps) if step.value == "trade"):
            rest = itertools.takewhile(lambda s: not turn_ender(s.view.prompt), steps[at + 1 :])
            trade = [steps[at], *rest]
            after = sum(step.reading for step in steps[at + len(trade) :][:1])
            trades.append(sum(len(step.presses) for step in trade) - steps[at].reading + after)
            cards += [len(s.presses) - s.reading for s in trade if _is_a_set(s.view.prompt)]
    median = statistics.median(trades)
    what = f"Trading a set, of which {statistics.median(cards):g} for its cards: median"
    show(what, f"{median:g}", "15", median <= 15)


def _is_a_set(prompt):
    return isinstance(prompt, Allocate) and prompt.min == prompt.max == 3


def main():
    with tempfile.TemporaryDirectory() as folder, Table(Path(folder)) as table:
        table.store.database.connection.execute("PRAGMA synchronous = OFF")
        results = {name: played(table, *how) for name, how in GAMES.items()}
        read = {code: pages_in(table, code, GAMES.values(), rounds=3) for code in languages()}
    games = {name: each for name, (each, _) in results.items()}
    for name, each in games.items():
        each_game(name, each)
    plague_moves(games["Zombie Plague"])
    planting(games["The skirmish"])
    horde(games["Zombie Risk"])
    for name in "Basic Training", "Advanced Play":
        mean = mean_presses(games[name], NAMES.__contains__)
        show(f"A turn of {name}, on average", f"{mean:.1f}", "11", mean <= 11)
    trading(games["Zombie Risk"])
    ends = [s for each in games.values() for steps in each for s in steps if _ends_turn(s)]
    worst = max(len(step.presses) - step.reading for step in ends)
    show("Ending a turn, at worst", str(worst), "1", worst == 1)
    pages = max(pages for _, pages in results.values())
    show("Pages of the forecast, at most", str(pages), "3", pages <= 3)
    for code in read.keys() - {ENGLISH}:
        more = read[code] / read[ENGLISH] - 1
        show(f"More pages in {languages()[code]}", f"{more:.0%}", "20% at most", more <= 0.2)


def _ends_turn(step):
    ending = turn_ender(step.view.prompt)
    return ending is not None and step.value == ending.id


if __name__ == "__main__":
    main()
