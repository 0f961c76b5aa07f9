"""What lies behind "Play a card": a card by name, a bare effect, or an upgrade to buy."""

from typing import NamedTuple

from companion.kit.combat import MOST_UNITS
from companion.kit.events import Log
from companion.kit.language import translated
from companion.kit.orders import Reopened
from companion.kit.prompts import DONE, Choice, Option
from companion.kit.seats import PlayerName
from companion.pvz import orders
from companion.pvz.cards import DICE_EFFECTS, MOST_DICE, TURN_EFFECTS, UNIT_EFFECTS, Card
from companion.pvz.events import ThrowReopened, UpgradeBought
from companion.pvz.factions import PLANTS
from companion.pvz.rules.durations import played
from companion.pvz.state import CardStep, PvzState, faces_of
from companion.pvz.steps.asking import choice
from companion.pvz.steps.dice_cards import change_count
from companion.pvz.steps.hand import lay_down
from companion.pvz.steps.throw import Throw
from companion.pvz.steps.unit_cards import PickSource, PickTarget, has_a_use
from companion.pvz.texts import names, questions

BARE_EFFECTS = {
    "Change a die": ("change-die", 1, "either"),
    "Re-roll": ("re-roll", 2 * MOST_DICE, "either"),
    "One more die": ("dice", 1, "own"),
    "One less enemy die": ("dice", -1, "enemy"),
    "Add units": ("add", MOST_UNITS, "either"),
    "Remove units": ("remove", MOST_UNITS, "either"),
    "Move units": ("move", MOST_UNITS, "either"),
}
"""By the last part of an option's id: what a card that has not been entered can do."""


class Offer(NamedTuple):
    option: Option
    card: Card


def card_option(state: PvzState) -> Option:
    is_shopping = any(state.for_sale(faction) for faction in state.people())
    return names.said(questions.CARD_OR_UPGRADE if is_shopping else questions.PLAY_A_CARD)


def buy(state: PvzState, upgrade: Card, log: Log) -> None:
    state.in_play.append(upgrade)
    state.note(log, upgrade.faction, UpgradeBought(upgrade.faction, upgrade.name, upgrade.cost))
    by_person = not state.is_shambler(upgrade.faction)
    log.append(orders.counted_card(state, upgrade, is_gained=True, done=by_person))
    if by_person:
        log.append(orders.pay(state, upgrade.faction, upgrade.cost))
    if upgrade.lasting and upgrade.effect in TURN_EFFECTS:
        state.grant(upgrade)


def _reopened(state: PvzState) -> PvzState | None:
    return state.as_before_throw() if state.last_throw else None


def _fits_last_throw(card: Card, before: PvzState | None) -> bool:
    """`before` is the state with that throw's dice still lying."""
    if before is None or (card.is_upgrade and card not in before.in_play):
        return False
    throw = before.stack[-1]
    assert isinstance(throw, Throw)
    if card.effect in UNIT_EFFECTS:
        return (throw.kind, card.faction) != ("eating", PLANTS) and has_a_use(before, card)
    return card.effect in DICE_EFFECTS and bool(throw.facts(before.dice).sides_for(card))


def _fits_now(card: Card, state: PvzState) -> bool:
    if card.faction not in state.card_players():
        return False
    if card.effect in UNIT_EFFECTS:
        return has_a_use(state, card) if state.forces() else bool(card.name)
    if card.effect in TURN_EFFECTS:
        return state.turn == state.player_of(card.faction)
    return True


def offers(state: PvzState) -> dict[str, Offer]:
    """By id, which begins with what is done to the card: play, buy or end.

    With two people at the table, each label says whose it is.
    """
    found, before, has_two = {}, _reopened(state), len(state.people()) > 1

    def offer(verb: str, key: str, label: str, group: str, card: Card, detail: str = "") -> None:
        group = translated(group)
        if has_two:
            label = names.with_side(card.faction, label)
            group = names.with_side(card.faction, group) if group else translated(card.faction)
        option = Option(f"{verb}:{card.faction}:{key}", label, group, detail=detail)
        found[option.id] = Offer(option, card)

    for faction in state.people():
        held = [c for c in state.cards if c.faction == faction and not c.is_upgrade]
        mine = [c for c in state.in_play if c.faction == faction]
        held += [c for c in mine if c.is_upgrade and not c.works_unasked]
        for key, (effect, amount, whose) in BARE_EFFECTS.items():
            card = Card("", faction, effect=effect, amount=amount, when="any", whose=whose)
            if _fits_now(card, state) or _fits_last_throw(card, before):
                offer("play", f"#{key}", names.label(card), "", card)
        for card in held:
            if _fits_now(card, state) or _fits_last_throw(card, before):
                offer(
                    "play", f"={card.name}", card.name, questions.BY_NAME, card, names.power(card)
                )
        for card in state.for_sale(faction):
            about = questions.buy(card), questions.FOR_SALE, card, questions.price(card)
            offer("buy", card.name, *about)
        for card in mine:
            if not card.is_upgrade:
                key = card.name or f"#{card.effect}:{card.whose}"
                offer("end", key, questions.end(card), questions.IN_PLAY, card)
    return found


class PickCard(CardStep[str], tag="PickCard"):
    actor: PlayerName

    def ask(self, state: PvzState) -> Choice:
        options = [*(offer.option for offer in offers(state).values())]
        options.append(names.said(questions.NO_CARD))
        people = state.people()
        link = questions.new_card_link(people[0] if len(people) == 1 else "")
        return choice(questions.which_card(), self.actor, options, suggests=False, link=link)

    def play(self, state: PvzState, value: str, log: Log) -> None:
        if value == DONE:
            return
        card = offers(state)[value].card
        if value.startswith("play:"):
            state.push(PickMoment(card))
            return
        state.last_throw = None
        if value.startswith("buy:"):
            buy(state, card, log)
        else:
            state.in_play.remove(card)


class PickMoment(CardStep[str | None], tag="PickMoment"):
    """Whether a card is played on the last throw. It is asked only where that is in doubt."""

    card: Card

    def ask(self, state: PvzState) -> Choice | None:
        card, options = self.card, []
        if card.is_upgrade and card not in state.in_play:
            return None
        if state.last_throw and _fits_last_throw(card, _reopened(state)):
            options.append(questions.on_the_last_throw(faces_of(state.last_throw.dice)))
        needs_dice = card.effect in ("change-die", "re-roll")
        between_throws = any(isinstance(step, Throw) for step in state.stack[-2:])
        if _fits_now(card, state) and (between_throws or not (options and needs_dice)):
            if card.effect in DICE_EFFECTS:
                options.append(names.said(questions.NEXT_THROW))
            else:
                options.insert(0, names.said(questions.NOW))
        if not options:
            return None
        return choice(questions.when(card), state.person_for(card.faction), options, suggests=False)

    def play(self, state: PvzState, value: str | None, log: Log) -> None:
        card = self.card
        if value is None:
            return
        if value == "last":
            reopened = Reopened(state.reopen_throw())
            log += [ThrowReopened(names.throw(faces_of(state.dice))), reopened]
        state.last_throw = None
        lay_down(state, card, log)
        throw = state.stack[-1]
        if card.effect in DICE_EFFECTS:
            state.in_play.append(played(card))
            if card.effect == "dice" and value == "last" and isinstance(throw, Throw):
                change_count(state, throw.facts(state.dice).sides_for(card)[0], card, log)
        elif card.effect in TURN_EFFECTS:
            state.grant(card)
        elif card.effect in UNIT_EFFECTS:
            state.push(PickTarget(card, "") if card.effect == "add" else PickSource(card))
