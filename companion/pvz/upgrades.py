"""Bringing what all modes store up from formats 1 and 2."""

from collections.abc import Callable
from typing import Any, TypeAlias

from companion.kit.setup import SHAMBLER
from companion.kit.upgrades import OldStep
from companion.pvz.factions import ZOMBIES

Stored: TypeAlias = dict[str, Any]


def upgrade(step: OldStep, modes_own: Callable[[Stored, int], None]) -> None:
    """`modes_own` takes a state and its format. A state holds another, to reopen a throw."""
    state = step.state
    if len(state["seats"]) == 1:
        state["seats"].append({"id": "2", "name": SHAMBLER, "colour": ZOMBIES, "plays": "bot"})
    _upgrade_state(state, step.format, modes_own)
    if state.get("last_throw"):
        before = state["last_throw"]["before"]
        _upgrade_state(before, step.format, modes_own)
        del before["to_do"]
        before["chance"]["seed"] = 0


def _upgrade_state(state: Stored, version: int, modes_own: Callable[[Stored, int], None]) -> None:
    state.setdefault("to_do", {})
    if version == 1:
        state["to_do"] = {"set_out": {}, "tasks": state.pop("chores", [])}
        used = state.get("shambler_used", {})
        state["shambler_used"] = {f"{ZOMBIES}: {name}": when for name, when in used.items()}
    being_played = (step["card"] for step in state["stack"] if "card" in step)
    for card in (*state.get("in_play", ()), *being_played):
        card["begun"] = card.get("in_doubt", False)
        if not card["name"]:
            card.pop("note", None)
    modes_own(state, version)
