"""The board as it is published."""

from typing import Any

from companion.kit.orders import Pieces, kind_of, whose
from companion.zombie_risk.options import RESTLESS
from companion.zombie_risk.orders import pieces
from companion.zombie_risk.rules.figures import ARMY, ZOMBIE, has_marker
from companion.zombie_risk.rules.horde import growth, human_neighbours
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.board_entry import Entry


def board(war: War) -> dict[str, Any]:
    """None for whatever is not known."""
    is_counted, to_grow = war.level.counts_armies, war.phase != "horde"
    return {
        "territories": {
            name: {"owner": t.owner, "armies": t.armies if t.known else None, "zombies": t.zombies}
            for name, t in war.territories.items()
        },
        "entered": {
            name: {"owner": owner, "armies": armies}
            for step in war.stack
            if isinstance(step, Entry)
            for name, (owner, armies) in step.entered(war).items()
        },
        "players": {
            name: {"cards": h.cards if is_counted else None, "out": h.out, "turned": h.turned}
            for name, h in war.humans.items()
        },
        "continents": {
            name: {"fallen": name in war.fallen, "bonus": r.bonus, "territories": [*r.territories]}
            for name, r in war.world.regions.items()
        },
        "horde": {"size": war.horde_size, "cap": war.cap},
        "named_hordes": {name: origin for name in war.streaks if (origin := war.name_of(name))},
        "restless": {
            name: near
            for name in war.overrun_territories()
            if war.territories[name].zombies + to_grow * growth(war, name) >= RESTLESS
            and (near := human_neighbours(war, name))
        },
        "sets_traded": war.sets_traded,
        "winner": war.result.winners[0] if war.result and war.result.winners else None,
    }


def put_pieces(war: War, shown: dict[str, Any], then: Pieces) -> None:
    """Makes a published board show an earlier moment of the same step."""
    now = pieces(war)
    for name, territory in shown["territories"].items():
        here = then.get(name, {})
        if here == now.get(name, {}):
            continue
        figures = int(here.get(ZOMBIE, 0))
        if figures != 1 or not has_marker(war, name):
            territory["zombies"] = max(0, figures)
        armies = [
            (piece, int(n)) for piece, n in here.items() if kind_of(piece) == ARMY and int(n) > 0
        ]
        if war.level.counts_armies:
            piece, territory["armies"] = armies[0] if armies else ("", 0)
            territory["owner"] = war.seat_with_id(whose(piece)).name if whose(piece) else None
        elif armies or not figures:
            territory["armies"] = None
