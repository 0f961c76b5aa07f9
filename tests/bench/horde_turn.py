"""What a turn of Zombie Risk's horde costs four people, beside playing it from the rulebook.

Argument: the number of games. The seconds are our estimates, as docs/simulation.md gives them.
"""

import random
import sys
from collections import Counter

from companion.kit.events import Clash
from companion.kit.ledger import Ledger
from companion.kit.orders import Order
from companion.kit.prompts import Allocate
from companion.play.owed import Owed
from companion.zombie_risk.events import HordeAttacks, Migrated, TurnBegan, ZombiesAdded
from companion.zombie_risk.game import ZombieRisk
from companion.zombie_risk.rules.horde import human_neighbours, ways_out
from companion.zombie_risk.steps.horde_attack import NameHoldings, WhoMayFall
from tests.targets import show

GAME = ZombieRisk()
FIRST_SEED = 7000
LINES_ON_A_PHONE = 6
"""Headlines and orders on one screen. A question takes the room of two."""
WITH_SHAMBLER = {
    "answers": 3, "taps": 1, "throws": 8, "territories": 4, "figures": 1, "words": 0.15,
    "compared": 2,
}  # fmt: skip
BY_HAND = {
    "overrun": 4, "grown": 0.7, "attacks": 11, "clashes": 10, "marches": 12, "neighbours": 2,
}  # fmt: skip


class Night(Counter):
    """One turn of the horde."""

    def __init__(self, overrun):
        super().__init__(overrun=overrun)
        self.changed, self.question = set(), None

    def seconds(self, costs):
        return sum(self[what] * cost for what, cost in costs.items())

    def happened(self, war, log):
        for event in log:
            match event:
                case ZombiesAdded(cause="growth"):
                    self["grown"] += event.count
                case HordeAttacks(source, target):
                    near = len({target, *human_neighbours(war, source)})
                    self.update(attacks=1, neighbours=near * (near > 1))
                case Migrated(source):
                    near = len(ways_out(war, source))
                    self.update(marches=1, neighbours=near * (near > 1))
                case Clash():
                    self["clashes"] += 1
                case Order() if not event.done:
                    self.changed.update(set(event.places) & set(war.territories))
                    self["figures"] += figures(war, event)
        self["territories"] = len(self.changed)
        self.read(Owed.for_step(GAME, war, log, Ledger()).scenes)

    def read(self, scenes):
        used = 0
        for scene in scenes:
            is_short = scene.lines or scene.headline[1:]
            texts = [line.short if is_short else line.full for line in scene.headline]
            texts += [line.text for line in scene.lines]
            self["words"] += sum(len(text.split()) for text in texts)
            if used and used + len(texts) > LINES_ON_A_PHONE:
                self["taps"], used = self["taps"] + 1, 0
            used += len(texts)
        self["taps"] += used + 2 > LINES_ON_A_PHONE

    def answered(self, step, prompt, value):
        is_throw = isinstance(value, list)
        if not is_throw or self.question != (type(step), prompt.places):
            self["words"] += len(prompt.text.split())
        self.question = type(step), prompt.places
        if is_throw:
            self["throws"] += 1
            return
        self.update(answers=1, taps=taps(prompt, value))
        self["last territory"] += isinstance(step, NameHoldings | WhoMayFall)
        if isinstance(prompt, Allocate) and prompt.level and len(prompt.options) > 1:
            self["compared"] += len(prompt.options)


def figures(war, order):
    """A stack that slides over or comes off whole counts as one."""
    is_emptied = order.piece != "zombie" and order.place and not war.territories[order.place].armies
    return 1 if order.verb in ("move", "set") or is_emptied else order.number


def taps(prompt, value):
    if not isinstance(prompt, Allocate):
        return 1
    if prompt.level:
        return 1 + len(value) * (len(prompt.options) > 1)
    return 1 + sum(value.values())


def nights(seed, **options):
    setup = GAME.setup(GAME.colours[:4], options, seed)
    people = GAME.stand_in(setup, ["cleanser"] * 4, random.Random(seed))
    war, log = GAME.start(setup)
    prompt, night = GAME.prompt(war), None
    while prompt and war.round <= 30:
        people.observe(war, log)
        step, value, log = war.stack[-1], people.answer(war, prompt), []
        if night is not None:
            night.answered(step, prompt, value)
        overrun = len(war.overrun_territories())
        prompt = GAME.play(war, prompt, value, log)
        begun = [n for n, e in enumerate(log) if isinstance(e, TurnBegan) and e.player == "Horde"]
        if begun:
            night = Night(overrun + sum(type(e).__name__ == "Overrun" for e in log[: begun[0]]))
        if night is not None:
            night.happened(war, [e for e in log[begun[0] if begun else 0 :] if not is_card(e)])
            if not prompt or war.phase != "horde":
                yield night
                night = None


def is_card(event):
    return isinstance(event, Order) and event.piece == "card"


def mean(turns, what):
    return sum(turn[what] for turn in turns) / len(turns)


def against_by_hand(turns):
    with_shambler, by_hand = (sum(t.seconds(c) for t in turns) for c in (WITH_SHAMBLER, BY_HAND))
    ratio, minutes = with_shambler / by_hand, 60 * len(turns)
    return ratio, f"{with_shambler / minutes:.1f} / {by_hand / minutes:.1f} = {ratio:.2f}"


def report(games, pieces):
    seeds = range(FIRST_SEED, FIRST_SEED + games)
    turns = [turn for seed in seeds for turn in nights(seed, pieces=pieces) if turn["overrun"]]
    print(f"With pieces at {pieces}, over {len(turns)} turns of the horde:")
    beyond = mean(turns, "answers") - mean(turns, "attacks")
    for what, figure, most in (
        ("Words", mean(turns, "words"), 140),
        ("Answers, beyond one for each attack", beyond, 2),
        ("Figures handled", mean(turns, "figures"), 15),
    ):
        show(what, f"{figure:.1f}", most, figure <= most)
    early = [turn for turn in turns if turn["overrun"] < 10]
    for what, some, most in ("with under 10 overrun", early, 0.8), ("in whole games", turns, 0.4):
        ratio, figure = against_by_hand(some)
        show(f"Minutes against playing it by hand, {what}", figure, most, ratio <= most)
    for some in turns, early:
        counted = "attacks", "last territory", *WITH_SHAMBLER
        print("  " + ", ".join(f"{what} {mean(some, what):.1f}" for what in counted))


if __name__ == "__main__":
    for pieces in "front", "markers":
        report(int(sys.argv[1]) if sys.argv[1:] else 40, pieces)
