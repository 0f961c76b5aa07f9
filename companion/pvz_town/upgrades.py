"""Bringing a stored game in town up from formats 1 and 2."""

from companion.kit.upgrades import OldStep
from companion.pvz import upgrades as shared
from companion.pvz.factions import PLANTS
from companion.pvz_town.orders import objective_place


def upgrade(step: OldStep) -> None:
    shared.upgrade(step, _upgrade_state)


def _upgrade_state(state: shared.Stored, version: int) -> None:
    stack, to_do = state["stack"], state["to_do"]
    steps = [step["step"] for step in stack]
    if version == 1:
        to_do["tasks"] += state.pop("reminders", [])
        to_do["set_out"] = {place: {} for place in state.pop("to_set", {})}
        if steps[-1:] == ["LayOut"] and state.get("owners"):
            markers = map(objective_place, state["objectives"])
            to_do["set_out"] = {place: {} for place in (*state["owners"], *markers)}

    is_tracked = state["rules"].get("tracking") == "full"
    state["real_board"] = "counted" if is_tracked else "untold"
    if "GoOnInFull" in steps or (is_tracked and "LayOut" in steps[:-1]):
        state["real_board"], to_do["set_out"] = "untold", {}
        if "LayOut" in steps:
            stack.insert(steps.index("LayOut") + 1, {"step": "SetOut"})

    is_in_a_battle = "Battle" in steps or "PressOn" in steps
    for card in state.get("in_play", ()):
        card["begun"] |= is_in_a_battle and card.get("lasting", False) and "cost" not in card

    for at, step in reversed([*enumerate(stack)]):
        if step["step"] == "CountAtTheEnd":
            # That step used to end the game, and took either faction.
            if step["faction"] != PLANTS:
                step.update(step="Recount", part="territories")
            stack.insert(at, {"step": "Ending", "asks": False})
