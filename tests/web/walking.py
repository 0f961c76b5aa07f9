"""Walking a played game's steps on a page, to see what each screen shows and hides."""

from pathlib import Path

import msgspec

from tests.every_game import LEVELS

WALK = Path(__file__).with_name("walk.js").read_text()
MOST_WORDS, MOST_CONTROLS, LEAST_MAP = 45, 9, 200
SHORT_GAMES = {
    "zombie-plague": {"zombie_players": 1, "cards": "shambler", "starting_zombies": 2},
}
AGAINST_BOTS = {"names": ["Ada", "Bo", "Cy"], "bots": ["Bo", "Cy"], "tracking": "full"}
GAMES = [
    *((game_id, {**level, **SHORT_GAMES.get(game_id, {})}) for game_id, level in LEVELS),
    ("zombie-risk", {"names": ["Ada"], "goal": "last-stand", "tracking": "horde"}),
    ("zombie-risk", AGAINST_BOTS),
]


def played(people):
    """The view at every step of their game, and the answer to each but the last."""
    table = people.table
    views, values = [table.view], []
    while table.view.prompt:
        assert table.view.round <= people.game.round_limit
        values.append(people.next_answer())
        views.append(table.answer(table.view.revision, values[-1]))
    return views, values


def spread(views, count):
    """About so many, evenly through the game."""
    return views[:: max(1, len(views) // count) | 1]


def walk(page, views, size):
    """A record of each screen. walk.js says what it holds."""
    page.set_viewport_size({"width": size[0], "height": size[1]})
    return page.evaluate(
        WALK, page.evaluate_handle("JSON.parse", msgspec.json.encode(views).decode())
    )


def faults(screens):
    return [
        f"{each['size']}, step {each['step']}: {each['faults']} on {' '.join(each['words'])!r}"
        for each in screens
        if each["faults"]
    ]


LIMITS = {
    "words": lambda screen: len(screen["words"]) <= MOST_WORDS,
    "controls": lambda screen: screen["controls"] + bool(screen["keys"]) <= MOST_CONTROLS,
    "map": lambda screen: screen["map"] >= LEAST_MAP,
}
"""The keys for a number count as one control, and as no words."""


def is_calm(screen):
    return all(holds(screen) for holds in LIMITS.values())


def share(screens, holds=is_calm):
    """Of the steps, those where it holds on every screen."""
    failing = {each["step"] for each in screens if not holds(each)}
    return 1 - len(failing) / len({each["step"] for each in screens})
