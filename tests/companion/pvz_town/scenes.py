"""Sets a scene in town, and plays it one answer at a time."""

from companion.pvz_town.game import AdvancedPlay, BasicTraining
from companion.pvz_town.maps.file import practice_text
from companion.pvz_town.steps.turn import BeginTurn
from tests.scene import Scene as AnyScene

BASIC, ADVANCED = BasicTraining(), AdvancedPlay()

RULEBOOK_NAMES = {
    "Hose Corner": "Harvey's RV Ranch",
    "Nozzle Park": "Pituitary Glen",
    "Spade Quay": "Brainsborough High School",
    "Pot Harbour": "Milliner Mall",
    "Limp Lane": "Potter's Field",
    "Groan Fen": "Foggy Bottom",
    "Drip Market": "Cattail Canyon",
    "Rake Row": "Musty Acres",
}
"""On the practice map, these have the borders, fog and bonus of the rulebook's examples."""


def examples_map():
    text = practice_text().replace("practice = true\n", "")
    for ours, theirs in RULEBOOK_NAMES.items():
        text = text.replace(ours, theirs)
    return text


class Scene(AnyScene):
    def __init__(self, game=BASIC, players=("Ann", "Bo"), files=None, seed=1, bots=(), **options):
        super().__init__(game, *game.start(game.setup(players, options, seed, files, bots=bots)))

    def at(self, name):
        return self.state.owners[name], self.state.units[name]


def light(first="Zombies", **options):
    """At the first question of the first turn."""
    return Scene(**options).give(None, first)


def invading(first="Zombies", **options):
    return light(first, **options).give(7, 0, "done")


def full(plants, zombies, turn="Zombies", wagons=(), cards=0, files=None, **options):
    """At the start of a turn. One gnome stands wherever no faction does."""
    files = {"pvz-map.toml": examples_map(), **(files or {})}
    scene = Scene(files=files, tracking="full", **options)
    state = scene.state
    for name in state.owners:
        state.set_force(name, "Gnomes", 1)
    for side, force in ("Plants", plants), ("Zombies", zombies):
        for name, units in force.items():
            assert name in state.owners
            state.set_force(name, side, units)
    state.wagons = list(wagons)
    state.most_cards = dict.fromkeys(state.most_cards, cards)
    state.stack, scene.log = [BeginTurn(turn)], []
    scene.game.let_shambler_play(state, scene.game.settle(state, scene.log), scene.log)
    return scene


def deployed(plants, zombies, turn="Zombies", **options):
    """Ready to invade. This turn's units have gone to Gull Point, out of the way."""
    force = plants if turn == "Plants" else zombies
    force["Gull Point"] = 1
    scene = full(plants, zombies, turn, **options)
    return scene.give({"Gull Point": scene.prompt.max})
