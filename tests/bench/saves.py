"""What saved games cost beside an archive of none, 100 and 1,000. Bytes are counted on Linux."""

import gzip
import random
import statistics
import tempfile
import threading
import time
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from companion.play.table import Table
from companion.registry import GAMES
from companion.saves.database import BACKUP, NAME
from companion.saves.export import export_game
from companion.saves.records import players_of
from tests.bench.table import long_game
from tests.every_game import LEVELS
from tests.service import Phone, running
from tests.targets import show

STEPS = 400
STEPS_A_MINUTE = 60
"""Faster than any table plays."""


def chosen(table, people):
    view = table.view
    saved = table.saved_game(view.saved_id)
    state, (record,) = saved.state(view.step), saved.records(view.step, view.step)
    people.observe(state, saved.game.load_events(bytes(record.events)))
    return people.answer(state, view.prompt)


def play(table, steps, people):
    for _ in range(steps):
        if table.view.prompt:
            table.answer(table.view.revision, chosen(table, people))


def start(table, game_id, options, seed):
    """Returns the bots that will play it."""
    game = GAMES[game_id]
    names = game.colours[: min(4, game.player_counts[-1])]
    table.start(game_id, names, options, seed)
    setup = game.setup(names, options, seed)
    return game.stand_in(setup, game.bots[:1] * len(names), random.Random(seed))


def samples():
    """A game at each level, with what a step of it takes on disk."""
    found = []
    for game_id, options in LEVELS:
        with tempfile.TemporaryDirectory() as folder:
            Table(Path(folder)).close()
            empty = Path(folder, NAME).stat().st_size
            with Table(Path(folder)) as table:
                play(table, STEPS, start(table, game_id, options, seed=7))
                saved = table.saved_game(table.view.saved_id)
                records, players = list(saved.whole()), players_of(saved.state(0))
            size = (Path(folder, NAME).stat().st_size - empty) / len(records)
        found.append((game_id, players, records))
        name = " ".join([game_id, *options.values()])
        show(f"A step on disk: {name}", f"{size:.0f} B", "1 kB", size <= 1000)
    return found


def fill(folder, games, count):
    """Each copy's throws count as new ones."""
    with Table(folder) as table:
        for number in range(len(table.saved_games()), count):
            game_id, players, records = games[number % len(games)]
            fresh = (replace(record, throw_id=0) for record in records)
            table.store.add(game_id, players, fresh, len(records) - 1, None, to_table=False)


def written():
    """By this process: the more of what it handed to the kernel and what that sent to the disk."""
    counts = dict(line.split(": ") for line in Path("/proc/self/io").read_text().splitlines())
    return int(counts["wchar"]), int(counts["write_bytes"])


def minute_of_play(folder):
    """The mean of five, so that SQLite's checkpoints are among them."""
    with Table(folder) as table:
        people = start(table, "zombie-risk", {"tracking": "full"}, seed=8)
        play(table, 100, people)
        table.store.database.back_up()
        before = written()
        for _ in range(5):
            play(table, STEPS_A_MINUTE, people)
            table.store.database.back_up(check=True)
        return max(now - then for now, then in zip(written(), before, strict=True)) / 5


def taps(folder):
    """Each Next's and each answer's bytes handed to the disk and milliseconds, with all shown."""
    costs = {"Next": [], "answer": []}

    def measure(what, tap):
        before, began = written()[0], time.perf_counter()
        view = tap()
        costs[what].append((written()[0] - before, 1000 * (time.perf_counter() - began)))
        return view

    with Table(folder) as table:
        people, view = start(table, "zombie-risk", {"tracking": "full"}, seed=9), table.view
        while view.prompt and view.step < STEPS:
            for scene in range(len(view.scenes)):
                measure("Next", partial(table.next, view.revision, scene))
            value = chosen(table, people)
            view = measure("answer", partial(table.answer, view.revision, value))
    return {
        what: [statistics.median(each) for each in zip(*both, strict=True)]
        for what, both in costs.items()
    }


def median_ms(work):
    times = []
    for _ in range(9):
        began = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times)


def slowest_answer(phone, export):
    """In ms, while the export is imported."""
    rng, statuses = random.Random(1), []
    importer = Phone(phone.port, patience=600)
    view = phone.start("zombie-risk", tracking="full")
    importing = threading.Thread(
        target=lambda: statuses.append(importer.request("POST", "/api/games/import", export)[0])
    )
    importing.start()
    slowest = 0
    while importing.is_alive():
        began = time.perf_counter()
        view = phone.play(view, rng)
        slowest = max(slowest, time.perf_counter() - began)
        time.sleep(0.1)
    assert statuses == [200]
    return 1000 * slowest


def main():
    games = samples()
    with tempfile.TemporaryDirectory() as folder:
        costs = taps(Path(folder))
    most = costs["answer"][0]
    for what, (size, ms) in costs.items():
        show(f"Median {what}: written", f"{size:.0f} B", "an answer's", size <= most)
        show(f"Median {what}: saved and published", f"{ms:.1f} ms", "30 ms", ms <= 30)
    with tempfile.TemporaryDirectory() as folder, Table(Path(folder)) as table:
        long_game(table)
        export = export_game(table, table.view.saved_id)
    print(f"10,000 steps export as {len(export) / 1e6:.1f} MB", end=", ")
    print(f"or {len(gzip.decompress(export)) / 1e6:.0f} MB unpacked.")

    with tempfile.TemporaryDirectory() as scratch:
        folder, empty = Path(scratch), {}
        for count in 0, 100, 1000:
            fill(folder, games, count)
            size = sum((folder / name).stat().st_size for name in (NAME, BACKUP))
            print(f"-- {count} games: {size / 1e6:.0f} MB with the backup")
            cost = minute_of_play(folder)
            show("Written in a minute of play", f"{cost / 1e6:.2f} MB", "2 MB", cost <= 2e6)
            times = {"Opening the saved games": median_ms(lambda: Table(folder).close())}
            with running(folder) as phone:
                for path in "/api/games", "/api/dice":
                    times[path] = median_ms(lambda path=path: phone.download(path))
                slowest = slowest_answer(phone, export) if count else None
            for what, ms in times.items():
                most = max(50, 1.5 * empty.setdefault(what, ms))
                show(what, f"{ms:.1f} ms", f"{most:.0f} ms", ms <= most)
            if slowest:
                what = "The slowest answer during an import of 10,000 steps"
                show(what, f"{slowest:.0f} ms", "100 ms", slowest <= 100)


if __name__ == "__main__":
    main()
