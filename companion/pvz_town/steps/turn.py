"""The order of a turn, and its end: an objective or a card, then one maneuver."""

from companion.kit.events import Log
from companion.kit.prompts import DONE, Choice, Item, Notice, Number, Option
from companion.kit.state import Step
from companion.pvz.factions import ZOMBIES, enemy_of
from companion.pvz.steps.hand import MOST_IN_HAND, DrawForShambler
from companion.pvz.steps.unit_cards import ShamblerPlaysCards
from companion.pvz_town.events import CardEarned, TurnBegan, UnitsMoved
from companion.pvz_town.rules.objectives import (
    claims,
    collect,
    is_achieved,
    named_territories,
    unclaimed,
)
from companion.pvz_town.state import Town, Turn
from companion.pvz_town.steps.asking import choice, named_in, territory_options
from companion.pvz_town.steps.deploy import Deploy, counting
from companion.pvz_town.steps.invasion import ChooseInvasion, most_to_move, move
from companion.pvz_town.steps.light import ThrowFreely

CARD = Option("card", "Draw a card", detail="If you conquered a territory this turn.")
NEITHER = Option(DONE, "Neither")


class BeginTurn(Step[Town, None], tag="BeginTurn"):
    faction: str
    opens_round: bool = True

    def play(self, state: Town, value: None, log: Log) -> None:
        faction = self.faction
        state.now, state.turn = Turn(faction), state.player_of(faction)
        state.round += self.opens_round
        state.phase = "deploy"
        state.push(BeginTurn(enemy_of(faction), not self.opens_round))
        if state.has_left(faction):
            return
        state.turns += not state.shamblers_turn
        state.zombie_turns += faction == ZOMBIES
        state.note(log, faction, TurnBegan(faction, state.round))
        state.push(
            *counting(state),
            Deploy(),
            ShamblerPlaysCards(faction),
            BeginPhase("invade"),
            ChooseInvasion() if state.is_tracked else ThrowFreely(),
            BeginPhase("collect"),
            Collect(),
            BeginPhase("maneuver"),
            Maneuver(),
        )
        state.end_if_won(log)


class BeginPhase(Step[Town, None], tag="BeginPhase"):
    phase: str

    def play(self, state: Town, value: None, log: Log) -> None:
        state.phase = self.phase


class Collect(Step[Town, str | None], tag="Collect"):
    """P3: one objective, or one card if a territory was conquered, and never both."""

    def ask(self, state: Town) -> Choice | None:
        text, short = "Collect an objective or a card?", "Objective or card?"
        likely = CARD if state.now.has_conquered else NEITHER
        if state.is_tracked:
            return choice(state, text, short, [*_achieved(state), likely, *_unchecked(state)])
        if state.rules.is_domination:
            return None
        return choice(state, text, short, [CARD, NEITHER, *claims(state)], likely.id)

    def play(self, state: Town, value: str | None, log: Log) -> None:
        if value == CARD.id:
            _draw_card(state, log)
        elif value and value != DONE:
            collect(state, named_in(value), log)


def _achieved(state: Town) -> list[Option]:
    return [
        Option(f"objective:{each.name}", each.name, detail=_where(named_territories(state, each)))
        for each in unclaimed(state)
        if is_achieved(state, each, state.faction)
    ]


def _where(names: list[str]) -> str:
    return f"Achieved: you hold {', '.join(names)}." if names else "Achieved."


def _unchecked(state: Town) -> list[Option]:
    """Only a person can say that they have achieved one of these."""
    return [
        Option(f"objective:{each.name}", each.name, detail="Shambler takes your word for it.")
        for each in unclaimed(state)
        if not each.is_checked and not state.shamblers_turn
    ]


def _draw_card(state: Town, log: Log) -> None:
    faction = state.faction
    if state.shamblers_turn:
        state.push(DrawForShambler(faction))
        return
    state.note(log, faction, CardEarned(faction))
    if state.is_tracked:
        state.most_cards[faction] = min(MOST_IN_HAND, state.most_cards[faction] + 1)
        state.to_do.add(Item(f"{faction}: draw a card", "Cards", "For your conquest"))


def can_maneuver_from(state: Town, name: str) -> bool:
    has_way_out = len(state.foreign_neighbours(name)) < len(state.chart.map.neighbours[name])
    return state.owners[name] == state.faction and state.units[name] > 1 and has_way_out


class Maneuver(Step[Town, str | None], tag="Maneuver"):
    def ask(self, state: Town) -> Choice | Notice:
        if not state.is_tracked:
            card = "Draw a card if you conquered a territory. " * state.rules.is_domination
            return Notice(
                text=f"{card}You may make one maneuver. Then end your turn.",
                short="Card if you conquered; one maneuver" if card else "One maneuver, then OK",
                actor=state.turn,
            )
        sources = [name for name in state.owners if can_maneuver_from(state, name)]
        options = [Option(DONE, "End turn"), *territory_options(state, sources, "from")]
        return choice(state, "Maneuver from where?", "", options)

    def play(self, state: Town, value: str | None, log: Log) -> None:
        if value and value != DONE:
            state.push(ManeuverTo(named_in(value)))


class ManeuverTo(Step[Town, str | None], tag="ManeuverTo"):
    source: str

    def ask(self, state: Town) -> Choice | None:
        if not can_maneuver_from(state, self.source):
            return None
        options = territory_options(state, state.connected_to(self.source), "to")
        text = f"From {self.source} to where?"
        return choice(state, text, "", options, places=(self.source,))

    def play(self, state: Town, value: str | None, log: Log) -> None:
        state.push(ManeuverUnits(self.source, named_in(value)) if value else Maneuver())


class ManeuverUnits(Step[Town, int | None], tag="ManeuverUnits"):
    source: str
    target: str

    def ask(self, state: Town) -> Number | None:
        most = most_to_move(state, self.source, self.target)
        if not most or self.target not in state.connected_to(self.source):
            return None
        return Number(
            text=f"How many move from {self.source} to {self.target}?",
            short=f"How many to {self.target}?",
            actor=state.turn,
            places=(self.source, self.target),
            min=1,
            max=most,
            default=most,
        )

    def play(self, state: Town, value: int | None, log: Log) -> None:
        if value is not None:
            move(state, self.source, self.target, value)
            state.note(
                log, state.faction, UnitsMoved(state.faction, self.source, self.target, value)
            )
