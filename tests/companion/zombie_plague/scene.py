"""A position in a line or two, played on through the game's own prompts."""

from companion.kit.prompts import Roll
from companion.registry import GAMES
from companion.zombie_plague.rules.squares import edge_named, pose_name, pose_named, square_named
from companion.zombie_plague.steps.human_turn import HumanTurn
from companion.zombie_plague.steps.zombie_turn import Round, ZombieTurn
from tests import scene

GAME = GAMES["zombie-plague"]
OUTER = ("G14/H14", "L8/L9", "R12/S12", "G11/H11", "G12/H12", "G17/H17", "G18/H18", "R16/S16")
SEARCHES = ("T3", "E4", "N11", "M15", "H19", "P19")


class Scene(scene.Scene):
    """Ann is to move, then Bob, Cy and Di if they have poses. Zombies are numbered as given.

    Zed plays the zombies, so nothing moves unbidden, unless `horde` names a level of Shambler's.
    """

    def __init__(
        self, *humans, zombies=(), weapon=None, items=(), barricades=(), searched=(), **options
    ):
        names = ["Ann", "Bob", "Cy", "Di"][: len(humans)]
        seats = [] if "horde" in options else ["Zed"]
        seed, bots = options.pop("seed", 1), options.pop("bots", ())
        setup = GAME.setup(
            names + seats,
            {"zombie_players": len(seats), "pieces": "all", **options},
            seed,
            bots=bots,
        )
        state = GAME.begin(setup)
        for human, pose in zip(state.humans, humans, strict=True):
            human.fate, human.pose = "playing", pose_named(pose)
        for pose in zombies:
            state.add_zombie(pose_named(pose), "ordinary")
        state.humans[0].arm(weapon or "hands")
        state.humans[0].items = list(items)
        state.humans[-1].searched = [square_named(square) for square in searched]
        for edge in barricades:
            state.set_barricade(edge_named(edge), True)
        state.stack, state.round, state.numbered = [], 1, 24
        state.push(*map(HumanTurn, names), ZombieTurn(), Round())
        super().__init__(GAME, state)

    @property
    def ann(self):
        return self.state.humans[0]

    @property
    def zombies(self):
        return {zombie.number: pose_name(zombie.pose) for zombie in self.state.zombies}

    @property
    def barricades(self):
        return {edge for edge, is_up in self.board["barricades"].items() if is_up}

    @property
    def told(self):
        return " ".join(self.said)

    def at(self, name="Ann"):
        return pose_name(self.state.human(name).pose)

    def is_at(self, step):
        return type(self.state.stack[-1]).__name__ == step

    def play(self, *answers):
        """A number is one die, and a pair two."""
        dice = [(each,) if isinstance(each, int) else each for each in answers]
        return self.give(*([list(each)] if isinstance(each, tuple) else each for each in dice))

    def to_zombies(self):
        """End the humans' turns. A zombie that enters does so at a corner."""
        while self.state.phase == "humans":
            self.play("done")
        if self.is_at("PlaceZombie"):
            self.play(self.ids[0])
        return self

    def next_round(self):
        self.to_zombies()
        return self.play("done")


def suggested_play(humans, seed, **options):
    """Each state of a game in which every suggestion is taken, and every die is the best."""
    state, log = GAME.start(GAME.setup(GAME.colours[:humans], options, seed))
    prompt = GAME.prompt(state)
    while prompt and state.round <= GAME.round_limit:
        value = prompt.default
        if isinstance(prompt, Roll):
            value = [[6]] if prompt.dice[0].max == 1 else [[1, 2]]
        prompt = GAME.let_shambler_play(state, GAME.play(state, prompt, value, log), log)
        yield state
