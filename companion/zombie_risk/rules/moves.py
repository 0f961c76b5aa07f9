"""What a player can tell Shambler at the `horde` level, as options."""

from companion.kit.prompts import Option
from companion.zombie_risk.last_stand.goals import may_fight_in
from companion.zombie_risk.rules.horde import human_neighbours
from companion.zombie_risk.state import War
from companion.zombie_risk.texts import labels

END_TURN = "end"
FIGHT = "fight:"
"""With the territory's name."""


def end_turn(key: str = END_TURN) -> Option:
    return Option(key, labels.end_turn(), ends_turn=True)


def fights(war: War, but_for: str = "") -> list[Option]:
    """Wherever the player may fight zombies: purges, reclaims and attacks, the weakest first."""
    found: dict[labels.Fight, list[Option]] = {"purge": [], "reclaim": [], "attack": []}
    for name, territory in sorted(war.territories.items(), key=lambda each: each[1].zombies):
        if not territory.zombies or name == but_for or (war.stand and not may_fight_in(war, name)):
            continue
        kind: labels.Fight
        if territory.owner:
            kind = "purge" if territory.owner == war.turn else "attack"
        elif territory.is_overrun and human_neighbours(war, name):
            kind = "reclaim"
        else:
            continue
        group = "" if kind == "purge" else labels.fights(kind)
        detail = labels.zombies(territory.zombies)
        found[kind].append(Option(FIGHT + name, labels.fight(kind, name), group, (name,), detail))
    return [option for options in found.values() for option in options]
