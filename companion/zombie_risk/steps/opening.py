"""Set-up: the deal, the first outbreak (Z2), then the rest of the starting armies."""

from companion.kit.events import Log
from companion.kit.orders import NewScene, Order, task
from companion.kit.prompts import Allocate, Option, Prompt
from companion.kit.seats import PlayerName
from companion.kit.state import Step
from companion.zombie_risk.events import Dealt
from companion.zombie_risk.options import OUTBREAK, STARTING_ARMIES
from companion.zombie_risk.rules.figures import army_of, deed_for
from companion.zombie_risk.state import Steps, War
from companion.zombie_risk.steps.deploy import army_options, front_line, place
from companion.zombie_risk.steps.holders import WhoHolds, unclaimed
from companion.zombie_risk.steps.spread import card_options, put_zombies
from companion.zombie_risk.texts import labels, questions, stored


def opening(war: War) -> Steps:
    drawn = war.chance.by_lot([*war.territories], "outbreak")[: outbreak_cards(war)]
    return war.level.opening(war, FirstOutbreak(drawn))


def outbreak_cards(war: War) -> int:
    return 2 * len(war.players)


def give(war: War, player: str, names: list[str], log: Log, done: bool = False) -> None:
    """One army on each."""
    names = [name for name in war.territories if name in names]
    deed = deed_for(war, "deal", player, *names)
    if not done:
        log.append(NewScene())
    log.append(Dealt(player, names))
    for name in names:
        war.territories[name].owner, war.territories[name].armies = player, 1
        log.append(Order("add", army_of(war, player), name, deed=deed, done=done))


class ShareOut(Step[War, None], tag="ShareOut"):
    """At the `horde` level the table deals by itself."""

    def play(self, war: War, value: None, log: Log) -> None:
        log += task(stored.keep_a_colour()), task(stored.share_out())
        for human in war.humans.values():
            human.fewest_territories = len(war.territories) // len(war.players)


class ClaimInfected(Step[War, dict[str, int] | None], tag="ClaimInfected"):
    """Each player says once which of the infected territories are theirs. The last has the rest."""

    asked: int = 0

    def ask(self, war: War) -> Prompt | None:
        if not (names := unclaimed(war)) or self.asked >= len(war.holders):
            return None
        player = war.holders[self.asked]
        everything = dict.fromkeys(names, 1) if player == war.holders[-1] else {}
        return Allocate(
            **questions.which_infected(player),
            actor=war.a_person(player),
            options=tuple(
                Option(name, labels.place(name), places=(name,), max=1) for name in names
            ),
            min=len(everything),
            max=len(names),
            default=everything,
            suggests=False,
        )

    def play(self, war: War, value: dict[str, int] | None, log: Log) -> None:
        for name in value or ():
            war.territories[name].owner = war.holders[self.asked]
        war.push(WhoHolds() if value is None else ClaimInfected(self.asked + 1))


class StartingArmies(Step[War, None], tag="StartingArmies"):
    def play(self, war: War, value: None, log: Log) -> None:
        log.append(task(stored.starting_armies(STARTING_ARMIES[len(war.players)])))


class Deal(Step[War, None], tag="Deal"):
    def play(self, war: War, value: None, log: Log) -> None:
        deck = war.chance.shuffled([*war.territories])
        log.append(task(stored.keep_a_colour()))
        for seat, player in enumerate(war.players):
            give(war, player, deck[seat :: len(war.players)], log)


class Claim(Step[War, dict[str, int]], tag="Claim"):
    """One player's share of the table's own deal. Shares differ by one at most."""

    player: PlayerName

    def ask(self, war: War) -> Prompt:
        free = [name for name, territory in war.territories.items() if not territory.armies]
        others = len(war.players) - 1 - war.players.index(self.player)
        small, rest = divmod(len(war.territories), len(war.players))
        large = small + bool(rest)
        least, most = max(small, len(free) - others * large), min(large, len(free) - others * small)
        return Allocate(
            **questions.which_territories(self.player),
            topics=("goal", "set-up"),
            actor=self.player,
            options=tuple(option for option in card_options(war, wilds=0) if option.id in free),
            min=least,
            max=most,
            default=dict.fromkeys(free[:most], 1),
            suggests=False,
        )

    def play(self, war: War, value: dict[str, int], log: Log) -> None:
        was_asked = self.player != war.players[-1]
        give(war, self.player, [*value], log, done=was_asked and war.plays(self.player) == "person")


class FirstOutbreak(Step[War, dict[str, int]], tag="FirstOutbreak"):
    drawn: list[str]
    """Shambler's cards, for a table that would rather not draw. Earlier releases stored none."""

    def ask(self, war: War) -> Prompt:
        count = outbreak_cards(war)
        drawn = self.drawn or [*war.territories][:count]
        return Allocate(
            **questions.first_outbreak(count),
            topics=("goal", "set-up"),
            actor=war.spokesman,
            options=card_options(war, wilds=0),
            min=count,
            max=count,
            default={name: 1 for name in war.territories if name in drawn},
            suggests=bool(self.drawn),
        )

    def play(self, war: War, value: dict[str, int], log: Log) -> None:
        for name in war.territories:
            if name in value:
                put_zombies(war, name, OUTBREAK, "outbreak", log)


class PlaceArmies(Step[War, dict[str, int] | None], tag="PlaceArmies"):
    """Players place theirs on the board in turn, as usual; each then enters the outcome once."""

    player: PlayerName

    def ask(self, war: War) -> Allocate | None:
        held = war.held_by(self.player)
        left = STARTING_ARMIES[len(war.players)] - sum(
            war.territories[name].armies for name in held
        )
        if left <= 0 or not held:
            return None
        front = front_line(war, self.player)
        spread = {name: len(range(i, left, len(front))) for i, name in enumerate(front[:left])}
        return Allocate(
            **questions.starting_armies(self.player, left),
            actor=self.player,
            options=army_options(war, held, left),
            min=left,
            max=left,
            default=spread,
        )

    def play(self, war: War, value: dict[str, int] | None, log: Log) -> None:
        if value and (asked := self.ask(war)):
            place(war, self.player, value, value != asked.default, log)
