"""The smallest game that uses all five prompt kinds, orders and a seat of Shambler's.

Each turn: a notice, three troops to place, a choice, a stake, a roll, and a raid by Shambler.
"""

from functools import partial
from typing import Annotated

from msgspec import Struct

from companion.kit.answers import random_answer
from companion.kit.chance import Chance
from companion.kit.combat import CLASSIC, clash
from companion.kit.contract import Move, StandIn
from companion.kit.corrections import Fix
from companion.kit.events import Event
from companion.kit.game import Game
from companion.kit.news import News
from companion.kit.orders import NewScene, Order, gained
from companion.kit.prompts import DONE, Allocate, Choice, Dice, Item, Notice, Number, Option, Roll
from companion.kit.prompts import LEAVE_TO_SHAMBLER as LEAVE
from companion.kit.seats import PlayerName, with_seat
from companion.kit.setup import SHAMBLER, Preset, Rule
from companion.kit.state import Result, State, Step
from companion.kit.topics import Topic
from companion.kit.words import Words

FORTS = ("North", "South")


class Rules(Struct, frozen=True):
    goal: Annotated[int, Rule("Goal", "Points that win.", range(1, 100_000), main=True)] = 10
    raids: Annotated[bool, Rule("Raids", "Shambler raids after each turn.", changeable=True)] = True


class Siege(State, kw_only=True):
    rules: Rules
    points: dict[PlayerName, int]
    troops: dict[str, int]


class Raided(Event, frozen=True, tag="Raided"):
    fort: str


class NextTurn(Step, tag="NextTurn"):
    def play(self, state, value, log):
        state.turn = state.players[state.turns % len(state.players)]
        state.round = state.turns // len(state.players) + 1
        state.turns += 1
        state.phase = "muster"
        raid = [Raid()] if state.rules.raids else []
        state.push(Greet(), Muster(), Aim(), *raid, NextTurn())


class Greet(Step, tag="Greet"):
    def ask(self, state):
        return Notice(text=f"{state.turn}, it is your turn.", actor=state.turn)

    def play(self, state, value, log):
        pass


class Muster(Step, tag="Muster"):
    def ask(self, state):
        options = tuple(Option(fort, fort, max=3) for fort in FORTS)
        total = {"min": 3, "max": 3, "default": {"North": 3}, "topics": ("troops",)}
        return Allocate(text="Place 3 troops.", actor=state.turn, options=options, **total)

    def play(self, state, value, log):
        by_hand = state.plays(state.turn) == "person"
        if not by_hand:
            log.append(NewScene())
        for fort, count in value.items():
            if count := min(count, 99 - state.troops[fort]):
                state.troops[fort] += count
                log.append(Order("add", "troop", fort, count, done=by_hand))


class Aim(Step, tag="Aim"):
    def ask(self, state):
        options = Option("attack", "Attack"), Option(DONE, "End turn")
        return Choice(text="Attack?", actor=state.turn, options=options, default="attack")

    def play(self, state, value, log):
        if value != DONE:
            state.phase = "attack"
            state.push(Stake())


class Stake(Step, tag="Stake"):
    def ask(self, state):
        return Number(text="What stake?", actor=state.turn, min=1, max=5, default=1)

    def play(self, state, value, log):
        state.push(Fight(value))


class Fight(Step, tag="Fight"):
    stake: int

    def ask(self, state):
        dice = Dice(state.turn, 1, 3, "red"), Dice("Guard", 1, 2, "white")
        options = Option(DONE, "Call it off"), LEAVE
        return Roll(text="Throw.", actor=state.turn, dice=dice, options=options, odds=0.5)

    def play(self, state, value, log):
        if value == DONE:
            return
        log.append(clash(CLASSIC, state.turn, "Guard", *value))
        state.points[state.turn] += self.stake * log[-1].defender_lost
        if fallen := log[-1].defender_lost:
            fight = state.new_deed("fight", state.seat(state.turn).id)
            log.append(Order("remove", "guard", number=fallen, deed=fight, verdict=True))
        if state.points[state.turn] >= state.rules.goal:
            state.result = Result([state.turn], f"{state.turn} wins.", f"{state.turn} wins")


class Raid(Step, tag="Raid"):
    def ask(self, state):
        options = tuple(Option(fort, fort) for fort in FORTS)
        return Choice(text="Raid?", actor=state.seats[-1].name, options=options, default="North")

    def play(self, state, value, log):
        log += NewScene(), Raided(value)
        if lost := min(state.troops[value], state.chance.below(4)):
            state.troops[value] -= lost
            log.append(Order("remove", "troop", value, lost))


class RandomPeople(StandIn):
    def __init__(self, rng):
        self.rng = rng

    def answer(self, state, prompt):
        return random_answer(prompt, self.rng)


class Toy(Game):
    id = "toy"
    title = short_title = "Toy Siege"
    credit = "Made for the tests."
    drawing = ""
    player_counts = range(1, 5)
    rules_type = Rules
    presets = (Preset("quick", "Quick", "First to three.", {"goal": 3}),)
    bots = ("random",)
    standings_rule = "The most points win."
    seat_kinds = ("person", "bot")

    def __init__(self):
        super().__init__(Siege, (NextTurn, Greet, Muster, Aim, Stake, Fight, Raid), (Raided,))

    def all_seats(self, seats, rules):
        return with_seat(seats, SHAMBLER, "Grey", "bot")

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

    def pieces(self, state):
        return {fort: {"troop": n} for fort, n in state.troops.items() if n}

    def order_lines(self, state, orders):
        words = {"add": "{place}: add {number}", "remove": "{place}: take off {number}"}
        return [
            Item(words[o.verb].format(place=o.place or "Guards", number=o.number), orders=(o,))
            for o in orders
        ]

    def check_lines(self, state, checks):
        return [
            Item(f"{c.place}: {c.standing.get('troop', 0)} troops", checks=(c,)) for c in checks
        ]

    def deed_line(self, state, deed, orders):
        return Item(f"That fight has cost {-gained(orders)['guard']} guards")

    def words(self, event):
        return Words(f"{event.fort} raided", f"Shambler raids the {event.fort} fort.")

    def reminder(self, state):
        return "Each pair of dice that you win scores your stake."

    def fixes(self, state):
        put = state.troops.__setitem__
        return [
            Fix(("troops", f), "Forts", f, "Troops", n, max=99).sets(partial(put, f))
            for f, n in state.troops.items()
        ]

    def problems(self, state):
        return [f"{fort} has {n} troops" for fort, n in state.troops.items() if n < 0]

    def strength(self, state):
        return dict(state.points)

    def standings(self, state, log):
        best = [name for name, n in state.points.items() if n == max(state.points.values())]
        state.result = Result(best, f"{best[0]} wins.", f"{best[0]} wins")

    def topics(self, rules):
        return [
            Topic("goal", "The siege", f"The first to {rules.goal} points wins."),
            Topic("troops", "Troops", "Each turn you place three."),
            Topic("raids", "Raids", "Shambler raids the fullest fort."),
        ]

    def news(self, event):
        return News(topic="raids") if isinstance(event, Raided) else super().news(event)

    def stand_in(self, setup, bots, rng):
        return RandomPeople(rng)

    def think(self, state, prompt):
        if not isinstance(state.stack[-1], Raid):
            return Move(prompt.default or LEAVE.id)
        fort = max(FORTS, key=state.troops.get)
        return Move(fort, f"{fort} has the most troops")


TOY = Toy()
