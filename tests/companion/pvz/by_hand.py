"""What a table does unprompted in every mode. See tests/companion/test_real_board.py."""

from companion.kit.events import Clash, Thrown
from companion.kit.prompts import Allocate


def add(model, place, kind, units):
    standing = model.setdefault(place, {})
    standing[kind] = standing.get(kind, 0) + units
    if not standing[kind]:
        del standing[kind]


def own_kind(before):
    """The pieces of whoever answered."""
    return "plants" if before.prompt.actor == before.seats[0].name else "zombies"


def verdict_of(value, events):
    """That of real dice, unless a card came between them and it."""
    if isinstance(value, list):
        assert isinstance(events[0], Thrown)
        return events[1] if len(events) > 1 else None
    return None


def in_every_mode(model, before, value, events):
    prompt = before.prompt
    if value == "play-card" and not before.put_back:
        # A card is played before the checklist is done, as it may take the last throw back.
        for change in (change for item in prompt.checklist for change in item.changes):
            model[change.place] = dict(change.before)
    elif isinstance(prompt, Allocate) and prompt.suggests and value != prompt.default:
        for option in prompt.options:
            if option.places and option.id in value:
                add(model, option.id, own_kind(before), value[option.id])
    elif isinstance(clash := verdict_of(value, events), Clash) and prompt.places:
        source, target = prompt.places
        add(model, source, clash.attacker.lower(), -clash.attacker_lost)
        add(model, target, clash.defender.lower(), -clash.defender_lost)
