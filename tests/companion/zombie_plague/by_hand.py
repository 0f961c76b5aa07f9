"""What a person does to the real board with no line: their own barricade, and their own kill."""

import re

from companion.zombie_plague.events import Struck


def by_hand(model, before, value, events):
    if edge := re.fullmatch(r"(?:barricade |clear )?(\w+/\w+)", str(value)):
        model[edge[1]] = {} if model.get(edge[1]) else {"barricade": 1}
    for event in events:
        if isinstance(event, Struck) and (event.attacker, event.outcome) == (
            before.prompt.actor,
            "kill",
        ):
            model[event.target] = {}
