"""Drawing a card, and what each card does."""

from companion.kit.events import Log
from companion.kit.prompts import DONE, Choice, Item, Option, Prompt
from companion.kit.seats import PlayerName
from companion.kit.state import Step
from companion.zombie_plague.events import BarricadeChange, BarricadeChanged, Drew, Kept
from companion.zombie_plague.rules.cards import (
    BARE_HANDS,
    CARDS,
    EFFECTS,
    ITEMS,
    WEAPONS,
    kind_of,
    rank,
)
from companion.zombie_plague.rules.figures import unbarricaded
from companion.zombie_plague.rules.squares import (
    Edge,
    Square,
    apart,
    edge_name,
    edge_named,
    square_of,
)
from companion.zombie_plague.state import Human, Plague
from companion.zombie_plague.steps.arrivals import PlaceZombie


def change_barricade(state: Plague, edge: Edge, change: BarricadeChange, by: str, log: Log) -> None:
    """`by` is whoever chose it, if anybody did. A person has said all that a line would."""
    state.set_barricade(edge, change == "built")
    state.eventful = True
    log.append(BarricadeChanged(edge, change))
    if state.is_person(by):
        state.to_do.done_by_hand(edge_name(edge))
    else:
        state.to_do.explain(edge_name(edge), f"{change.capitalize()} by {by or 'four zombies'}.")


def opening_option(state: Plague, edge: Edge) -> Option:
    name = edge_name(edge)
    return Option(name, f"{state.house.openings[edge].title()} {name}", places=(name,))


def card_option(card: str) -> Option:
    return Option(card, CARDS[card], f"{kind_of(card)}s", detail=EFFECTS[card])


def real_deck_task(bot: str, card: str) -> Item:
    """Shambler has drawn for a bot, so nobody else may draw that card."""
    fate = f"lay it by {bot}" if card in WEAPONS or card in ITEMS else "discard it"
    text = f"Take {CARDS[card]} out of the deck, {fate}, and shuffle"
    return Item(
        text, "Cards", f"Shambler drew it for {bot}.", short=f"Deck: take out {CARDS[card]}"
    )


def arm(human: Human, weapon: str) -> None:
    human.weapon, human.loads = weapon, WEAPONS[weapon].barrels


class Draw(Step[Plague, str | None], tag="Draw"):
    """L12: an empty deck is not reshuffled."""

    name: PlayerName
    square: Square
    """Where the card was found."""

    def ask(self, state: Plague) -> Prompt | None:
        left = sorted((card for card, count in state.deck.items() if count), key=CARDS.__getitem__)
        is_real = state.rules.cards == "real" and state.is_person(self.name)
        if not is_real or not left or state.human(self.name).fate != "playing":
            return None
        return Choice(
            text=f"{self.name}, draw a search card. Which is it?",
            short="Draw a card. Which?",
            actor=self.name,
            options=tuple(map(card_option, left)),
            default=left[0],
            suggests=False,
        )

    def play(self, state: Plague, value: str | None, log: Log) -> None:
        if state.human(self.name).fate != "playing":
            return
        deck = [card for card, count in state.deck.items() for _ in range(count)]
        card = value or (state.chance.pick(deck) if deck else None)
        log.append(Drew(self.name, card))
        if card:
            state.deck[card] -= 1
            if state.rules.cards == "real" and value is None:
                state.to_do.add(real_deck_task(self.name, card))
            self.resolve(state, card)

    def resolve(self, state: Plague, card: str) -> None:
        human = state.human(self.name)
        match card:
            case "surprise":
                state.push(PlaceZombie("surprise", near=self.square))
            case "dead-resident":
                state.push(PlaceZombie("dead-resident"))
            case "stench":
                state.stench = True
            case "smash":
                state.push(Smash())
            case "lucky":
                state.push(FreeBarricade(self.name))
            case "eureka":
                state.push(Draw(self.name, self.square), Draw(self.name, self.square))
            case _ if card in ITEMS:
                human.items.append(card)
            case _:
                state.push(ChooseWeapon(self.name, card))


class ChooseWeapon(Step[Plague, str | None], tag="ChooseWeapon"):
    name: PlayerName
    drawn: str

    def ask(self, state: Plague) -> Prompt | None:
        human = state.human(self.name)
        if human.weapon in (BARE_HANDS, self.drawn):
            return None
        held = human.weapon
        empty = " (empty)" if human.wields != held else ""
        return Choice(
            text=f"{self.name}, you can hold one weapon. Which do you keep?",
            short="Keep which weapon?",
            actor=self.name,
            options=(
                Option(self.drawn, CARDS[self.drawn], detail=EFFECTS[self.drawn]),
                Option(held, CARDS[held] + empty, detail=EFFECTS[held]),
            ),
            default=self.drawn if rank(self.drawn) > rank(human.wields) else held,
        )

    def play(self, state: Plague, value: str | None, log: Log) -> None:
        if value in (None, self.drawn):
            arm(state.human(self.name), self.drawn)
        if value:
            log.append(Kept(self.name, value))


class Smash(Step[Plague, str | None], tag="Smash"):
    def ask(self, state: Plague) -> Prompt | None:
        if not state.barricades:
            return None
        options = tuple(opening_option(state, edge) for edge in state.barricades)
        if state.is_person(state.zombie_seat):
            options += (Option(DONE, "Spare them all"),)
        return Choice(
            text="Smash! Which barricade do the zombies destroy?",
            short="Smash which?",
            actor=state.zombie_seat,
            options=options,
            default=options[0].id,
        )

    def play(self, state: Plague, value: str | None, log: Log) -> None:
        if value and value != DONE:
            change_barricade(state, edge_named(value), "smashed", state.zombie_seat, log)


class FreeBarricade(Step[Plague, str], tag="FreeBarricade"):
    """Those that the humans need come first, and of them the farthest, which saves most walking."""

    name: PlayerName

    def ask(self, state: Plague) -> Prompt:
        here, needed = state.human(self.name).square, unbarricaded(state)
        edges = [edge for edge in state.house.openings if edge not in state.barricades]
        edges.sort(key=lambda edge: (edge not in needed, -apart(square_of(edge), here)))
        options = *(opening_option(state, edge) for edge in edges), Option(DONE, "Build none")
        return Choice(
            text=f"Lucky Coincidence! {self.name}, where does your free barricade go?",
            short="Free barricade where?",
            actor=self.name,
            options=options,
            default=options[0].id,
        )

    def play(self, state: Plague, value: str, log: Log) -> None:
        if value != DONE:
            change_barricade(state, edge_named(value), "built", self.name, log)
