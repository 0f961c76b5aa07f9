"""Telling Shambler the whole board, for a bot or to pack it away, and going back to less."""

from typing import Any

from msgspec.structs import replace

from companion.kit.combat import MOST_UNITS
from companion.kit.events import Log, SeatChanged
from companion.kit.orders import task
from companion.kit.prompts import Allocate, Choice, Notice, Option, Prompt
from companion.kit.seats import PlayerName
from companion.kit.state import Step
from companion.zombie_risk.events import BoardEntered, BoardLeft
from companion.zombie_risk.last_stand.steps.rounds import StandRound
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.rules import hands
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.endings import Review
from companion.zombie_risk.steps.fights import MoveIn
from companion.zombie_risk.steps.holders import ask_who_holds
from companion.zombie_risk.steps.rounds import Phase, Round, Turn
from companion.zombie_risk.steps.spread import card_options
from companion.zombie_risk.texts import labels, questions, stored

ENTER, NO_BOT = "enter", "no-bot"
LEAVE, STAY = "horde-level", "full-level"


def bots_in_play(war: War) -> list[str]:
    return [name for name in war.living if war.plays(name) == "bot"]


def waiting_bots(war: War) -> list[str]:
    """Those who cannot play until the board is entered."""
    return [] if war.level.counts_armies else bots_in_play(war)


def offer_level(war: War) -> None:
    """After a change of seat: the level that bots need, or the lighter one if none is left."""
    war.stack = [step for step in war.stack if not isinstance(step, OfferEntry | OfferToLeave)]
    if not any(isinstance(step, EnterBoard | LeaveBoard) for step in war.stack):
        # Armies that are about to move in go first, as the board shows them there already.
        moving = (i for i, step in enumerate(war.stack) if isinstance(step, MoveIn))
        offer = OfferToLeave() if war.level.counts_armies else OfferEntry()
        war.stack.insert(next(moving, len(war.stack)), offer)


def _between_turns(war: War, change: Step[War, Any]) -> bool:
    """Put it under what is left of the turn in hand. True if that turn begins again instead."""

    def begins_a_turn(step: Step[War, Any]) -> bool:
        return isinstance(step, Round | StandRound | Turn)

    later = max(i for i, step in enumerate(war.stack) if begins_a_turn(step)) + 1
    is_fresh = war.phase == "reinforce" and not war.this_turn.traded_armies
    if is_fresh and not any(isinstance(step, PackAway) for step in war.stack):
        del war.stack[later:]
        war.turns -= 1
        war.push(change, Turn(war.turn))
        return True
    if war.stack[later - 1] == Turn(HORDE):
        later = max(i for i, step in enumerate(war.stack[: later - 1]) if begins_a_turn(step)) + 1
    war.stack[later:later] = [change, Phase("reinforce")]
    return False


class OfferEntry(Step[War, str | None], tag="OfferEntry"):
    def ask(self, war: War) -> Prompt | None:
        if not (bots := waiting_bots(war)):
            return None
        return Choice(
            **questions.offer_entry(bots),
            actor=war.spokesman,
            options=(Option(ENTER, labels.enter_board()), Option(NO_BOT, labels.no_bot())),
            default=ENTER,
        )

    def play(self, war: War, value: str | None, log: Log) -> None:
        if value == NO_BOT:
            for seat in map(war.seat, waiting_bots(war)):
                person = war.seats[war.seats.index(seat)] = replace(seat, plays="person")
                log.append(SeatChanged(seat, person))
        elif value == ENTER and _between_turns(war, EnterBoard()):
            log.append(task(stored.take_back_placed(war.turn)))


class OfferToLeave(Step[War, str | None], tag="OfferToLeave"):
    def ask(self, war: War) -> Prompt | None:
        if bots_in_play(war):
            return None
        return Choice(
            **questions.offer_to_leave(),
            actor=war.spokesman,
            options=(Option(LEAVE, labels.only_zombies()), Option(STAY, labels.every_piece())),
            default=STAY,
        )

    def play(self, war: War, value: str | None, log: Log) -> None:
        if value == LEAVE:
            _between_turns(war, LeaveBoard())


class LeaveBoard(Step[War, None], tag="LeaveBoard"):
    def play(self, war: War, value: None, log: Log) -> None:
        if bots_in_play(war):
            return
        war.rules = replace(war.rules, tracking="horde")
        for name, human in war.humans.items():
            human.cards, human.fewest_territories = 0, len(war.held_by(name))
        war.level.end_horde_turn(war)
        log.append(BoardLeft())


class Entry(Step[War, dict[str, int] | str | None]):
    """It gathers every answer first, so that the board is never half one level and half another."""

    armies: dict[PlayerName, dict[str, int]] = {}
    claimant: PlayerName = ""
    """One who holds some of the territories that everybody left out."""
    hands: dict[PlayerName, int] | None = None

    def entered(self, war: War) -> dict[str, tuple[str, int]]:
        """Each one's holder and armies. A correction may have overrun some since."""
        return {
            name: (player, count)
            for player, armies in self.armies.items()
            for name, count in armies.items()
            if war.territories[name].armies
        }

    def ask(self, war: War) -> Prompt | None:
        if player := self._next_player(war):
            return self._ask_armies(war, player)
        if free := self._free(war):
            return ask_who_holds(war, free[0])
        return None if war.stand or self.hands is not None else _ask_hands(war)

    def _next_player(self, war: War) -> str:
        if not self._free(war):
            return ""
        return self.claimant or next((p for p in war.holders if p not in self.armies), "")

    def _free(self, war: War) -> list[str]:
        """The territories that hold armies, and that nobody has named yet."""
        named = self.entered(war)
        return [name for name, each in war.territories.items() if each.armies and name not in named]

    def _ask_armies(self, war: War, player: str) -> Prompt:
        free = self._free(war)
        possible = [name for name in free if war.territories[name].owner in (None, player)]
        names = free if self.claimant or not possible else possible
        return Allocate(
            **questions.enter_armies(player),
            actor=war.spokesman,
            options=tuple(
                replace(o, max=MOST_UNITS) for o in card_options(war, 0) if o.id in names
            ),
            min=1 if self.claimant else 0,
            max=MOST_UNITS * len(names),
            default={names[0]: 1} if self.claimant else {},
            suggests=False,
        )

    def play(self, war: War, value: dict[str, int] | str | None, log: Log) -> None:
        if value is None:
            self.finish(war, log)
            return
        if isinstance(value, str):
            self.claimant = value
        elif player := self._next_player(war):
            self.armies[player] = self.armies.get(player, {}) | value
            self.claimant = ""
        else:
            self.hands = value
        war.push(self)

    def finish(self, war: War, log: Log) -> None:
        """Everything has been entered."""


class EnterBoard(Entry, tag="EnterBoard"):
    """For a bot. The game then goes on in `full`."""

    def ask(self, war: War) -> Prompt | None:
        return super().ask(war) if waiting_bots(war) else None

    def finish(self, war: War, log: Log) -> None:
        if not (bots := waiting_bots(war)):
            return
        for name, (player, count) in self.entered(war).items():
            territory = war.territories[name]
            territory.owner, territory.armies, territory.known = player, count, True
        for player, human in war.humans.items():
            human.cards, human.fewest_territories = (self.hands or {}).get(player, 0), 0
            human.out = human.out or (war.can_fall(player) and not war.held_by(player))
        for bot in bots:
            if war.humans[bot].cards:
                hands.return_to_deck(war, bot, log)
        war.rules = replace(war.rules, tracking="full")
        board = {name: (t.owner or "", t.armies, t.zombies) for name, t in war.territories.items()}
        log.append(BoardEntered(board))
        war.push(Review())


class PackAway(Entry, tag="PackAway"):
    """Holds the armies and hands until the table plays on, so that they can be set up again."""

    def is_whole(self, war: War) -> bool:
        return super().ask(war) is None

    def ask(self, war: War) -> Prompt:
        return super().ask(war) or Notice(**questions.packed_away(), actor=war.spokesman)


def _ask_hands(war: War) -> Prompt:
    """The deck has too few cards for everybody to hold the largest hand."""
    return Allocate(
        **questions.enter_hands(),
        actor=war.spokesman,
        options=tuple(Option(name, name, max=hands.LARGEST_HAND) for name in war.living),
        min=0,
        max=min(hands.LARGEST_HAND * len(war.living), len(war.territories)),
        default={},
        suggests=False,
    )


def packed(war: War) -> PackAway | None:
    found = (step for step in war.stack if isinstance(step, PackAway) and step.is_whole(war))
    return next(found, None)
