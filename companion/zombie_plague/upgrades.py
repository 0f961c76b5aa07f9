"""Steps from formats 1 and 2, as today's format stores them. All is raw JSON."""

from typing import Any

import msgspec

from companion.kit.setup import SHAMBLER
from companion.kit.upgrades import OldStep
from companion.zombie_plague.board_file import authors_board, read_plan
from companion.zombie_plague.rules.front import NOTICE, is_near
from companion.zombie_plague.rules.squares import edge_name, square_name, square_of
from companion.zombie_plague.seats import HORDE_COLOUR
from companion.zombie_plague.state import Plague

Raw = dict[str, Any]


def upgrade(step: OldStep) -> None:
    state = step.state
    state["rules"].setdefault("pieces", "all")
    if step.format == 1:
        from_format_1(state)
    name_the_authors_board(state["plan"])
    state["numbered"] = 5 * len(state["humans"]) + 2
    state["has_reached_a_window"] = state.get("zombie_turns", 0) > 0
    set_out_figures(state)
    check_squares(state)
    humans = {human["name"] for human in state["humans"]}
    step.events[:] = [new for event in step.events for new in upgraded_event(event, humans)]


def from_format_1(state: Raw) -> None:
    """It had no seat for Shambler, and kept its checklist as chores and the trails of zombies."""
    if not state["rules"].get("zombie_players"):
        seat = {"id": str(len(state["seats"]) + 1), "name": SHAMBLER, "plays": "bot"}
        state["seats"].append(seat | {"colour": HORDE_COLOUR})
    state["zombie_players"] = state["zombie_players"] or [SHAMBLER]
    state["zombie_turns"] = max(0, state.get("round", 0) - (state.get("phase") != "zombies"))
    starts = {
        f"Zombie {number}": {} if trail.get("is_new") else {"square": square_in(trail["poses"][0])}
        for number, trail in state.pop("trails", {}).items()
    }
    state["to_do"] = {"tasks": state.pop("chores", []), "set_out": starts}


def square_in(pose: int) -> str:
    return square_name(square_of(pose))


def name_the_authors_board(plan: Raw) -> None:
    ours = msgspec.json.decode(msgspec.json.encode(read_plan(authors_board())))
    if all(plan.get(key) == ours[key] for key in ("squares", "rooms", "doors", "windows")):
        plan.update(furniture=ours["furniture"], opening_names=ours["opening_names"])


def set_out_figures(state: Raw) -> None:
    """The flag was set only as a turn began. Any zombie that was near had its figure too."""
    today = msgspec.convert({**state, "stack": [], "to_do": {}}, Plague)
    for raw, zombie in zip(state.get("zombies", ()), today.zombies, strict=True):
        is_out = today.rules.pieces == "all" or zombie.is_set_out or is_near(today, zombie, NOTICE)
        raw["is_set_out"] = is_out
        state["numbered"] = max(state["numbered"], zombie.number)


def check_squares(state: Raw) -> None:
    """The checklist named figures. Each gives way to the square it was on, and the one it is on."""
    seats = {seat["name"]: seat["id"] for seat in state["seats"]}
    poses = {f"Zombie {zombie['number']}": zombie["pose"] for zombie in state.get("zombies", ())}
    poses |= {f"Human {seats[human['name']]}": human.get("pose") for human in state["humans"]}
    to_do, places = state.setdefault("to_do", {}), []
    for place, was in to_do.get("set_out", {}).items():
        places += [place] if "/" in place else []
        places += [was["square"]] if "square" in was else []
        places += [square_in(poses[place])] if poses.get(place) else []
    to_do["set_out"] = {place: {} for place in places}


def upgraded_event(event: Raw, humans: set[str]) -> list[Raw]:
    """Places had no names, a zombie was "Zombie 3", and a reason stood in the event of its move."""

    def who(name: str) -> str | int:
        return name if name in humans or not name.startswith("Zombie ") else int(name.split()[1])

    match event["event"]:
        case "Moved" | "ZombieCame":
            event["near"] = ["square", "", square_in(event["pose"])]
        case "Searched":
            event["spot"] = ["square", "", square_name(event["square"])]
        case "BarricadeChanged":
            event["spot"] = ["square", "", edge_name(event["edge"])]
        case "Struck":
            event["attacker"], event["target"] = who(event["attacker"]), who(event["target"])
            event["pushed"] = [[who(name), square] for name, square in event.get("pushed", ())]
    if event["event"] in ("Moved", "ZombieCame") and (reason := event.pop("reason", "")):
        return [{"event": "Reasoned", "reason": reason}, event]
    return [event]
