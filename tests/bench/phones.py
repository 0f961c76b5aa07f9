"""How soon a step reaches 30 phones, and how much a phone's first load weighs.

The service is the real `shambler run`, on loopback. A step is timed from just before its answer is
posted until the last of the phones' streams has given the whole event.
"""

import json
import random
import selectors
import socket
import statistics
import tempfile
import time
from pathlib import Path

from companion.registry import GAMES
from tests.browser import Phones, chromium
from tests.service import running
from tests.targets import show

PHONES, STEPS = 30, 500
SLOWEST_MS, HEAVIEST_KB = 100, 300
WEIGHT = """() => [...performance.getEntriesByType("navigation"),
    ...performance.getEntriesByType("resource")].reduce((sum, e) => sum + e.transferSize, 0)"""


def start(box, game="zombie-risk", players=("Ada", "Bram", "Cleo", "Dev"), seed=0):
    options = {"tracking": "full"} if "tracking" in GAMES[game].rules_type.__struct_fields__ else {}
    return box.post("/api/games", game=game, players=players, seed=seed, options=options)


def reach_all(streams, revision):
    """Returns once every stream has given the whole of this revision's event."""
    mark = b'data: {"revision":%d,' % revision
    unfinished = dict.fromkeys((key.fileobj for key in streams.get_map().values()), b"")
    while unfinished:
        for key, _ in streams.select():
            chunk = key.fileobj.recv(1 << 20)
            assert chunk, "a stream was closed"
            if key.fileobj in unfinished:
                unfinished[key.fileobj] += chunk
                if b"\n\n" in unfinished[key.fileobj].partition(mark)[2]:
                    del unfinished[key.fileobj]


def step_times(box):
    rng, times = random.Random(1), []
    with selectors.DefaultSelector() as streams:
        phones = [socket.create_connection(("127.0.0.1", box.port)) for _ in range(PHONES)]
        for phone in phones:
            head = f"GET /api/events?beats HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {box.cookie}"
            phone.sendall(f"{head}\r\n\r\n".encode())
            streams.register(phone, selectors.EVENT_READ)
        view = box.get("/api/table")
        while len(times) < STEPS:
            if not view["prompt"]:
                view = start(box, seed=len(times))
                reach_all(streams, view["revision"])
            prompt = view["prompt"]
            value = prompt.get("default")
            if prompt["kind"] == "roll":
                value = [[rng.randint(1, 6) for _ in range(d["max"])] for d in prompt["dice"]]
            began = time.perf_counter()
            view = box.post("/api/answer", revision=view["revision"], value=value)
            reach_all(streams, view["revision"])
            times.append(1000 * (time.perf_counter() - began))
        for phone in phones:
            phone.close()
    return times


def first_load_kb(box, game):
    """All that a new phone fetches before it rests, and the table's first event."""
    view = start(box, game, ("Ada", "Bram"))
    phones = Phones(chromium())
    page = phones.open(box.port)
    page.locator(".drawing > :not(.listing)").wait_for()
    page.wait_for_timeout(1000)
    weight = page.evaluate(WEIGHT) + len(json.dumps(view))
    phones.close()
    return weight / 1000


def main():
    with tempfile.TemporaryDirectory() as folder, running(Path(folder)) as box:
        times = step_times(box)
        print(f"A step reaches {PHONES} phones, median: {statistics.median(times):.0f} ms")
        slowest = statistics.quantiles(times, n=100)[98]
        show(
            "At the 99th percentile", f"{slowest:.0f} ms", f"{SLOWEST_MS} ms", slowest <= SLOWEST_MS
        )
        for game in GAMES:
            weight = first_load_kb(box, game)
            show(
                f"First load, {game}", f"{weight:.0f} kB", f"{HEAVIEST_KB} kB", weight < HEAVIEST_KB
            )


if __name__ == "__main__":
    main()
