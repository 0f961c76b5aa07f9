"""The board as it is published, and as a correction sets it."""

from collections.abc import Collection
from functools import partial
from typing import Any

from companion.kit.combat import MOST_UNITS
from companion.kit.corrections import YES_OR_NO, Fix
from companion.kit.setup import Alternative
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.state import Territory, War
from companion.zombie_risk.steps.deploy import Deploy, OfferTrade
from companion.zombie_risk.steps.endings import Review
from companion.zombie_risk.steps.holders import forget_clean_territories
from companion.zombie_risk.steps.opening import Claim
from companion.zombie_risk.steps.reports import declare_winner
from companion.zombie_risk.steps.spread import LARGEST_HAND, is_wholly_overrun

MOST_SETS = 200


def board(war: War) -> dict[str, Any]:
    return {
        "territories": {
            name: _territory(war, territory) for name, territory in war.territories.items()
        },
        "players": {
            name: {"cards": h.cards if war.is_full else None, "out": h.out, "turned": h.turned}
            for name, h in war.humans.items()
        },
        "continents": {
            name: {"fallen": name in war.fallen, "bonus": r.bonus, "territories": [*r.territories]}
            for name, r in war.world.regions.items()
        },
        "horde": {"size": war.horde_size, "cap": war.cap},
        "sets_traded": war.sets_traded,
        "winner": war.result.winners[0] if war.result and war.result.winners else None,
    }


def _territory(war: War, territory: Territory) -> dict[str, Any]:
    """None for whatever is not tracked."""
    return {
        "owner": territory.owner,
        "armies": territory.armies if territory.known else None,
        "zombies": territory.zombies,
    }


def is_dealt(war: War) -> bool:
    return not any(isinstance(step, Claim) for step in war.stack)


def fixes(war: War) -> list[Fix]:
    if not is_dealt(war):
        return []
    players = tuple(Alternative(name, name) for name in war.players)
    winners = Alternative(None, "Nobody yet"), *players, Alternative(HORDE, "The horde")
    sets = Fix(
        ("sets_traded",), "Game", "Cards", "Sets traded", war.sets_traded, max=MOST_SETS, place=""
    )
    winner = Fix(("winner",), "Game", "Result", "Winner", None, winners, place="")
    return [
        *(
            fix
            for name, group in war.world.region_of().items()
            for fix in _territory_fixes(war, name, group, players)
        ),
        *(fix for name in war.players for fix in _player_fixes(war, name)),
        *(_continent_fix(war, name) for name in war.world.regions),
        sets.sets(partial(setattr, war, "sets_traded")),
        winner.sets(partial(declare_winner, war)),
    ]


def _territory_fixes(
    war: War, name: str, continent: str, players: tuple[Alternative, ...]
) -> list[Fix]:
    territory = war.territories[name]
    most = max(MOST_UNITS, territory.armies, territory.zombies)

    def fix(key: str, label: str, choices: tuple[Alternative, ...] = ()) -> Fix:
        path = "territories", name, key
        found = Fix(path, continent, name, label, getattr(territory, key), choices, max=most)
        return found.sets(partial(setattr, territory, key))

    if war.is_horde_level:
        return [
            fix("zombies", "Zombies"),
            fix("armies", "Armies (0 if overrun)").sets(partial(war.hear, name)),
            fix("owner", "Holder", (*players, Alternative(None, "Not known"))),
        ]
    counts = [fix("armies", "Armies"), fix("zombies", "Zombies")]
    return [*counts, fix("owner", "Owner", (*players, Alternative(None, "Nobody (overrun)")))]


def _player_fixes(war: War, name: str) -> list[Fix]:
    human = war.humans[name]

    def fix(key: str, label: str, choices: tuple[Alternative, ...] = (), most: int = 0) -> Fix:
        value = getattr(human, key)
        found = Fix(
            ("players", name, key), "Players", name, label, value, choices, max=most, place=""
        )
        return found.sets(partial(setattr, human, key))

    if war.stand:
        return []
    turned = fix("turned", "Colour infected", YES_OR_NO)
    if war.is_full:
        return [fix("cards", "Cards", most=max(LARGEST_HAND, human.cards)), turned]
    return [fix("out", "Out", YES_OR_NO), turned]


def _continent_fix(war: War, name: str) -> Fix:
    def set_fallen(has_fallen: bool) -> None:
        war.fallen = [each for each in war.fallen if each != name]
        if has_fallen:
            war.fallen.append(name)

    path = "continents", name, "fallen"
    fix = Fix(path, "Continents", name, "Fallen", name in war.fallen, YES_OR_NO, place="")
    return fix.sets(set_fallen)


def with_what_follows(war: War, patch: object) -> object:
    """A patch that names one field of a territory also means what must go with it."""
    if not isinstance(patch, dict) or not isinstance(patch.get("territories"), dict):
        return patch
    territories = {
        name: _completed(war, war.territories[name], parts)
        if name in war.territories and isinstance(parts, dict)
        else parts
        for name, parts in patch["territories"].items()
    }
    return patch | {"territories": territories}


def _completed(war: War, territory: Territory, parts: dict[str, Any]) -> dict[str, Any]:
    if parts.get("armies") == 0:
        return {"owner": None} | parts
    if war.is_horde_level:
        is_retaken = territory.is_overrun and (parts.get("owner") or "armies" in parts)
        return parts | {"armies": 1} if is_retaken and parts.get("armies") is None else parts
    if "owner" in parts:
        return {"armies": max(1, territory.armies) if parts["owner"] else 0} | parts
    return parts


def tidy_up(war: War, changed: Collection[tuple[str, ...]]) -> None:
    """After a correction. No bonus is paid for what it overruns or eliminates."""
    for continent in war.world.regions:
        if continent not in war.fallen and is_wholly_overrun(war, continent):
            war.fallen.append(continent)
        if continent in war.fallen and continent not in war.plundered:
            war.plundered.append(continent)
    for name, human in war.humans.items():
        if war.is_full and war.can_fall(name):
            human.out = not war.held_by(name)
    war.this_turn.outranks, war.this_turn.at_most = {}, {}
    if war.is_horde_level and any(path[-1] == "out" for path in changed):
        forget_clean_territories(war)
    step = war.stack[-1]
    if ("players", war.turn, "cards") in changed and isinstance(step, Deploy) and step.with_income:
        war.push(OfferTrade())
    war.push(Review())
