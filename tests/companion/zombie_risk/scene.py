"""A position in a line or two, and the answers to play it out."""

from companion.kit.prompts import DONE
from companion.zombie_risk.game import ZombieRisk
from companion.zombie_risk.rules.figures import figures_wanted
from companion.zombie_risk.state import Territory
from companion.zombie_risk.steps.rounds import Round, Turn
from tests import scene

GAME = ZombieRisk()
WIN, LOSE = [[6, 6, 6], [1, 1, 1]], [[1, 1, 1], [6, 6, 6]]


class Scene(scene.Scene):
    """Territories are "Ann 3", "Ann 3+2" with two zombies, or a number of zombies alone.

    Every other territory holds one army of `rest`. Shambler is told only what its level tracks.
    """

    def __init__(
        self,
        territories,
        turn="Ann",
        rest="Bob",
        players=("Ann", "Bob"),
        cards=None,
        fewest=None,
        seed=1,
        **options,
    ):
        war = GAME.copy(
            GAME.begin(
                GAME.setup(
                    players, {"tracking": "full", "pieces": "all", "routs": "throw"} | options, seed
                )
            )
        )
        for name in war.territories:
            war.territories[name] = territory = _territory(territories.get(name, f"{rest} 1"))
            if territory.armies and not war.level.counts_armies:
                territory.known, territory.armies = False, 1
                territory.owner = territory.owner if territory.zombies else None
        for name, territory in war.territories.items():
            territory.figures = figures_wanted(war, name)
        assert set(territories) <= set(war.territories)
        for name, count in (cards or {}).items():
            war.humans[name].cards = count
        for name, human in war.humans.items():
            human.out = war.level.counts_armies and not war.held_by(name)
            human.fewest_territories = 0 if war.level.counts_armies else (fewest or {}).get(name, 9)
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
        before = GAME.copy(self.war).territories
        self.give(self.prompt.default)
        self.war.territories = before
        return self

    def end_turn(self):
        turn = self.war.turn
        while self.prompt and self.war.turn == turn and self.war.phase in ("attack", "fortify"):
            if DONE not in [option.id for option in getattr(self.prompt, "options", ())]:
                break
            self.give(DONE)
        return self

    def __getitem__(self, name):
        territory = self.war.territories[name]
        if not territory.known:
            return None
        if not territory.armies:
            return territory.zombies
        return f"{territory.owner} {territory.armies}" + (
            f"+{territory.zombies}" if territory.zombies else ""
        )


def _territory(spec):
    if isinstance(spec, int):
        return Territory(zombies=spec)
    owner, pieces = spec.split()
    armies, _, zombies = pieces.partition("+")
    return Territory(owner, int(armies), int(zombies or 0))
