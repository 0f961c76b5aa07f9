"""The board as it is published, and as a correction sets it."""

from collections.abc import Mapping
from typing import Any

from companion.kit.combat import MOST_UNITS
from companion.kit.corrections import YES_OR_NO, Fix
from companion.kit.setup import Alternative, Plain
from companion.zombie_risk.endings import Review
from companion.zombie_risk.opening import Claim
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.reports import declare_winner
from companion.zombie_risk.spread import LARGEST_HAND, is_wholly_overrun
from companion.zombie_risk.state import War, Zone

MOST_SETS = 200


def board(war: War) -> dict[str, Any]:
    return {
        "territories": {
            name: {"owner": zone.owner, "armies": zone.armies, "zombies": zone.zombies}
            if zone.known
            else {"owner": None, "armies": None, "zombies": None}
            for name, zone in war.zones.items()
        },
        "players": {
            name: {"cards": None if war.is_light else h.cards, "out": h.out, "turned": h.turned}
            for name, h in war.humans.items()
        },
        "continents": {
            name: {"fallen": name in war.fallen, "bonus": r.bonus, "territories": [*r.territories]}
            for name, r in war.world.regions.items()
        },
        "horde": {"size": war.horde_size, "cap": war.cap},
        "sets_traded": war.sets_traded,
        "winner": war.result.winners[0] if war.result else None,
    }


def is_dealt(war: War) -> bool:
    return not any(isinstance(step, Claim) for step in war.stack)


def fixes(war: War) -> list[Fix]:
    if not is_dealt(war):
        return []
    players = tuple(Alternative(name, name) for name in war.players)
    owners = (*players, Alternative(None, "Nobody (overrun)"))
    found = []
    for name, continent in war.world.region_of().items():
        zone = war.zones[name]
        fields: list[tuple[str, str, Plain, tuple[Alternative, ...]]] = [
            ("armies", "Armies", zone.armies, ()),
            ("zombies", "Zombies", zone.zombies, ()),
            ("owner", "Owner", zone.owner, owners),
        ]
        if war.is_light and not (zone.known and zone.armies):
            fields = [("zombies", "Zombies, if overrun", zone.zombies, ())]
        elif war.is_light:
            fields.pop()
        most = max(MOST_UNITS, zone.armies, zone.zombies)
        found += [
            Fix(("territories", name, key), continent, name, label, value, choices, max=most)
            for key, label, value, choices in fields
        ]
    for name, human in war.humans.items():
        at = "Players", name
        if war.is_light:
            found.append(Fix(("players", name, "out"), *at, "Out", human.out, YES_OR_NO))
        else:
            most = max(LARGEST_HAND, human.cards)
            found.append(Fix(("players", name, "cards"), *at, "Cards", human.cards, max=most))
        found.append(
            Fix(("players", name, "turned"), *at, "Colour infected", human.turned, YES_OR_NO)
        )
    found += [
        Fix(
            ("continents", name, "fallen"),
            "Continents",
            name,
            "Fallen",
            name in war.fallen,
            YES_OR_NO,
        )
        for name in war.world.regions
    ]
    winners = Alternative(None, "Nobody yet"), *players, Alternative(HORDE, "The horde")
    return [
        *found,
        Fix(("sets_traded",), "Game", "Cards", "Sets traded", war.sets_traded, max=MOST_SETS),
        Fix(("winner",), "Game", "Result", "Winner", None, winners),
    ]


def with_what_follows(war: War, patch: object) -> object:
    """A patch that names one field of a territory also means what must go with it."""
    if not isinstance(patch, dict) or not isinstance(patch.get("territories"), dict):
        return patch
    territories = {
        name: _completed(war, war.zones[name], parts)
        if name in war.zones and isinstance(parts, dict)
        else parts
        for name, parts in patch["territories"].items()
    }
    return patch | {"territories": territories}


def _completed(war: War, zone: Zone, parts: dict[str, Any]) -> dict[str, Any]:
    if war.is_light:
        if zone.known and zone.armies:
            return parts
        if parts.get("armies") == 0 and parts.get("zombies", zone.zombies):
            return {key: value for key, value in parts.items() if key != "armies"}
        if zone.known and parts.get("zombies", 1) is None:  # As the board shows a human zone.
            return {"zombies": 0}
        return parts
    if parts.get("armies") == 0:
        return {"owner": None} | parts
    if "owner" in parts:
        return {"armies": max(1, zone.armies) if parts["owner"] else 0} | parts
    return parts


def set_board(war: War, changes: Mapping[tuple[str, ...], Any]) -> None:
    """It sets pieces and nothing else: no bonus is paid for what it overruns or eliminates."""
    for path, value in changes.items():
        match path:
            case ("territories", name, field):
                _set_zone(war, name, field, value)
            case ("players", name, field):
                setattr(war.humans[name], field, value)
            case ("continents", name, _):
                war.fallen = [each for each in war.fallen if each != name] + [name] * value
            case ("sets_traded",):
                war.sets_traded = value
    for continent in war.world.regions:
        if continent not in war.fallen and is_wholly_overrun(war, continent):
            war.fallen.append(continent)
        if continent in war.fallen and continent not in war.plundered:
            war.plundered.append(continent)
    for name, human in war.humans.items():
        if not war.is_light:
            human.out = not war.held_by(name)
    war.doings.outranks = {}
    war.push(Review())
    if winner := changes.get(("winner",)):
        declare_winner(war, winner)


def _set_zone(war: War, name: str, field: str, value: Any) -> None:
    zone = war.zones[name]
    if war.is_light and (not zone.known or zone.is_overrun) and field == "zombies":
        war.zones[name] = Zone(zombies=value) if value else Zone.untracked()
    else:
        setattr(zone, field, value)


def problems(war: War) -> list[str]:
    if [*war.zones] != [*war.world.neighbours] or [*war.humans] != war.players:
        return ["the pieces do not match the map and the players"]
    found = []
    for name, zone in war.zones.items():
        if zone.armies < 0 or zone.zombies < 0:
            found.append(f"{name} has fewer than no pieces")
        elif zone.owner and zone.owner not in war.humans:
            found.append(f"{name} belongs to {zone.owner}, who is not playing")
        elif zone.owner and not zone.armies:
            found.append(f"{zone.owner} holds {name} with no army")
        elif zone.armies and not zone.owner and not war.is_light:
            found.append(f"{name} has armies but no owner")
        elif not zone.armies and not zone.zombies and is_dealt(war):
            found.append(f"{name} has neither an army nor a zombie")
    if not war.is_light and is_dealt(war):
        found += [
            f"{name} is marked {'out' if human.out else 'in play'}, which the board contradicts"
            for name, human in war.humans.items()
            if human.out == bool(war.held_by(name))
        ]
    return found
