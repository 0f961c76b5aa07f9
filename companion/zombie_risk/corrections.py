"""What a correction can set, and what follows from it."""

from collections.abc import Collection
from functools import partial
from typing import Any

from companion.kit.combat import MOST_UNITS
from companion.kit.corrections import Fix, yes_or_no
from companion.kit.events import Log
from companion.kit.language import say
from companion.kit.orders import Recheck
from companion.kit.setup import Alternative
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.rules.endings import is_wholly_overrun
from companion.zombie_risk.rules.figures import figures_wanted
from companion.zombie_risk.rules.hands import LARGEST_HAND
from companion.zombie_risk.rules.holders import forget_clean_territories
from companion.zombie_risk.state import Territory, War
from companion.zombie_risk.steps.deploy import Deploy, OfferTrade
from companion.zombie_risk.steps.endings import Review
from companion.zombie_risk.steps.fights import MoveIn
from companion.zombie_risk.steps.opening import Claim
from companion.zombie_risk.steps.reports import declare_winner
from companion.zombie_risk.texts.names import place

MOST_SETS = 200


def is_dealt(war: War) -> bool:
    return not any(isinstance(step, Claim) for step in war.stack)


def fixes(war: War) -> list[Fix]:
    if not is_dealt(war):
        return []
    players = tuple(Alternative(name, name) for name in war.players)
    winners = Alternative(None, say("Nobody yet")), *players, Alternative(HORDE, say("The horde"))
    sets = Fix(
        ("sets_traded",),
        say("Game"),
        say("Cards"),
        say("Sets traded"),
        war.sets_traded,
        max=MOST_SETS,
        place="",
    )
    winner = Fix(("winner",), say("Game"), say("Result"), say("Winner"), None, winners, place="")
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
        found = Fix(
            path,
            place(continent),
            place(name),
            label,
            getattr(territory, key),
            choices,
            max=most,
            place=name,
        )
        return found.sets(partial(setattr, territory, key))

    zombies = fix("zombies", say("Zombies"))
    if war.level.counts_armies:
        holder = fix("owner", say("Holder"), (*players, Alternative(None, say("Nobody"))))
        return [fix("armies", say("Armies")), zombies, holder]
    holder = fix("owner", say("Holder"), (*players, Alternative(None, say("Not known"))))
    return [
        zombies,
        fix("armies", say("Armies (0 if overrun)")).sets(partial(war.hear, name)),
        holder,
    ]


def _player_fixes(war: War, name: str) -> list[Fix]:
    human = war.humans[name]

    def fix(key: str, label: str, choices: tuple[Alternative, ...] = (), most: int = 0) -> Fix:
        value = getattr(human, key)
        found = Fix(
            ("players", name, key), say("Players"), name, label, value, choices, max=most, place=""
        )
        return found.sets(partial(setattr, human, key))

    if war.stand:
        return []
    turned = fix("turned", say("Eaten by zombies"), yes_or_no())
    if war.level.counts_armies:
        if war.plays(name) == "nobody":  # Their cards have gone back into the deck.
            return [turned]
        return [fix("cards", say("Cards"), most=max(LARGEST_HAND, human.cards)), turned]
    return [fix("out", say("Out"), yes_or_no()), turned]


def _continent_fix(war: War, name: str) -> Fix:
    def set_fallen(has_fallen: bool) -> None:
        war.fallen = [each for each in war.fallen if each != name]
        if has_fallen:
            war.fallen.append(name)

    path = "continents", name, "fallen"
    fix = Fix(
        path, say("Continents"), place(name), say("Lost"), name in war.fallen, yes_or_no(), place=""
    )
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
    if not war.level.counts_armies:
        is_retaken = territory.is_overrun and (parts.get("owner") or "armies" in parts)
        return parts | {"armies": 1} if is_retaken and parts.get("armies") is None else parts
    if "owner" in parts:
        return {"armies": max(1, territory.armies) if parts["owner"] else 0} | parts
    return parts


def tidy_up(war: War, changed: Collection[tuple[str, ...]], log: Log) -> None:
    """After a correction. No bonus is paid for what it overruns or eliminates."""
    for continent in war.world.regions:
        if continent not in war.fallen and is_wholly_overrun(war, continent):
            war.fallen.append(continent)
        if continent in war.fallen and continent not in war.plundered:
            war.plundered.append(continent)
    for name, human in war.humans.items():
        if war.level.counts_armies and war.can_fall(name):
            human.out = not war.held_by(name)
    for name in {path[1] for path in changed if path[0] == "territories"}:
        war.territories[name].figures = figures_wanted(war, name)
    war.streaks = {
        name: each for name, each in war.streaks.items() if war.territories[name].is_overrun
    }
    war.this_turn.at_most = {}
    if not war.level.counts_armies and any(path[-1] == "out" for path in changed):
        forget_clean_territories(war)
    step = war.stack[-1]
    if ("players", war.turn, "cards") in changed and isinstance(step, Deploy) and step.with_income:
        war.push(OfferTrade())
    if isinstance(step, MoveIn) and ("territories", step.target, "armies") in changed:
        war.stack.pop()  # The table has said how many stand there.
        log.append(Recheck((step.source,)))
    war.push(Review())
