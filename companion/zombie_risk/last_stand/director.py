"""The director picks each dawn's outbreak and story by how the table is doing.

It builds, peaks and lets the table breathe, and keeps the hardest night for late. It touches no
die, and sees only zombies, holders and points, so it is the same at both levels.
"""

import string

from companion.kit.chance import Chance, mixed
from companion.zombie_risk.last_stand.effects import Effect, killable
from companion.zombie_risk.last_stand.goals import (
    armies_worth,
    goal_places,
    near_goals,
    scenario_of,
    stand_of,
    zombies_worth,
)
from companion.zombie_risk.last_stand.state import Mood
from companion.zombie_risk.last_stand.stories import STORIES, Does, Story
from companion.zombie_risk.rules.horde import human_neighbours
from companion.zombie_risk.state import War

Cast = dict[str, str]
"""A territory for each field of a story."""

OUTBREAKS: dict[Mood, float] = {"calm": 0.15, "build": 0.3, "peak": 0.45, "finale": 0.65}
"""As a share of what the table can beat in a round."""
STAKES = 20, 100, 200
"""In hundredths."""
AHEAD, BEHIND = 0.08, -0.15
"""The share of the points found, less the share of the rounds gone."""


def mood_for(war: War) -> Mood:
    stand = stand_of(war)
    lead = stand.found / stand.needed - (war.round - 1) / stand.last_round
    rounds_left, last = stand.last_round - war.round, stand.moods[-1:]
    if "finale" not in stand.moods and (not rounds_left or (rounds_left == 1 and lead > AHEAD)):
        return "finale"
    if last in (["peak"], ["finale"]) or (lead < BEHIND and last != ["calm"]):
        return "calm"
    is_due = lead > AHEAD or stand.moods[-2:] == ["build", "build"]
    return "peak" if last and is_due and rounds_left > 1 else "build"


def outbreaks(war: War, mood: Mood) -> list[Effect]:
    """A calm dawn's keep away from the goals, a building one's may not, and the others' do not."""
    stand, scenario, near = stand_of(war), scenario_of(war), near_goals(war)
    names = war.chance.by_lot([*war.territories], "outbreak", war.round)
    if mood == "calm":
        names.sort(key=lambda name: name in near)
    elif mood != "build" or scenario.goals_are == "held":
        names.sort(key=lambda name: name not in near)
    size, count = zombies_worth(war, OUTBREAKS[mood]), scenario.outbreaks
    total = max(0, size + stand.brewing)
    return [Effect("zombies", (total + n) // count, name) for n, name in enumerate(names[:count])]


def pick_story(war: War, mood: Mood) -> tuple[str, Cast] | None:
    """One that has not been told, of this mood if any such fits the board."""
    told, tone = [key for key, _ in stand_of(war).choices], "peak" if mood == "finale" else mood
    untold = [
        key
        for key, story in STORIES.items()
        if key not in told and story.scenario in ("", war.rules.scenario)
    ]
    keys = sorted(
        war.chance.by_lot(untold, "story", war.round), key=lambda k: STORIES[k].tone != tone
    )
    cast = _cast(war)
    for key in keys:
        fields = fields_of(STORIES[key])
        if fields <= set(cast) and _fits(war, STORIES[key], cast):
            return key, {field: cast[field] for field in sorted(fields)}
    return None


def stakes(war: War) -> tuple[int, int]:
    """The two ways never have the same."""
    one, other, *_ = Chance(mixed(war.chance.seed, "stakes", war.round)).shuffled(STAKES)
    return one, other


def fields_of(story: Story) -> set[str]:
    """Those that name a territory."""
    named = {field for _, field, _, _ in string.Formatter().parse(story.text) if field}
    named |= {does.at for way in story.ways for does in way.does if does.at}
    return {"town" if field == "player" else field for field in named}


def _cast(war: War) -> Cast:
    territories, goals, near = war.territories, goal_places(war), near_goals(war)
    names = war.chance.by_lot([*territories], "cast", war.round)
    hordes = [n for n in names if territories[n].is_overrun and human_neighbours(war, n)]
    hordes.sort(key=lambda name: territories[name].zombies < 3)
    held = [name for name in names if territories[name].owner in war.living]
    front = {name for horde in hordes for name in human_neighbours(war, horde)}
    towns = [name for name in held if name in near or name in front]
    parts = {
        "goal": [name for name in names if name in goals],
        "horde": hordes,
        "other": hordes[1:],
        "town": towns,
        "far": [name for name in held if name not in towns[:1]],
        "sick": [name for name in held if territories[name].zombies > 1],
    }
    return {field: found[0] for field, found in parts.items() if found}


def _fits(war: War, story: Story, cast: Cast) -> bool:
    """Each of its effects would do something, and none would decide the game."""
    stand = stand_of(war)
    kinds = [{does.kind for does in way.does} for way in story.ways]
    if war.round == stand.last_round and any({"armies", "later"} <= each for each in kinds):
        return False
    for effect in (each for way in story.ways for each in effects_of(war, way.does, cast)):
        if effect.kind == "outbreak" and war.round == stand.last_round:
            return False
        if effect.kind == "kill" and effect.number < 2:
            return False
        if effect.kind == "points":
            room = stand.needed - (scenario_of(war).goals_are == "hordes")
            if not 0 <= stand.found + effect.number < room or stand.found >= room:
                return False
    return True


def effects_of(war: War, does: tuple[Does, ...], cast: Cast, stakes: int = 100) -> list[Effect]:
    return [_effect(war, each, cast, stakes) for each in does]


def _effect(war: War, does: Does, cast: Cast, stakes: int) -> Effect:
    kind, size, at = does
    place, sign, stand = cast.get(at, ""), -1 if size < 0 else 1, stand_of(war)
    if kind in ("armies", "later"):
        player = war.territories[cast["town"]].owner if at else None
        share = abs(size) * stakes / 100 * (len(war.players) if player else 1)
        count = sign * max(1, armies_worth(war, share))
        now = "armies" if war.round == stand.last_round else kind
        return Effect(now, max(count, 1 - stand.supply[war.round - 1]), player=player or "")
    if kind == "points":
        return Effect(kind, round(size))
    count = sign * max(1, zombies_worth(war, abs(size)))
    return Effect(kind, killable(war, place, count) if kind == "kill" else count, place)
