"""What a player can tell Shambler at the `horde` level, as options. An id's end names its territory."""

from companion.kit.prompts import Option
from companion.kit.words import counted, listed
from companion.zombie_risk.last_stand.labs import may_fight_in
from companion.zombie_risk.rules.horde import human_neighbours
from companion.zombie_risk.state import War

END_TURN = "end"
END_BUT = "end-but:"
END_AND_PICK = "end-and-pick"
FIGHT = "fight:"
EXCEPTIONS = "Other territories fall"


def infected_territories(war: War) -> list[str]:
    """Those of the player whose turn it is."""
    return [name for name in war.held_by(war.turn) if war.territories[name].zombies]


def reckoned_to_fall(war: War) -> list[str]:
    """Z3: the infected territories that were down to one army when Shambler last heard."""
    return [name for name in infected_territories(war) if war.territories[name].armies == 1]


def endings(war: War, reckoned_id: str = END_TURN) -> list[Option]:
    """Each ends the turn, and says which infected territories lose their last army."""
    infected, falling = infected_territories(war), reckoned_to_fall(war)
    if not infected:
        return [Option(reckoned_id, "End turn")]
    if falling:
        outcome = f"{listed(falling)} {'falls' if len(falling) == 1 else 'fall'}"
    else:
        outcome = f"{infected[0]} holds" if len(infected) == 1 else "no territory falls"
    turning = f"1 army turns in {listed(infected)}."
    options = [Option(reckoned_id, f"End turn: {outcome}", detail=turning)]
    for name in infected:
        label = f"End turn, but {name} {'holds' if name in falling else 'falls'}"
        options.append(Option(END_BUT + name, label, EXCEPTIONS))
    if len(infected) > 1:
        options.append(Option(END_AND_PICK, "End turn, but more differ", EXCEPTIONS))
    return options


def moves(war: War, *others: Option, but_for: str = "") -> list[Option]:
    """Ending the turn and each fight, the likeliest first, as the buttons step through them."""
    reckoned, *exceptions = endings(war)
    purges, reclaims, attacks = _fights(war, but_for)
    return [reckoned, *purges, *reclaims, *others, *exceptions, *attacks]


def _fights(war: War, but_for: str) -> list[list[Option]]:
    """One option for each territory with zombies that the player may fight in, the weakest first."""
    found: dict[str, list[Option]] = {"Purge": [], "Reclaim": [], "Attack": []}
    for name, territory in sorted(war.territories.items(), key=lambda each: each[1].zombies):
        if not territory.zombies or name == but_for or (war.stand and not may_fight_in(war, name)):
            continue
        if territory.owner == war.turn:
            verb = "Purge"
        elif territory.owner:
            verb = "Attack"
        elif territory.is_overrun and human_neighbours(war, name):
            verb = "Reclaim"
        else:
            continue
        detail = counted(territory.zombies, "zombie")
        group = "" if verb == "Purge" else verb
        found[verb].append(Option(FIGHT + name, f"{verb} {name}", group, (name,), detail))
    return [*found.values()]
