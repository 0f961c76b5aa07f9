"""Brings a step from format 1 or 2 up to today's, as raw JSON."""

from typing import Any, TypeAlias

from companion.kit.upgrades import OldStep
from companion.zombie_risk.world import classic_world

Raw: TypeAlias = dict[str, Any]


OLD_DEFAULTS = {"pieces": "all", "routs": "throw", "goal": "conquest"}
"""What held before each of these options was there."""
NEW_KEYS = {
    "zone": "territory",
    "zones": "territories",
    "last_zone": "last_territory",
    "fewest_zones": "fewest_territories",
}
LIGHT_TURN = "Muster", "JustThrow", "WrapUp"
LIGHT_QUESTIONS = "Census", "LastToFall", "WildPanic"


def upgrade(step: OldStep) -> None:
    war = step.state
    war["rules"] = OLD_DEFAULTS | war["rules"]
    chores = war.pop("chores", [])
    for part in war, war["doings"], *war["humans"].values(), *war["stack"], *step.events, *chores:
        for old, new in NEW_KEYS.items():
            if old in part:
                part[new] = part.pop(old)
    if step.format == 1:
        war["zombie_turns"] = max(0, war["round"] - (war["phase"] != "horde"))
        _take_over_chores(war, chores)
    step.events[:] = map(_event, step.events)
    _count_figures(war)
    if war["rules"]["tracking"] == "light":
        _leave_light(war)
    war["stack"] = _todays_steps(war["stack"])
    _follow_checklist(war)


def _count_figures(war: Raw) -> None:
    territories, pieces = war["territories"], war["rules"]["pieces"]
    for name, here in territories.items():
        near = (territories[each] for each in (name, *classic_world().neighbours[name]))
        is_front = any(each.get("armies") or each.get("owner") for each in near)
        is_true = pieces == "all" or (pieces == "front" and is_front)
        here["figures"] = here.get("zombies", 0) if is_true else min(1, here.get("zombies", 0))


def _follow_checklist(war: Raw) -> None:
    """A check line says nothing of uncounted armies, so their losses stay as sentences."""
    to_do = war.get("to_do", {})
    places: Raw = {}
    for place, before in to_do.get("set_out", {}).items():
        if place not in war["territories"]:
            places |= {"labs": {}, "cure": {}}
            continue
        places[place], here = {}, war["territories"][place]
        lost = here.get("lost", 0) - before.get("lost", 0)
        if lost > 0 and here.get("armies") and war["rules"]["tracking"] == "horde":
            _add_task(war, f"{place}: take off {lost} {'army' if lost == 1 else 'armies'}")
    to_do["set_out"] = places


def _todays_steps(stack: list[Raw]) -> list[Raw]:
    """The stack's last step is played first."""
    steps: list[Raw] = []
    for step in stack:
        if (battle := step.get("battle", step)).get("asking") == "attackers":
            battle["asking"] = "dice"
        match kind := step["step"]:
            case "Hunt" | "Pounce" | "Stalk":
                steps.append({"step": "PickTarget", "source": step["source"]})
            case "March" if steps[-1]["step"] == "March":
                steps[-1]["leaving"][step["source"]] = step["zombies"]
            case "March":
                steps.append({"step": "March", "leaving": {step["source"]: step["zombies"]}})
            case "Migrate":
                steps += {"step": "Settle"}, {"step": "March"}
            case "AnyoneEaten" | "MaybeConquered":
                steps.append({"step": "WhoIsOut"})
            case "Nightfall" | "ShowDeal":
                steps.append({"step": "Resume"})
            case "FirstOutbreak":
                steps.append({"step": kind, "drawn": []})
            case "OpenTurn" | "StandTurn":
                steps += {"step": "EndTurn"}, step
            case "WhichFall":
                steps += {"step": "Review"}, step
            case "Standings":
                steps += {"step": "Ending", "asks": False}, step
            case _:
                steps.append(step)
    return steps


def _add_task(war: Raw, text: str) -> None:
    war.setdefault("to_do", {}).setdefault("tasks", []).append({"text": text})


def _event(event: Raw) -> Raw:
    """Those that only `light` had are kept as the sentences that it showed."""
    match event:
        case {"event": "WildsShown", "zombies": count}:
            text = f"Every infected territory gains {count} zombies."
        case {"event": "Risen", "zombies": count}:
            text = f"Zombies that rise after the purge: {count}."
        case {"event": "OverCap", "zombies": count, "cap": cap}:
            text = f"{count} zombies are over the cap of {cap}."
        case _:
            return event
    return {"event": "Noted", "text": text}


def _take_over_chores(war: Raw, chores: list[Raw]) -> None:
    """Format 1 kept the events that the table had yet to act on."""
    is_light = war["rules"]["tracking"] == "light"
    places: list[str] = []
    for chore in map(_event, chores):
        match chore:
            case {"event": "Dealt", "territories": names} | {"event": "Placed", "armies": names}:
                places += names
            case {"event": "ZombiesAdded", "territory": name, "count": count} if (
                is_light and not war["territories"][name].get("known", True)
            ):
                _add_task(war, f"{name}: put on {count} zombies")
            case {"source": source, "target": target}:
                places += source, target
            case {"territory": name}:
                places.append(name)
            case {"event": "Noted", "text": text}:
                _add_task(war, text)
            case {"event": "CardsEarned", "player": player}:
                cards = (
                    "2 cards" if chore["for_conquest"] and chore["for_last_zombie"] else "1 card"
                )
                _add_task(war, f"{player} draws {cards}")
            case {"event": "Eliminated", "player": player, "by": by}:
                _add_task(war, f"{by} takes {player}'s {'pieces' if by == 'Horde' else 'cards'}")
            case {"event": "Fought", "attackers_lost": lost, "defenders_lost": killed}:
                _add_task(war, f"The attackers lose {lost}, and the defenders {killed}")
    war.setdefault("to_do", {})["set_out"] = {name: {} for name in places}


def _leave_light(war: Raw) -> None:
    """It goes on at `horde`, once the table has counted the zombies that `light` never knew."""
    war["rules"]["tracking"] = "horde"
    for human in war["humans"].values():
        human["fewest_territories"] = int(not human.get("out"))
    stack: list[Raw] = []
    for step in war["stack"]:
        kind = step["step"]
        if kind == "LayOut":
            opening = "StartingArmies", "WhoHolds", "FirstOutbreak", "ShareOut"
            war["stack"] = [*stack, *({"step": name} for name in opening)]
            return
        stack += _at_horde_level(war, step, is_in_turn={"step": "OpenTurn"} in stack)
    war["stack"] = stack and [*stack, {"step": "CountZombies"}]


def _at_horde_level(war: Raw, step: Raw, is_in_turn: bool) -> list[Raw]:
    """What stands in for a step of `light`. `is_in_turn` if the turn's one step lies under it."""
    kind = step["step"]
    if step.get("fallen") and war["rules"]["purge_fallen"] == "rise":
        _add_task(war, f"Zombies that rise after the purge: {step['fallen']}.")
    if kind == "WildPanic" and step.get("zombies"):
        _add_task(war, f"Every infected territory gains {step['zombies']} zombies.")
    if kind in LIGHT_TURN:
        return [] if is_in_turn else [{"step": "OpenTurn"}]
    if kind in LIGHT_QUESTIONS or step.get("purging") or (kind == "Phase" and is_in_turn):
        return []
    if kind == "Reclaim":
        return [{"step": "Fight", "battle": step | {"asking": "dice"}}]
    return [step]
