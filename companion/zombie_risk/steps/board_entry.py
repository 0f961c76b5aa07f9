"""A bot needs the whole board, so a table that tracks less enters it once and goes on in `full`."""

from typing import Any

from msgspec.structs import replace

from companion.kit.combat import MOST_UNITS
from companion.kit.events import Log, SeatChanged
from companion.kit.prompts import Allocate, Change, Choice, Item, Option, Prompt
from companion.kit.seats import PlayerName
from companion.kit.state import Step
from companion.kit.words import counted, listed
from companion.zombie_risk.board import tidy_up
from companion.zombie_risk.events import BoardEntered
from companion.zombie_risk.last_stand.rounds import StandRound
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.rules import bot_cards
from companion.zombie_risk.state import Territory, War
from companion.zombie_risk.steps.rounds import Phase, Round, Turn
from companion.zombie_risk.steps.spread import LARGEST_HAND

ENTER = "enter"
NO_BOT = "no-bot"


def waiting_bots(war: War) -> list[str]:
    """Those who cannot play until the board is entered."""
    return [] if war.is_full else [name for name in war.living if war.plays(name) == "bot"]


def offer_entry(war: War) -> None:
    if not any(isinstance(step, OfferEntry | EnterBoard) for step in war.stack):
        war.push(OfferEntry())


class OfferEntry(Step[War, str | None], tag="OfferEntry"):
    def ask(self, war: War) -> Prompt | None:
        if not (bots := listed(waiting_bots(war))):
            return None
        when = "now" if _turn_can_restart(war) else "before the next player's turn"
        return Choice(
            text=f"A bot needs the whole board to play for {bots}. Enter it once, {when}, and go "
            "on with full tracking, where you tell Shambler every move?",
            short="A bot needs the whole board. Enter it?",
            actor=war.spokesman,
            options=(
                Option(ENTER, "Enter the board"),
                Option(NO_BOT, "No bot after all", detail=f"A person goes on playing {bots}."),
            ),
            default=ENTER,
        )

    def play(self, war: War, value: str | None, log: Log) -> None:
        if value == NO_BOT:
            for seat in map(war.seat, waiting_bots(war)):
                person = war.seats[war.seats.index(seat)] = replace(seat, plays="person")
                log.append(SeatChanged(seat, person))
        elif value == ENTER:
            _enter_between_turns(war)


def _turn_can_restart(war: War) -> bool:
    return war.phase == "reinforce" and not war.this_turn.traded_armies


def _enter_between_turns(war: War) -> None:
    """Put the entry under what is left of the turn in hand, unless that can begin again."""

    def begins_a_turn(step: Step[War, Any]) -> bool:
        return isinstance(step, Round | StandRound | Turn)

    later = max(i for i, step in enumerate(war.stack) if begins_a_turn(step)) + 1
    if _turn_can_restart(war):
        del war.stack[later:]
        war.turns -= 1
        war.to_do.add(Item(f"Take back any armies that {war.turn} has just placed"))
        war.push(EnterBoard(), Turn(war.turn))
        return
    if war.stack[later - 1] == Turn(HORDE):
        later = max(i for i, step in enumerate(war.stack[: later - 1]) if begins_a_turn(step)) + 1
    war.stack[later:later] = [EnterBoard(), Phase("reinforce")]


class EnterBoard(Step[War, dict[str, int] | str | None], tag="EnterBoard"):
    """It gathers every answer first, so that the board is never half one level and half another."""

    armies: dict[PlayerName, dict[str, int]] = {}
    claimant: PlayerName = ""
    """One who holds some of the territories that everybody left out."""
    hands: dict[PlayerName, int] | None = None

    def ask(self, war: War) -> Prompt | None:
        if not waiting_bots(war):
            return None
        if player := self._next_player(war):
            return self._ask_armies(war, player)
        if empty := self._free(war):
            return Choice(
                text=f"Nobody has named {listed(empty)}. Who holds {empty[0]}?",
                short=f"Who holds {empty[0]}?",
                actor=war.spokesman,
                places=(empty[0],),
                options=tuple(Option(name, name) for name in war.holders),
                default=war.holders[0],
                suggests=False,
            )
        return None if war.stand or self.hands is not None else _ask_hands(war)

    def _next_player(self, war: War) -> str:
        if not self._free(war):
            return ""
        return self.claimant or next((p for p in war.holders if p not in self.armies), "")

    def _free(self, war: War) -> list[str]:
        """The territories that may hold armies, and that nobody has named yet."""
        named = {name for armies in self.armies.values() for name in armies}
        return [
            name
            for name, territory in war.territories.items()
            if name not in named and not territory.is_overrun
        ]

    def _ask_armies(self, war: War, player: str) -> Prompt:
        possible = [
            name for name in self._free(war) if war.territories[name].owner in (None, player)
        ]
        names = ([] if self.claimant else possible) or self._free(war)
        return _counts(
            war,
            names,
            f"How many armies has {player} in each territory? Leave out the other players'.",
            f"{player}'s armies in each territory?",
            default={names[0]: 1} if self.claimant else {},
            least=1 if self.claimant else 0,
        )

    def play(self, war: War, value: dict[str, int] | str | None, log: Log) -> None:
        if value is None:
            if waiting_bots(war):
                self._go_on_in_full(war, log)
            return
        if isinstance(value, str):
            self.claimant = value
        elif player := self._next_player(war):
            self.armies[player] = self.armies.get(player, {}) | value
            self.claimant = ""
        else:
            self.hands = value
        war.push(self)

    def _go_on_in_full(self, war: War, log: Log) -> None:
        bots = waiting_bots(war)
        for name, territory in war.territories.items():
            war.territories[name] = Territory(zombies=territory.zombies)
            war.to_do.done_by_hand(name)
        for player, armies in self.armies.items():
            for name, count in armies.items():
                war.territories[name].owner, war.territories[name].armies = player, count
        for player, human in war.humans.items():
            human.cards = (self.hands or {}).get(player, 0)
        for bot in bots:
            bot_cards.return_real_cards(war, bot, war.humans[bot].cards)
        war.rules = replace(war.rules, tracking="full")
        territories = {
            name: (z.owner or "", z.armies, z.zombies) for name, z in war.territories.items()
        }
        log.append(BoardEntered(territories))
        tidy_up(war, ())


def put_back_across_entry(left: War, reached: War, lines: tuple[Item, ...]) -> tuple[Item, ...]:
    """Only one of the two steps knows the armies, so their difference is nothing to carry out."""
    kept: list[Item] = []
    unknown: list[Change] = []
    for line in lines:
        if not line.changes or line.changes[0].place not in reached.territories:
            kept.append(line)
            continue
        for change in line.changes:
            zombies = int(change.after.get("zombies", 0))
            if zombies != change.before.get("zombies", 0):
                text = f"{change.place}: make it {counted(zombies, 'zombie')}"
                kept.append(Item(text, places=(change.place,), changes=(change,)))
            else:
                unknown.append(change)
    text = "Check the board against the map" if reached.is_full else "Take back any later moves"
    reason = "Shambler has the whole board only from the step at which it was entered."
    return *kept, Item(text, reason=reason, changes=tuple(unknown))


def _counts(
    war: War, names: list[str], text: str, short: str, default: dict[str, int], least: int = 0
) -> Prompt:
    continent = war.world.region_of()
    return Allocate(
        text=text,
        short=short,
        actor=war.spokesman,
        options=tuple(
            Option(name, name, continent[name], (name,), max=MOST_UNITS) for name in names
        ),
        min=least,
        max=MOST_UNITS * len(names),
        default=default,
        suggests=False,
    )


def _ask_hands(war: War) -> Prompt:
    """The deck has too few cards for everybody to hold the largest hand."""
    return Allocate(
        text="How many cards does each player hold?",
        short="Cards in each hand?",
        actor=war.spokesman,
        options=tuple(Option(name, name, max=LARGEST_HAND) for name in war.living),
        min=0,
        max=min(LARGEST_HAND * len(war.living), len(war.territories)),
        default={},
        suggests=False,
    )
