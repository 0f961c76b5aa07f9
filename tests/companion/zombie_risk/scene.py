"""A position in a line or two, and the answers to play it out."""

from companion.kit.prompts import DONE
from companion.zombie_risk.game import ZombieRisk
from companion.zombie_risk.rounds import Round, Turn
from companion.zombie_risk.state import Zone
from tests import scene

GAME = ZombieRisk()
WIN, LOSE = [[6, 6, 6], [1, 1, 1]], [[1, 1, 1], [6, 6, 6]]


class Scene(scene.Scene):
    """Zones are "Ann 3", "Ann 3+2" with two zombies, or a number of zombies alone.

    Every other territory holds one army of `rest`. Shambler is told only what its level tracks:
    at `horde`, the armies of an infected zone are what it last heard.
    """

    def __init__(
        self,
        zones,
        turn="Ann",
        rest="Bob",
        players=("Ann", "Bob"),
        cards=None,
        fewest=None,
        seed=1,
        **options,
    ):
        war = GAME.copy(GAME.begin(GAME.setup(players, {"tracking": "full"} | options, seed)))
        for name in war.zones:
            war.zones[name] = zone = _zone(zones.get(name, f"{rest} 1"))
            if war.is_light and zone.armies:
                war.zones[name] = Zone.untracked()
            elif war.is_horde_level and zone.armies:
                zone.known, zone.heard = False, bool(zone.zombies)
                if not zone.zombies:
                    zone.owner, zone.armies = None, 1
        assert set(zones) <= set(war.zones)
        for name, count in (cards or {}).items():
            war.humans[name].cards = count
        for name, human in war.humans.items():
            human.out = war.is_full and not war.held_by(name)
            human.fewest_zones = (fewest or {}).get(name, 9) if war.is_horde_level else 0
        order = [*players, "Horde"]
        war.stack, war.round = [], 1
        war.push(*[Turn(name) for name in order[order.index(turn) :]], Round())
        super().__init__(GAME, war)

    @property
    def war(self):
        return self.state

    @property
    def dice(self):
        return [dice.max for dice in self.prompt.dice]

    def throw(self, *throws):
        """Each with as many of its faces as the sides may throw."""
        for faces in throws:
            self.give([side[:most] for side, most in zip(faces, self.dice, strict=True)])
        return self

    def to_attack(self):
        """Place the turn's armies, and take them off again."""
        before = GAME.copy(self.war).zones
        self.give(self.prompt.default)
        self.war.zones = before
        return self

    def end_turn(self):
        turn = self.war.turn
        while self.prompt and self.war.turn == turn and self.war.phase in ("attack", "fortify"):
            if DONE not in [option.id for option in getattr(self.prompt, "options", ())]:
                break
            self.give(DONE)
        return self

    def __getitem__(self, name):
        zone = self.war.zones[name]
        if not zone.known:
            return None
        if not zone.armies:
            return zone.zombies
        return f"{zone.owner} {zone.armies}" + (f"+{zone.zombies}" if zone.zombies else "")


def _zone(spec):
    if isinstance(spec, int):
        return Zone(zombies=spec)
    owner, pieces = spec.split()
    armies, _, zombies = pieces.partition("+")
    return Zone(owner, int(armies), int(zombies or 0))
