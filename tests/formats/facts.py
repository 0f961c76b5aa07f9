"""Comparing an opened sample with what its own release showed of it."""

import json
import re

import msgspec

from companion.kit.setup import settings_of
from companion.registry import GAMES

REWORDED = r"board\.(cards\.[^.]+\.effect|cards\.in_play\[\d+\]\.(power|name)|upgrades\..+\.power)"
"""Parts of a board that are words for people, and no fact of the game."""


def plain(value):
    return json.loads(msgspec.json.encode(value))


def differences(now, then, path=""):
    """A board, or a game's options, may have gained keys since."""
    if re.fullmatch(REWORDED, path):
        return []
    if isinstance(then, dict) and isinstance(now, dict):
        return [
            each
            for key, value in then.items()
            for each in differences(now.get(key, "gone"), value, f"{path}.{key}")
        ]
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        pairs = enumerate(zip(now, then, strict=True))
        return [each for n, pair in pairs for each in differences(*pair, f"{path}[{n}]")]
    return [] if now == then else [f"{path} was {then!r}, and is {now!r}"]


def has_lost_its_level(game_id, options):
    """Zombie Risk's `light` opens as `horde`."""
    levels = [
        choice.value
        for setting in settings_of(GAMES[game_id].rules_type)
        if setting.id == "tracking"
        for choice in setting.choices
    ]
    return game_id == "zombie-risk" and options["tracking"] == "light" and "light" not in levels


def check_facts(view, facts):
    options = facts["options"]
    assert view.step == facts["step"]
    if has_lost_its_level(view.game, options):
        options = options | {"tracking": "horde"}
    else:
        assert differences(plain(view.board), facts["board"], "board") == [], facts["step"]
    assert differences(plain(view.options), options, "options") == [], facts["step"]
