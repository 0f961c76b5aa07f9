"""Bringing a stored skirmish up from formats 1 and 2."""

from companion.kit.upgrades import OldStep
from companion.pvz import upgrades as shared
from companion.pvz_skirmish.rules.yard import ADVANCE_ORDER


def upgrade(step: OldStep) -> None:
    shared.upgrade(step, _upgrade_state)
    step.events[:] = [event for event in step.events if event["event"] != "Stepped"]


def _upgrade_state(state: shared.Stored, version: int) -> None:
    state["rules"].setdefault("bots_draw", False)
    for step in state["stack"]:
        if step["step"] == "Advance" and (start := step.pop("start")):
            step["places"] = [spot.name for spot in ADVANCE_ORDER[start:]]
    if version == 1:
        # It kept the plants eaten unseen, and where each group that had moved came from.
        moved = state.pop("moved", {})
        places = [*state.pop("eaten", {}), *moved, *filter(None, moved.values())]
        state["to_do"]["set_out"] = {place: {} for place in places}
