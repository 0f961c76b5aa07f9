"""After the invasions: an objective, or a card for a conquest."""

from msgspec.structs import replace

from companion.kit.events import Log
from companion.kit.language import translated
from companion.kit.orders import NewScene
from companion.kit.prompts import DONE, Choice, Option
from companion.kit.state import Step
from companion.pvz.cards import MOST_IN_HAND
from companion.pvz.orders import DRAW_IF_CONQUERED, draw
from companion.pvz.steps.asking import choice
from companion.pvz.steps.hand import DrawForShambler
from companion.pvz.texts.names import said
from companion.pvz_town import orders
from companion.pvz_town.events import CardEarned, ObjectiveCollected
from companion.pvz_town.rules.objectives import is_achieved, named_territories, unclaimed
from companion.pvz_town.state import Town
from companion.pvz_town.steps.territories import named_in
from companion.pvz_town.texts import questions
from companion.pvz_town.texts.questions import CARD, NEITHER


def _option(name: str, detail: str = "") -> Option:
    return Option(f"objective:{name}", translated(name), detail=detail)


def _claims(state: Town) -> list[Option]:
    """Light tracking: each that could be left, by name, and then one that Shambler cannot name."""
    names = dict.fromkeys(state.possible_objectives, "") | state.objectives
    return [*(_option(name) for name, by in names.items() if not by), said(questions.OBJECTIVE)]


def _collect(state: Town, name: str, log: Log) -> None:
    """In light tracking it may have no name."""
    faction = state.faction
    if name:
        state.objectives[name] = faction
    if state.is_tracked:
        order = orders.objective_to(name, faction, done=not state.shamblers_turn)
    else:
        order = orders.collected_unseen(state, name)
        state.told[faction].objectives += 1
    log += [NewScene()] * state.shamblers_turn
    state.note(log, faction, ObjectiveCollected(faction, name, state.tally(faction).objectives))
    log.append(order)
    state.end_if_won(log)


def card_if_conquered(state: Town, log: Log) -> None:
    """Light tracking only knows that a defender lost a unit."""
    if state.now.has_conquered:
        log.append(draw(state, state.faction, kind=DRAW_IF_CONQUERED))


class Collect(Step[Town, str | None], tag="Collect"):
    """P3: one objective, or one card if a territory was conquered, and never both."""

    def ask(self, state: Town) -> Choice | None:
        words, likely = questions.objective_or_card(), CARD if state.now.has_conquered else NEITHER
        if state.is_tracked:
            options = [*_achieved(state), said(likely), *_unchecked(state)]
            return choice(words, state.turn, options, topics=("objectives",))
        if state.rules.is_domination:
            return None
        claims = (replace(o, group=translated(questions.AN_OBJECTIVE)) for o in _claims(state))
        options, is_known = [said(CARD), said(NEITHER), *claims], likely == NEITHER
        return choice(words, state.turn, options, likely.id, suggests=is_known)

    def play(self, state: Town, value: str | None, log: Log) -> None:
        faction = state.faction
        if value is None:
            card_if_conquered(state, log)
        elif value == CARD.id and state.shamblers_turn:
            state.push(DrawForShambler(faction))
        elif value == CARD.id:
            state.note(log, faction, CardEarned(faction))
            log.append(draw(state, faction))
            if state.is_tracked:
                state.most_cards[faction] = min(MOST_IN_HAND, state.most_cards[faction] + 1)
        elif value != DONE:
            _collect(state, named_in(value), log)


def _achieved(state: Town) -> list[Option]:
    return [
        _option(each.name, questions.achieved(named_territories(state, each)))
        for each in unclaimed(state)
        if is_achieved(state, each, state.faction)
    ]


def _unchecked(state: Town) -> list[Option]:
    """Only a person can say that they have achieved one of these."""
    return [
        _option(each.name, questions.on_your_word())
        for each in unclaimed(state)
        if not each.is_checked and not state.shamblers_turn
    ]


class Claim(Step[Town, str], tag="Claim"):
    """Light tracking's short way to end a turn with an objective."""

    def ask(self, state: Town) -> Choice:
        options = [*_claims(state), said(questions.NONE_YET)]
        return choice(questions.which_objective(), state.turn, options, DONE, suggests=False)

    def play(self, state: Town, value: str, log: Log) -> None:
        if value != DONE:
            state.drop_turn()
            _collect(state, named_in(value), log)
