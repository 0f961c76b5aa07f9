"""What the players do to the real board unasked, as their own answers and the verdicts say."""

from companion.kit.events import Clash, Thrown
from companion.kit.prompts import Allocate, Number, Roll
from companion.zombie_risk.events import BoardEntered
from companion.zombie_risk.world import classic_world

NEIGHBOURS = classic_world().neighbours


def by_hand(model, before, value, events):
    prompt = before.prompt
    if entered := [event for event in events if isinstance(event, BoardEntered)]:
        _as_entered(model, before, entered[0].territories)
        return
    plays = {seat.name: seat.plays for seat in before.seats}
    is_a_bots_attack = before.phase == "attack" and plays[before.turn] == "bot"
    if is_a_bots_attack and before.options.tracking == "full":
        return
    if before.options.tracking == "horde":
        _at_horde_level(model, before, value, events)
    elif isinstance(prompt, Roll) and before.phase != "horde":
        if isinstance(value, list) or value == "shambler":
            clash = next((event for event in events if isinstance(event, Clash)), None)
            if clash:
                _take_losses(model, before, clash.attacker_lost, clash.defender_lost)
    elif prompt.short == "Losses?" and before.phase != "horde":
        _take_losses(model, before, value.get("attacker", 0), value.get("defender", 0))
    elif before.options.tracking == "full":
        _in_full(model, before, value)


def _as_entered(model, before, territories):
    ids = {seat.name: seat.id for seat in before.seats}
    for territory, (owner, armies, zombies) in territories.items():
        model[territory] = {"armies": armies, "owner": ids[owner]} if armies else {}
        is_front = any(territories[near][1] for near in (territory, *NEIGHBOURS[territory]))
        counts = {"all": True, "front": is_front, "markers": False}[before.options.pieces]
        if zombies:
            model[territory]["zombies"] = zombies if counts else 1


def _add(model, territory, key, count):
    here = model.setdefault(territory, {})
    here[key] = here.get(key, 0) + count
    if not here[key]:
        del here[key]
        if key == "armies":
            here.pop("owner", None)


def _add_armies(model, before, territory, count):
    _add(model, territory, "armies", count)
    model[territory].setdefault(
        "owner", next(s.id for s in before.seats if s.name == before.prompt.actor)
    )


def _has_marker(model, rules, territory):
    return rules.pieces == "markers"


def _take_losses(model, before, attackers, defenders):
    places, rules = before.prompt.places, before.options
    if not places:
        return
    source, target = places[0], places[-1]
    is_reclaim = "armies" not in model[target]
    if "armies" in model[source]:
        _add(model, source, "armies", -attackers)
    if source != target and not is_reclaim:
        _add(model, target, "armies", -defenders)
    elif not _has_marker(model, rules, target) and not (
        is_reclaim and rules.reclaim_fallen == "each-throw"
    ):
        _add(model, target, "zombies", -defenders)


def _at_horde_level(model, before, value, events):
    """Armies are not counted, so the model keeps how many have died in each territory."""
    prompt, rules = before.prompt, before.options
    clash = next((event for event in events if isinstance(event, Clash)), None)
    if before.phase == "horde" or not prompt.places:
        return
    territory = prompt.places[0]
    if clash and isinstance(events[0], Thrown):
        lost = clash.attacker_lost, clash.defender_lost
    elif prompt.short == "Losses?":
        lost = value.get("attacker", 0), value.get("defender", 0)
    else:
        return
    is_reclaim = "reclaim" in prompt.text
    if prompt.defender:
        _add(model, territory, "lost", lost[1])
        return
    if not is_reclaim:
        _add(model, territory, "lost", lost[0])
    if rules.pieces != "markers" and not (is_reclaim and rules.reclaim_fallen == "each-throw"):
        _add(model, territory, "zombies", -lost[1])


def _in_full(model, before, value):
    prompt = before.prompt
    if prompt.short.endswith("territories?"):
        seat = next(s for s in before.seats if prompt.short.startswith(f"{s.name}'s"))
        if seat.plays == "person":
            model.update({territory: {"armies": 1, "owner": seat.id} for territory in value})
        if seat == before.seats[-2] and before.seats[-1].plays == "person":
            for territory in {option.id for option in prompt.options} - value.keys():
                model[territory] = {"armies": 1, "owner": before.seats[-1].id}
    elif isinstance(prompt, Allocate) and " places " in prompt.text:
        for territory, count in value.items():
            if before.phase != "setup" or value != prompt.default:
                _add_armies(model, before, territory, count)
    elif isinstance(prompt, Number) and prompt.places:
        source, target = prompt.places
        # After Shambler's dice finish a battle, the losses are still on the board and get lines.
        if model[source]["armies"] - 1 == prompt.max and (
            before.phase == "fortify" or "armies" not in model[target]
        ):
            _add(model, source, "armies", -value)
            _add_armies(model, before, target, value)
