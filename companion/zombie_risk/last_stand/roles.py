"""The six roles. Each is one rule, which Shambler applies at dawn or at nightfall."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from companion.kit.events import Log
from companion.kit.language import marked, translated
from companion.zombie_risk.last_stand.effects import Effect, apply, killable
from companion.zombie_risk.last_stand.goals import armies_worth, near_goals, stand_of
from companion.zombie_risk.state import War

EDGE = 0.2
"""What a role is worth, as a share of its holder's armies."""


def _largest(war: War, names: Iterable[str], player: str, count: int) -> list[Effect]:
    most = max(names, key=lambda name: war.territories[name].zombies, default=None)
    return [Effect("kill", count, most, player)] if most else []


def _hordes_beside(war: War, player: str) -> list[str]:
    near = {other for name in war.held_by(player) for other in war.world.neighbours[name]}
    return [name for name in war.overrun_territories() if name in near]


def _quartermaster(war: War, player: str, count: int) -> list[Effect]:
    return [Effect("armies", count, player=player)]


def _recruiter(war: War, player: str, count: int) -> list[Effect]:
    return [Effect("armies", min(count, len(_hordes_beside(war, player))), player=player)]


def _medic(war: War, player: str, count: int) -> list[Effect]:
    infected = [name for name, here in war.territories.items() if here.is_infected]
    cured = _largest(war, infected, player, count)
    saved = sum(killable(war, effect.place, count) for effect in cured)
    return [*cured, Effect("armies", saved, player=player)]


def _pilot(war: War, player: str, count: int) -> list[Effect]:
    near = near_goals(war)
    return _largest(
        war, (name for name in war.overrun_territories() if name in near), player, count
    )


def _sapper(war: War, player: str, count: int) -> list[Effect]:
    return _largest(war, _hordes_beside(war, player), player, count)


def _scout(war: War, player: str, count: int) -> list[Effect]:
    return [Effect("outbreak", -count)]


class Role(NamedTuple):
    name: str
    rule: str
    """One sentence, with the field `count`."""
    effects: Callable[[War, str, int], list[Effect]]
    size: float = 1
    acts_at: Literal["dawn", "nightfall"] = "dawn"


ROLES = {
    "quartermaster": Role(
        marked("Quartermaster"),
        marked("Your armies in each round: {count} more."),
        _quartermaster,
    ),
    "recruiter": Role(
        marked("Recruiter"),
        marked("You get 1 more army for each horde on your border, up to {count}."),
        _recruiter,
        1.1,
    ),
    "medic": Role(
        marked("Medic"),
        marked("Each dawn you cure up to {count} in the worst infection, and get them as armies."),
        _medic,
        0.8,
    ),
    "pilot": Role(
        marked("Pilot"),
        marked("Each dawn you bomb {count} out of the largest horde at a goal."),
        _pilot,
        1.1,
    ),
    "sapper": Role(
        marked("Sapper"),
        marked("Each night your mines kill {count} in the largest horde on your border."),
        _sapper,
        1.7,
        acts_at="nightfall",
    ),
    "scout": Role(
        marked("Scout"),
        marked("You spot trouble early, so each dawn's outbreak is smaller by {count}."),
        _scout,
        0.9,
        acts_at="nightfall",
    ),
}


def count_of(war: War, role: str) -> int:
    return max(1, armies_worth(war, EDGE * ROLES[role].size))


def rule_of(war: War, role: str) -> str:
    return translated(ROLES[role].rule).format(count=count_of(war, role))


def apply_roles(war: War, when: Literal["dawn", "nightfall"], log: Log) -> None:
    for player, role in stand_of(war).roles.items():
        if player in war.living and ROLES[role].acts_at == when:
            for effect in ROLES[role].effects(war, player, count_of(war, role)):
                apply(war, effect, log, by=role)
