"""Invasions in light tracking: the table just throws, and says when its turn is over."""

from msgspec.structs import replace

from companion.kit.events import Log
from companion.kit.prompts import DONE, LEAVE_TO_SHAMBLER, Choice, Dice, Item, Option, Roll
from companion.kit.state import Step
from companion.kit.words import listed
from companion.pvz.cards import Card
from companion.pvz.factions import GNOMES, enemy_of
from companion.pvz.state import CardStep, PvzState
from companion.pvz.steps.dice_cards import Faces, faces_of
from companion.pvz.steps.throw import Throw
from companion.pvz_town.rules.objectives import claims, collect
from companion.pvz_town.state import Town
from companion.pvz_town.steps.asking import choice, named_in
from companion.pvz_town.steps.invasion import END_INVADING, Front

END_TURN = Option("end-turn", "End turn", detail="After your one maneuver.")
CLAIM = Option("claim", "Take objective", detail="It ends your turn.")
NEW_INVASION = Option("new-invasion", "A new invasion")


def _in_doubt(state: PvzState) -> list[Card]:
    return [card for card in state.in_play if card.in_doubt]


def _begin_another_invasion(state: PvzState) -> None:
    """Cards that were played for the last one lapse. One that waits for its first throw stays."""
    state.in_play = [card for card in state.in_play if not card.in_doubt]


class ThrowFreely(Throw[Town], tag="ThrowFreely"):
    """The whole phase. Saying that there is fog or gnomes is optional.

    Shambler cannot see where one invasion ends and the next begins. So after its first throw a
    card that lasts an invasion is in doubt, and is asked about whenever it would change the losses.
    """

    fog: bool = False
    gnomes: bool = False

    def front(self, state: Town) -> Front:
        return Front(GNOMES if self.gnomes else enemy_of(state.faction), self.fog)

    def roll(self, state: Town) -> Roll:
        front, enemy = self.front(state), enemy_of(state.faction)
        attack, defence = front.dice(state)
        options = [END_INVADING, END_TURN]
        if not state.rules.is_domination:
            options.append(CLAIM)
        if _in_doubt(state):
            options.append(replace(NEW_INVASION, rare=True))
        options += [
            Option("gnomes", f"Against {enemy}" if self.gnomes else "Against gnomes"),
            Option("fog", "No fog now" if self.fog else "Into fog", rare=not self.fog),
            LEAVE_TO_SHAMBLER,
            Option(
                "eliminated",
                f"No {enemy} left",
                detail="This wins the game.",
                rare=True,
                drastic=True,
            ),
        ]
        against = " Against gnomes." if self.gnomes else ""
        return Roll(
            text=f"{state.faction}: to invade, just throw.{against}{front.notes(state)}",
            short=f"{state.faction} v {front.defender}" + ", in fog" * self.fog,
            actor=state.turn,
            dice=(attack, Dice(defence.side, 1, defence.max, defence.colour)),
            options=tuple(options),
            default=DONE,
        )

    def question_first(self, state: Town) -> "SameInvasion | None":
        occasion, lying = self.occasion(state.dice), faces_of(state.dice)
        bonuses = occasion.working(state.in_play, "bonus")
        certain = [card for card in bonuses if not card.in_doubt]
        gains = {occasion.gain(state.faction, lying, cards) for cards in (bonuses, certain)}
        return SameInvasion() if len(gains) > 1 else None

    def land(self, state: Town, faces: Faces, log: Log) -> None:
        front = self.front(state)
        if front.referee(state, faces, log).defender_lost:
            state.now.has_conquered = True
        used = self.occasion(front.dice(state)).working(state.in_play)
        state.in_play = [
            replace(card, in_doubt=True) if card in used and not card.is_upgrade else card
            for card in state.in_play
        ]
        state.push(self)

    def instead(self, state: Town, option: str | None, log: Log) -> None:
        if option == "eliminated":
            state.win_by_elimination(state.faction, log)
        elif option == DONE:
            state.end_invasion()
        elif option == CLAIM.id:
            state.push(Claim(), self)
        elif option == END_TURN.id:
            state.drop_turn()
            if state.now.has_conquered:
                task = f"{state.faction}: draw a card if you conquered"
                state.to_do.add(Item(task, "Cards", short=f"{state.faction}: card if won"))
        else:
            _begin_another_invasion(state)
            fog, gnomes = self.fog != (option == "fog"), self.gnomes != (option == "gnomes")
            state.push(ThrowFreely(fog, gnomes))


class SameInvasion(CardStep[str], tag="SameInvasion"):
    def ask(self, state: PvzState) -> Choice:
        cards = listed([card.title for card in _in_doubt(state)])
        return Choice(
            text=f"Is this still the invasion that {cards} was played for?",
            short=f"Does {cards} still count?",
            actor=state.a_person(state.turn),
            options=(Option("same", "The same invasion"), NEW_INVASION),
            default=NEW_INVASION.id,
            suggests=False,
        )

    def play(self, state: PvzState, value: str, log: Log) -> None:
        if value == NEW_INVASION.id:
            _begin_another_invasion(state)
        state.in_play = [replace(card, in_doubt=False) for card in state.in_play]


class Claim(Step[Town, str], tag="Claim"):
    """The short way to end a turn with an objective."""

    def ask(self, state: Town) -> Choice:
        options = [*(replace(each, group="") for each in claims(state)), Option(DONE, "None yet")]
        text = "Which objective? Make your maneuver too."
        return replace(choice(state, text, "Which objective?", options, DONE), suggests=False)

    def play(self, state: Town, value: str, log: Log) -> None:
        if value != DONE:
            state.drop_turn()
            collect(state, named_in(value), log)
