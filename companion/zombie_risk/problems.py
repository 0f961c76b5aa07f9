"""What must hold of any state. Tests, corrections and imports check it."""

from collections.abc import Iterator

from msgspec.structs import asdict

from companion.zombie_risk.corrections import is_dealt
from companion.zombie_risk.options import DEFENDER, HORDE
from companion.zombie_risk.rules.hands import WILD
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.board_entry import Entry
from companion.zombie_risk.steps.open_fight import Fight
from companion.zombie_risk.texts import guidance
from companion.zombie_risk.world import classic_world

MOST_PIECES = 100_000
"""In one territory. Bots in a stalled game heap up far more than a correction can set."""
NAMES_OF_SIDES = "player", "attacker", "defender"
NAMES_OF_TERRITORIES = (
    "source",
    "target",
    "territory",
    "territories",
    "named",
    "cards",
    "also",
    "drawn",
    "leaving",
)
"""The fields of steps that hold such a name, or a list of them."""


def problems(war: War) -> list[str]:
    if war.world != classic_world():
        return ["the map is not the classic board"]
    if [*war.territories] != [*war.world.neighbours] or [*war.humans] != war.players:
        return ["the pieces do not match the map and the players"]
    if war.sets_traded < 0 or any(human.cards < 0 for human in war.humans.values()):
        return ["a count of cards or sets is below zero"]
    return [*_strange_names(war), *_impossible_territories(war), *_impossible_players(war)]


def _strange_names(war: War) -> Iterator[str]:
    turn = war.this_turn
    sides, continents = [war.turn], [*war.fallen, *war.plundered]
    sides += [*turn.cornered, *war.leaders]
    territories = [
        *turn.spent,
        *turn.at_most,
        *(card for hand in war.bot_hands.values() for card in hand),
        *war.streaks,
    ]
    for step in [*war.stack, *(each.battle for each in war.stack if isinstance(each, Fight))]:
        if isinstance(step, Entry):
            sides += step.armies
            territories += [name for armies in step.armies.values() for name in armies]
        for key, value in asdict(step).items():
            if key in NAMES_OF_SIDES:
                sides.append(value)
            elif key in NAMES_OF_TERRITORIES:
                territories += value if isinstance(value, list | dict) else [value]
            elif key == "continent":
                continents.append(value)
    for name in set(sides) - {*war.players, HORDE, DEFENDER, ""}:
        yield f"{name} is not playing"
    for name in (set(territories) - {*war.territories, WILD, ""}) | (
        set(continents) - {*war.world.regions}
    ):
        yield f"{name} is not on the map"


def _impossible_territories(war: War) -> Iterator[str]:
    for name, territory in war.territories.items():
        if min(territory.armies, territory.zombies, territory.figures) < 0:
            yield f"{name} has fewer than no pieces"
        elif territory.armies + territory.zombies > MOST_PIECES:
            yield f"{name} has more than {MOST_PIECES:,} pieces"
        elif territory.owner and territory.owner not in war.humans:
            yield f"{name} belongs to {territory.owner}, who is not playing"
        elif territory.owner and not territory.armies:
            yield guidance.holder_without_army(territory.owner, name)
        elif territory.armies and not territory.owner and war.level.counts_armies:
            yield guidance.armies_without_holder(name)
        elif not territory.armies and not territory.zombies and is_dealt(war):
            yield guidance.empty_territory(name)


def _impossible_players(war: War) -> Iterator[str]:
    for name, human in war.humans.items():
        may_be_landless = not human.out and not war.can_fall(name)
        is_wrong = human.out == bool(war.held_by(name)) and not may_be_landless
        if war.level.counts_armies and is_wrong and is_dealt(war):
            state = "out" if human.out else "in play"
            yield f"{name} is marked {state}, which the board contradicts"
