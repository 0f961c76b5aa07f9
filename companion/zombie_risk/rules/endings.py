"""Z18: how a game ends. And our own endings: the rescue, and the standings."""

from collections.abc import Sequence

from companion.kit.language import Text
from companion.kit.state import Result
from companion.zombie_risk.options import HORDE, OVERRUN_BEFORE_RESCUE
from companion.zombie_risk.state import War
from companion.zombie_risk.texts import stored


def win(war: War, winners: Sequence[str], short: Text, text: Text) -> None:
    has_armies = any(territory.armies for territory in war.territories.values())

    def fate(name: str) -> str:
        human = war.humans[name]
        if name in winners:
            return "won"
        if human.out or human.turned:
            return "eaten" if human.turned else "conquered"
        if name not in war.living:
            return "left"
        return "survived" if has_armies else "eaten"

    war.result = Result(
        [*winners], text, short, {name: stored.fate(fate(name)) for name in war.players}
    )


def horde_wins(war: War, text: Text) -> None:
    win(war, [HORDE], stored.horde_wins(), text)


def is_clean(war: War, continent: str) -> bool:
    names = war.world.regions[continent].territories
    return not any(war.territories[name].zombies for name in names)


def is_wholly_overrun(war: War, continent: str) -> bool:
    names = war.world.regions[continent].territories
    return all(war.territories[name].is_overrun for name in names)


def last_human(war: War) -> str:
    living = war.living
    return living[0] if len(living) == 1 and not war.stand else ""


def safe_continents(war: War) -> list[str]:
    """The last human's continents, if each one that they stand in is wholly theirs and clean."""
    if not (player := last_human(war)) or not war.level.knows_holdings(war, player):
        return []
    held = war.held_by(player)
    whole = war.world.regions_within({name for name in held if not war.territories[name].zombies})
    covered = sum(len(war.world.regions[name].territories) for name in whole)
    return whole if covered == len(held) else []


def may_be_safe(war: War) -> bool:
    """Beside a leaver's uncounted armies, only the table can tell whether the last human is."""
    if not (player := last_human(war)) or war.level.knows_holdings(war, player):
        return False
    clean = [continent for continent in war.world.regions if is_clean(war, continent)]
    continent = war.world.region_of()
    return bool(clean) and all(continent[name] in clean for name in war.held_by(player))


def claim_partial_victory(war: War) -> None:
    player = last_human(war)
    text = stored.partial_victory(player, safe_continents(war))
    win(war, [player], stored.partial_victory_short(player), text)


def overrun_limit(war: War) -> int:
    """The horde wins the standings, or a game with the rescue, with this many territories."""
    if war.rules.rescue:
        return OVERRUN_BEFORE_RESCUE[len(war.players)]
    return len(war.territories) // 2 + 1


def horde_leads(war: War) -> bool:
    return len(war.overrun_territories()) >= overrun_limit(war)


def needs_leaders(war: War) -> bool:
    """Whether the standings hang on who holds the most, and only the table knows that."""
    is_open = bool(war.round) and len(war.living) > 1 and not horde_leads(war)
    return is_open and not war.level.counts_armies


def leaders(war: War) -> list[str]:
    if needs_leaders(war):
        return [name for name in war.living if name in war.leaders] or war.living
    most = max(len(war.held_by(name)) for name in war.living)
    return [name for name in war.living if len(war.held_by(name)) == most]


def judge_standings(war: War) -> None:
    if not war.round:
        win(war, war.living, stored.winners(war.living), stored.not_begun())
    elif safe_continents(war):
        claim_partial_victory(war)
    elif horde_leads(war):
        horde_wins(war, stored.horde_leads(len(war.overrun_territories()), len(war.territories)))
    else:
        best = leaders(war)
        win(war, best, stored.winners(best), stored.most_territories(best))
