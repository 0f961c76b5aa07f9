"""The goals: where they are, how they open and what they give. It needs no count of armies."""

from collections.abc import Sequence

from companion.kit.events import Log
from companion.kit.orders import Order
from companion.zombie_risk.last_stand.events import GoalOpened, GoalReached
from companion.zombie_risk.last_stand.numbers import ARMIES_A_ZOMBIE, SCALES, Scale
from companion.zombie_risk.last_stand.scenarios import (
    FIRST_HORDE,
    HUNTED,
    INLAND,
    SCENARIOS,
    Scenario,
)
from companion.zombie_risk.last_stand.state import Stand
from companion.zombie_risk.rules.figures import match_figures
from companion.zombie_risk.rules.horde import human_neighbours
from companion.zombie_risk.state import Streak, War

FACE_UP, FACE_DOWN = "labs", "cure"
"""The places where the cards of open goals lie, and those of goals that have been reached."""


def goal_card(name: str) -> str:
    return f"card:{name}"


def stand_of(war: War) -> Stand:
    assert war.stand is not None
    return war.stand


def scale_of(war: War) -> Scale:
    return SCALES[len(war.players)]


def scenario_of(war: War) -> Scenario:
    return SCENARIOS[war.rules.scenario]


def zombies_worth(war: War, share: float) -> int:
    """As many as cost that share of the table's armies for a round."""
    return round(share * scale_of(war).strength / ARMIES_A_ZOMBIE)


def armies_worth(war: War, share: float) -> int:
    """For each player."""
    return round(share * scale_of(war).strength / len(war.players))


def goal_places(war: War) -> dict[str, str]:
    """Each goal, by the territory where it now is. A hunted horde that is dead is nowhere."""
    goals = stand_of(war).goals
    if scenario_of(war).goals_are != "hordes":
        return {name: name for name in goals}
    return {
        name: war.name_of(name)
        for name in war.streaks
        if war.name_of(name) in goals and war.territories[name].is_overrun
    }


def near_goals(war: War) -> set[str]:
    return {name for goal in goal_places(war) for name in (goal, *war.world.neighbours[goal])}


def open_to(war: War, player: str) -> list[str]:
    """Where a player may place armies: on their own land, or on a friend's in or beside a goal."""
    near = near_goals(war)
    return [
        name
        for name, territory in war.territories.items()
        if territory.owner == player or (territory.armies and name in near)
    ]


def may_fight_in(war: War, name: str) -> bool:
    """In the player's own land, or overrun land beside it. A correction can leave no holder."""
    territories = war.territories
    bases = war.world.neighbours[name] if territories[name].is_overrun else [name]
    return any(
        territories[base].armies and territories[base].owner in (war.turn, None) for base in bases
    )


def crowding(war: War, name: str, others: Sequence[str]) -> tuple[int, int]:
    """How many of the others are in the same player's home, and how many are next door."""
    continent = war.world.region_of()
    home = next(home for home in scale_of(war).homes if continent[name] in home)
    return (
        sum(continent[other] in home for other in others),
        sum(other in war.world.neighbours[name] for other in others),
    )


def most_goals(war: War) -> int:
    return scale_of(war).labs - scenario_of(war).fewer_goals


def is_last_hunt(war: War) -> bool:
    stand = stand_of(war)
    return scenario_of(war).goals_are == "hordes" and stand.found >= stand.needed - 1


def open_goals(war: War, log: Log, but: str = "") -> None:
    """Draw goals until there are enough, spread among the homes. The first horde is alone."""
    stand, kind, territories = stand_of(war), scenario_of(war).goals_are, war.territories

    def unfitness(name: str) -> tuple[object, ...]:
        here, crowd = territories[name], crowding(war, name, [*goal_places(war)])
        if kind == "held":
            is_beset = any(territories[each].is_overrun for each in war.world.neighbours[name])
            return here.zombies > 0, is_beset, crowd
        if kind == "hordes":
            is_large = here.zombies > zombies_worth(war, HUNTED)
            return not human_neighbours(war, name), is_large, crowd
        return not here.is_overrun, not here.zombies, crowd

    used = {*stand.goals, *stand.closed, but, *(INLAND if kind == "held" else ())}
    free = [name for name in territories if name not in used]
    wanted = most_goals(war)
    if kind == "hordes":
        named = {*map(war.name_of, war.streaks), *goal_places(war)}
        free = [name for name in free if territories[name].is_overrun and name not in named]
        wanted = 1 if is_last_hunt(war) else wanted
    free = war.chance.by_lot(free, "lab", war.round)
    while free and len(stand.goals) < wanted:
        goal = min(free, key=unfitness)
        free.remove(goal)
        stand.goals.append(goal)
        log += (
            GoalOpened(goal, war.rules.scenario, is_last_hunt(war)),
            Order("add", goal_card(goal), FACE_UP),
        )
        if kind == "hordes":
            _name_horde(war, goal, log)


def _name_horde(war: War, name: str, log: Log) -> None:
    least = zombies_worth(war, FIRST_HORDE if is_last_hunt(war) else HUNTED)
    here = war.territories[name]
    here.zombies += max(0, min(least - here.zombies, war.cap - war.horde_size))
    war.streaks[name] = Streak(name, is_named=True)
    match_figures(war, [name], log)


def drop_goal(war: War, goal: str, log: Log) -> None:
    stand_of(war).goals.remove(goal)
    war.streaks = {name: each for name, each in war.streaks.items() if each.origin != goal}
    log.append(Order("remove", goal_card(goal), FACE_UP))


def reached(war: War) -> list[str]:
    """The goals that give a point if they are counted now."""
    goals, territories = stand_of(war).goals, war.territories
    if scenario_of(war).goals_are == "hordes":
        return [name for name in goals if name not in goal_places(war).values()]
    return [name for name in goals if territories[name].armies]


def count_goals(war: War, log: Log) -> None:
    """A port stays open. Any other goal closes, and all do when the first horde is next."""
    stand, kind = stand_of(war), scenario_of(war).goals_are
    before = stand.found
    most = stand.needed - (kind == "hordes" and not is_last_hunt(war))
    for goal in reached(war)[: max(0, most - stand.found)]:
        stand.found += 1
        player = war.turn if kind == "hordes" else war.territories[goal].owner
        if player in war.humans:
            stand.credit[player] = stand.credit.get(player, 0) + 1
        log.append(GoalReached(goal, stand.found, stand.needed, war.rules.scenario))
        if kind != "held":
            stand.goals.remove(goal)
            stand.closed.append(goal)
            log.append(Order("move", goal_card(goal), FACE_UP, path=(FACE_DOWN,)))
    if is_last_hunt(war) and stand.found > before:
        for goal in [*stand.goals]:
            drop_goal(war, goal, log)


def needed_tonight(war: War) -> int:
    """The points without which the game is out of reach at the next dawn."""
    stand = stand_of(war)
    counts = len(war.players) + 1 if scenario_of(war).goals_are == "hordes" else 1
    return stand.needed - stand.found - (stand.last_round - war.round) * most_goals(war) * counts
