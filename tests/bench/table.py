"""Each game's taps, and an answer early and late in a very long game."""

import random
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from companion.kit.answers import random_throw
from companion.kit.prompts import Choice, Roll
from companion.play.table import Table
from tests.every_game import LEVELS, mild_answer
from tests.targets import show

STEPS = 10_100


def endless_answer(view, rng):
    """Small skirmishes, with the board put back each round so that nobody ever wins."""
    prompt = view.prompt
    if isinstance(prompt, Roll):
        return random_throw(prompt, rng)
    if view.phase == "attack" and isinstance(prompt, Choice) and rng.random() < 0.7:
        return rng.choice(prompt.options).id
    return getattr(prompt, "default", None)


def long_game(table):
    """Plays it, and returns each answer's step and milliseconds."""
    rng = random.Random(1)
    view = table.start("zombie-risk", ["A", "B", "C", "D"], {"tracking": "full"}, seed=1)
    times, start, round_ = [], None, 0
    while view.step < STEPS:
        if view.round > round_:
            start, round_ = start or view.board["territories"], view.round
            view = table.correct(view.revision, {"territories": start, "sets_traded": 0})
        value = endless_answer(view, rng)
        began = time.perf_counter()
        view = table.answer(view.revision, value)
        times.append((view.step, 1000 * (time.perf_counter() - began)))
    return times


def taps(table, game_id, options):
    """Processor time for each kind of tap, Shambler's own moves included."""
    rng, times = random.Random(1), defaultdict(list)

    def timed(kind, *arguments):
        began = time.process_time()
        getattr(table, kind)(table.view.revision, *arguments)
        times[kind].append(1000 * (time.process_time() - began))

    for seed in range(3):
        table.start(game_id, ["Ann", "Bob"], options, seed)
        while table.view.prompt and table.view.step < 120:
            if table.view.checklist:
                timed("next", len(table.view.scenes) - 1)
            timed("answer", mild_answer(table.view.prompt, rng))
            if rng.random() < 0.1:
                timed("undo")
    for kind, each in times.items():
        median, slow = statistics.median(each), statistics.quantiles(each, n=20)[-1]
        what = f"{game_id} {''.join(options.values())}, {kind}: median, 95th percentile"
        show(what, f"{median:.1f}, {slow:.1f} ms", "30 ms", slow <= 30)


def main():
    with tempfile.TemporaryDirectory() as folder, Table(Path(folder)) as table:
        for game_id, options in LEVELS:
            taps(table, game_id, options)
    with tempfile.TemporaryDirectory() as folder, Table(Path(folder)) as table:
        times = long_game(table)

    def around(middle):
        return statistics.median(ms for step, ms in times if abs(step - middle) <= 100)

    early, late = around(100), around(10_000)
    show("Median answer around step 100", f"{early:.2f} ms", "under 10 ms", early < 10)
    show(
        "Median answer around step 10,000",
        f"{late:.2f} ms",
        "no slower, within 15%",
        late < 1.15 * early,
    )


if __name__ == "__main__":
    main()
