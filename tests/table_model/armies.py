"""The true armies at Zombie Risk's `horde` level, through a turn of the horde.

In their own turns people move armies as they like, so any count may stand when the horde's begins.
Each is settled when it first matters. From then on only orders change it, questions about it get
true answers, and whatever Shambler believes of it must be so.
"""

from collections import Counter

MOST_AT_FIRST = 7


def ordered_by_place(effect):
    changes = Counter()
    for (place, piece, _), number in effect.items():
        changes[place] += number * piece.startswith("army")
    return changes


class TrueArmies:
    def __init__(self, view, before=None):
        """`before` is the step before's, unless a correction has just set the board."""
        is_uncounted = view["game"] == "zombie-risk" and view["options"]["tracking"] == "horde"
        self._round = view["round"] if is_uncounted and view["phase"] == "horde" else None
        goes_on = before is not None and before._round == self._round
        self._unordered = dict(before._unordered) if goes_on else {}
        """What each territory would hold, but for all the orders that have been given."""

    def _count(self, name, ordered, at_first):
        return self._unordered.setdefault(name, at_first - ordered[name]) + ordered[name]

    def answer(self, view, effect, rng):
        """To "which has the most armies, and how many?". None to any other question."""
        prompt, ordered = view["prompt"], ordered_by_place(effect)
        if self._round is None or not prompt.get("level"):
            return None
        counts = {}
        for option in prompt["options"]:
            least = min(prompt["min"], option["max"])
            drawn = rng.randint(least, min(option["max"], least + MOST_AT_FIRST))
            known = view["board"]["territories"][option["id"]]["armies"]
            counts[option["id"]] = self._count(option["id"], ordered, known or drawn)
        return {name: n for name, n in counts.items() if n == max(counts.values())}

    def mistakes(self, view, effect):
        ordered = ordered_by_place(effect)
        for name, here in view["board"]["territories"].items() if self._round is not None else ():
            known = here["armies"]
            if known is not None and (true := self._count(name, ordered, known)) != known:
                yield f"{name} truly has {true} armies, not {known}"
