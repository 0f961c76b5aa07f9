"""What a table does on the lawn unprompted. See tests/companion/test_real_board.py."""

from companion.pvz_skirmish.events import Ate, Shot
from companion.pvz_skirmish.rules.yard import SPOTS
from tests.companion.pvz.by_hand import add, in_every_mode, verdict_of


def by_hand(model, before, value, events):
    in_every_mode(model, before, value, events)
    verdict = verdict_of(value, events)
    if isinstance(verdict, Shot) and before.prompt.places:
        add(model, verdict.target, "zombies", -verdict.zombies)
    elif isinstance(verdict, Ate) and before.prompt.places:
        add(model, verdict.place, "plants", -verdict.plants)
    elif isinstance(value, str) and value.startswith("move:"):
        source = value.removeprefix("move:")
        add(model, SPOTS[source].nearer_house.name, "zombies", model.pop(source)["zombies"])
