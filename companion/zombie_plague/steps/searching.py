"""Drawing a card, and what each card does."""

from companion.kit.events import Log
from companion.kit.orders import Order
from companion.kit.prompts import DONE, Choice, Option, Prompt
from companion.kit.seats import PlayerName
from companion.kit.state import Step
from companion.zombie_plague.events import Drew, Kept
from companion.zombie_plague.orders import DECK
from companion.zombie_plague.rules.cards import BARE_HANDS, ITEMS, rank
from companion.zombie_plague.rules.figures import intruders, unbarricaded, unsearched
from companion.zombie_plague.rules.squares import (
    Edge,
    Square,
    apart,
    edge_name,
    edge_named,
    square_of,
)
from companion.zombie_plague.state import Plague
from companion.zombie_plague.steps import moving
from companion.zombie_plague.steps.arrivals import PlaceZombie
from companion.zombie_plague.texts import questions
from companion.zombie_plague.texts.cards import card_group, card_name, effect, weapon_of
from companion.zombie_plague.texts.places import label


def opening_option(state: Plague, edge: Edge) -> Option:
    return Option(edge_name(edge), label(state.house.opening_spot(edge)), places=(edge_name(edge),))


class Draw(Step[Plague, str | None], tag="Draw"):
    """L12: an empty deck is not reshuffled."""

    name: PlayerName
    square: Square
    """Where the card was found."""

    def ask(self, state: Plague) -> Prompt | None:
        left = [card for card, count in state.deck.items() if count]
        is_real = state.rules.cards == "real" and state.is_person(self.name)
        if not is_real or not left or state.human(self.name).fate != "playing":
            return None
        words = questions.which_card(self.name)
        return Choice(
            text=words.full,
            short=words.short,
            actor=self.name,
            options=tuple(Option(card, card_name(card), card_group(card)) for card in left),
            default=left[0],
            suggests=False,
        )

    def play(self, state: Plague, value: str | None, log: Log) -> None:
        if state.human(self.name).fate != "playing":
            return
        deck = [card for card, count in state.deck.items() for _ in range(count)]
        card = value or (state.chance.pick(deck) if deck else None)
        is_bot = moving.scene_if_bot(state, self.name, log)
        log.append(Drew(self.name, card))
        if not card:
            return
        state.deck[card] -= 1
        if state.rules.cards == "real":
            deed = state.new_deed("draw", state.seat(self.name).id, about=(card,))
            is_drawn = not is_bot and len(set(deck)) > 1
            log.append(Order("remove", f"card:{card}", DECK, deed=deed, done=is_drawn))
        self.resolve(state, card, log)
        moving.bring_on_the_near(state, log)

    def resolve(self, state: Plague, card: str, log: Log) -> None:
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
                state.human(self.name).items.append(card)
                moving.pass_card(state, state.human(self.name), card, log, is_gained=True)
            case _:
                state.push(ChooseWeapon(self.name, card))


class ChooseWeapon(Step[Plague, str | None], tag="ChooseWeapon"):
    name: PlayerName
    drawn: str

    def ask(self, state: Plague) -> Prompt | None:
        human = state.human(self.name)
        if human.weapon in (BARE_HANDS, self.drawn):
            return None
        words = questions.which_weapon(self.name)
        return Choice(
            text=words.full,
            short=words.short,
            actor=self.name,
            options=(
                Option(self.drawn, card_name(self.drawn)),
                Option(human.weapon, weapon_of(human), detail=effect(human.wields)),
            ),
            default=self.drawn if rank(self.drawn) > rank(human.wields) else human.weapon,
        )

    def play(self, state: Plague, value: str | None, log: Log) -> None:
        human = state.human(self.name)
        if value:
            log.append(Kept(self.name, value))
        if value in (None, self.drawn):
            if human.weapon != self.drawn:
                moving.pass_card(state, human, human.weapon, log, is_gained=False)
                moving.pass_card(state, human, self.drawn, log, is_gained=True)
            human.arm(self.drawn)
            moving.bring_on_the_near(state, log)


class Smash(Step[Plague, str | None], tag="Smash"):
    def ask(self, state: Plague) -> Prompt | None:
        if not state.barricades:
            return None
        options = tuple(opening_option(state, edge) for edge in state.barricades)
        if state.is_person(state.zombie_seat):
            options += (Option(DONE, questions.spare_them()),)
        words = questions.smash_which()
        return Choice(
            text=words.full,
            short=words.short,
            actor=state.zombie_seat,
            options=options,
            default=options[0].id,
        )

    def play(self, state: Plague, value: str | None, log: Log) -> None:
        if value and value != DONE:
            is_bot = moving.scene_if_bot(state, state.zombie_seat, log)
            moving.change_barricade(state, edge_named(value), "smashed", log, done=not is_bot)


class FreeBarricade(Step[Plague, str], tag="FreeBarricade"):
    """Those that the humans need come first, and of them the farthest, which saves most walking.

    The last way in is not suggested while there is work left.
    """

    name: PlayerName

    def ask(self, state: Plague) -> Prompt:
        here, needed = state.human(self.name).square, unbarricaded(state)
        edges = [edge for edge in state.house.openings if edge not in state.barricades]
        edges.sort(key=lambda edge: (edge not in needed, -apart(square_of(edge), here)))
        options = [opening_option(state, edge) for edge in edges]
        options.append(Option(DONE, questions.build_none()))
        words = questions.free_barricade(self.name)
        shuts_out = len(needed) == 1 and bool(unsearched(state) or intruders(state))
        return Choice(
            text=words.full,
            short=words.short,
            actor=self.name,
            options=tuple(options),
            default=DONE if shuts_out or not needed else options[0].id,
        )

    def play(self, state: Plague, value: str, log: Log) -> None:
        if value != DONE:
            is_bot = moving.scene_if_bot(state, self.name, log)
            moving.change_barricade(state, edge_named(value), "built", log, done=not is_bot)
            moving.bring_on_the_near(state, log)
