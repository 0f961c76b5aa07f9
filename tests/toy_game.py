"""The smallest game that uses all five prompt kinds and a seat of Shambler's.

Each turn: a notice, three troops to place, a choice, a stake, a roll, and a raid by Shambler.
"""

from typing import Annotated

from msgspec import Struct

from companion.kit.answers import random_answer
from companion.kit.chance import Chance
from companion.kit.combat import CLASSIC, clash
from companion.kit.corrections import Fix
from companion.kit.events import Event
from companion.kit.game import Game, Move, Result, State, Step
from companion.kit.prompts import (
    DONE,
    LEAVE_TO_SHAMBLER,
    Allocate,
    Choice,
    Dice,
    Item,
    Notice,
    Number,
    Option,
    Roll,
)
from companion.kit.setup import Preset, Rule
from companion.kit.words import Words

FORTS = ("North", "South")


class Rules(Struct, frozen=True):
    goal: Annotated[int, Rule("Goal", "Points that win.", range(1, 100_000), main=True)] = 10
    raids: Annotated[bool, Rule("Raids", "Shambler raids after each turn.")] = True


class Siege(State, kw_only=True):
    rules: Rules
    points: dict[str, int]
    troops: dict[str, int]


class Raided(Event, frozen=True):
    fort: str


class NextTurn(Step):
    def play(self, state, value, log):
        state.turn = state.players[state.turns % len(state.players)]
        state.round = state.turns // len(state.players) + 1
        state.turns += 1
        state.phase = "muster"
        state.push(Greet(), Muster(), Aim(), *[Raid()] * state.rules.raids, NextTurn())


class Greet(Step):
    def ask(self, state):
        items = tuple(Item(f"{fort}: {n}", "Forts") for fort, n in state.troops.items())
        return Notice(text=f"{state.turn}, it is your turn.", actor=state.turn, checklist=items)

    def play(self, state, value, log):
        pass


class Muster(Step):
    def ask(self, state):
        options = tuple(Option(fort, fort, max=3) for fort in FORTS)
        return Allocate(
            text="Place 3 troops.",
            actor=state.turn,
            options=options,
            min=3,
            max=3,
            default={"North": 3},
        )

    def play(self, state, value, log):
        for fort, count in value.items():
            state.troops[fort] = min(99, state.troops[fort] + count)


class Aim(Step):
    def ask(self, state):
        options = Option("attack", "Attack"), Option(DONE, "End turn")
        return Choice(text="Attack?", actor=state.turn, options=options, default="attack")

    def play(self, state, value, log):
        if value != DONE:
            state.phase = "attack"
            state.push(Stake())


class Stake(Step):
    def ask(self, state):
        return Number(text="What stake?", actor=state.turn, min=1, max=5, default=1)

    def play(self, state, value, log):
        state.push(Fight(value))


class Fight(Step):
    stake: int

    def ask(self, state):
        dice = Dice(state.turn, 1, 3, "red"), Dice("Guard", 1, 2, "white")
        options = Option(DONE, "Call it off"), LEAVE_TO_SHAMBLER
        return Roll(text="Throw.", actor=state.turn, dice=dice, options=options, odds=0.5)

    def play(self, state, value, log):
        if value == DONE:
            return
        log.append(clash(CLASSIC, state.turn, "Guard", *value))
        state.points[state.turn] += self.stake * log[-1].defender_lost
        if state.points[state.turn] >= state.rules.goal:
            state.result = Result([state.turn], f"{state.turn} wins.", f"{state.turn} wins")


class Raid(Step):
    def ask(self, state):
        options = tuple(Option(fort, fort) for fort in FORTS)
        return Choice(
            text="Raid where?",
            actor="Shambler",
            options=options,
            default="North",
            for_shambler=True,
        )

    def play(self, state, value, log):
        state.troops[value] = max(0, state.troops[value] - state.chance.below(4))
        log.append(Raided(value))


class RandomPeople:
    def __init__(self, rng):
        self.rng = rng

    def answer(self, state, prompt):
        return random_answer(prompt, self.rng)

    def observe(self, state, events):
        pass


class Toy(Game):
    id = "toy"
    title = short_title = "Toy Siege"
    credit = "Made for the tests."
    drawing = ""
    player_counts = range(1, 5)
    rules_type = Rules
    presets = (Preset("quick", "Quick", "First to three.", {"goal": 3}),)
    bots = ("random",)

    def __init__(self):
        super().__init__(Siege, (NextTurn, Greet, Muster, Aim, Stake, Fight, Raid), (Raided,))

    def begin(self, setup):
        return Siege(
            players=setup.players,
            rules=setup.rules,
            chance=Chance(setup.seed),
            stack=[NextTurn()],
            points=dict.fromkeys(setup.players, 0),
            troops=dict.fromkeys(FORTS, 0),
        )

    def board(self, state):
        return {"points": dict(state.points), "troops": dict(state.troops)}

    def words(self, event):
        return Words(f"{event.fort} raided", f"Shambler raids the {event.fort} fort.")

    def reminder(self, state):
        return "Each pair of dice that you win scores your stake."

    def fixes(self, state):
        return [
            Fix(("troops", f), "Forts", f, "Troops", n, max=99) for f, n in state.troops.items()
        ]

    def set_board(self, state, changes, log):
        for (_, fort), count in changes.items():
            state.troops[fort] = count

    def problems(self, state):
        return [f"{fort} has {n} troops" for fort, n in state.troops.items() if n < 0]

    def strength(self, state):
        return dict(state.points)

    def stand_in(self, setup, bots, rng):
        return RandomPeople(rng)

    def think(self, state, prompt):
        fort = max(FORTS, key=state.troops.get)
        return Move(fort, f"{fort} has the most troops")


TOY = Toy()
