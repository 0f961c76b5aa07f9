"""What a table does in town unprompted. See tests/companion/test_real_board.py."""

from tests.companion.pvz.by_hand import add, in_every_mode, own_kind


def by_hand(model, before, value, events):
    in_every_mode(model, before, value, events)
    if isinstance(value, str) and value.startswith("in:"):
        add(model, value.removeprefix("in:"), own_kind(before), 1)
