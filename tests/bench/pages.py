"""How calm the play screen is at 360 x 640, and how many Nexts Shambler's turns take.

`python -m tests.bench.pages [GAME]` walks seeded games, and prints the busiest screens of each.
"""

import statistics
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from companion.play.table import Table
from tests.browser import CODE, PHONE, Phones, chromium
from tests.web import walking
from tests.web.players import People, caught_up
from web.app import create_app
from web.server import Server

SEED, STEPS = 31, 100
FOUR = {"names": ["Ada", "Bram", "Cleo", "Dev"]}
ALONE = {"names": ["Ada"]}
GAMES = [
    ("zombie-risk", FOUR),
    ("zombie-risk", {**FOUR, "tracking": "full"}),
    ("zombie-risk", {**walking.AGAINST_BOTS, "bots": ["Cy"]}),
    ("zombie-risk", {"goal": "last-stand"}),
    ("pvz-basic", {}),
    ("pvz-basic", ALONE),
    ("pvz-advanced", {}),
    ("pvz-advanced", ALONE),
    ("pvz-skirmish", ALONE),
    ("zombie-plague", {}),
]


def is_calm_with_keys(screen):
    keys = screen["keys"]
    words, controls = [*screen["words"], *range(keys)], screen["controls"] + keys
    return walking.is_calm({**screen, "words": words, "controls": controls, "keys": 0})


def measure(table, page, game_id, options):
    page.context.set_offline(True)
    views, _ = walking.played(People(table, game_id, seed=SEED, **options))
    page.context.set_offline(False)
    caught_up(page, table)
    page.locator(".drawing > :not(.listing)").wait_for()
    screens = walking.walk(page, walking.spread(views, STEPS), PHONE)
    turns = [view for view in views if len(view.scenes) > 2 and not view.checking]
    nexts = {each["step"]: each["nexts"] for each in walking.walk(page, turns[:40], PHONE)}
    parts = {
        "calm": walking.is_calm,
        **walking.LIMITS,
        "calm, counting each key for a number": is_calm_with_keys,
    }
    shares = ", ".join(f"{name} {walking.share(screens, by):.0%}" for name, by in parts.items())
    print(f"{game_id} {options}\n  {len({each['step'] for each in screens})} steps: {shares}")
    if nexts:
        median, most = statistics.median(nexts.values()), max(nexts.values())
        print(f"  Nexts in {len(nexts)} steps of several scenes: median {median}, most {most}")
    print(f"  Nexts in all: {sum(each['nexts'] > 0 for each in screens)}")
    if len(sys.argv) > 1:
        for each in walking.spread([each for each in screens if not walking.is_calm(each)], 6):
            print(f"  {each['controls']} controls, {each['map']} px: {' '.join(each['words'])}")
    for fault in walking.faults(screens)[:3]:
        print(f"  Out of view: {fault}")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Table(Path(folder)) as table,
        Server(create_app(table, CODE), "127.0.0.1", 0) as server,
        closing(Phones(chromium())) as phones,
    ):
        phone = phones.open(server.port)
        for game, chosen in GAMES:
            if game.startswith("".join(sys.argv[1:])):
                measure(table, phone, game, chosen)
