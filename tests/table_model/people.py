"""The people at the model table: what they read, what they remember, and how they are judged.

Like the table, they see only JSON.
"""

from collections import Counter, deque

from tests.table_model.armies import TrueArmies
from tests.table_model.games import READINGS
from tests.table_model.table import Drift, RealTable, name_of, total

ANSWERS_REMEMBERED = 4


def merged(board, patch):
    if not (isinstance(patch, dict) and isinstance(board, dict)):
        return patch
    return board | {key: merged(board.get(key), value) for key, value in patch.items()}


def words_in(patch):
    if isinstance(patch, dict):
        return {word for key, part in patch.items() for word in (key, *words_in(part))}
    return {patch}


def places_of(order):
    return [order.get("place", ""), *order.get("path", ())]


def differences(before, after):
    before, after = before.by_place(), after.by_place()
    return {key: after.get(key, 0) for key in before | after if before.get(key) != after.get(key)}


class People:
    def __init__(self, view):
        self.table = RealTable(lambda place, piece: self.game.is_unseen(place, piece))
        self.view = view
        self._done, self._done_before_next = set(), set()
        """The lines on this screen that they have carried out, and those on the one before."""
        self._named = deque(maxlen=ANSWERS_REMEMBERED)
        self._since_agreeing = []
        self._straight = []
        """At each step, the deeds of a table that came there with no slip."""
        self._armies = []
        self.see(view)

    # Reading the screen

    def see(self, view, is_news=True):
        """After a restart, or an undo that brings a screen back, they know what they have done."""
        self.view, self.game = view, READINGS[view["game"]](view)
        self._since_agreeing.append(self.game)
        if is_news:
            self._done, self._done_before_next = set(), set()

    def see_again(self, view):
        self.see(view, is_news=False)
        self._done |= self._done_before_next

    def press_next(self, through):
        self._done_before_next = {line for line in self._done if line[0] <= through}
        self._done -= self._done_before_next

    def lines_left(self, through=None):
        counts, lines = Counter(), []
        for line in self.view["checklist"]:
            key = line["scene"], counts[line["scene"]]
            counts[line["scene"]] += 1
            if key not in self._done and (through is None or line["scene"] <= through):
                lines.append((key, line))
        return lines

    def obey(self, lines):
        for key, line in lines:
            lacked = self.table.lacking()
            self.table.obey(line, self.view["step"])
            self._done.add(key)
            for each in self.table.lacking():
                if each not in lacked and not self._was_told(*each):
                    raise Drift(f"{line['text']!r} cannot be done: {each[0]} has too few")

    # Playing

    def true_answer(self, rng):
        """If the question is about armies that only they can count."""
        return self._armies[self.view["step"]].answer(self.view, self._straight_effect(), rng)

    def name_places(self, value):
        """They know which places their own answer is about."""
        prompt = self.view["prompt"]
        ids = [*value] if isinstance(value, dict) else [value] if isinstance(value, str) else []
        chosen = [option for option in prompt.get("options", ()) if option["id"] in ids]
        named = [
            *prompt["places"],
            *ids,
            *(p for option in chosen for p in option.get("places", ())),
        ]
        took_a_list = isinstance(value, dict) and len(value) > 1 and value == prompt["default"]
        if took_a_list and prompt["suggests"]:
            self._named.clear()
        else:
            self._named.append(" ".join(named))

    def make_reported_moves(self, events, is_a_correction=False):
        """A move that Shambler calls done is believed only if their last answers named it."""
        for order in events:
            if order["event"] != "Order" or not order.get("done"):
                continue
            places = places_of(order)
            is_named = any(place in named for place in places for named in self._named)
            is_in_hand = places[0] in ("", "deck") or ":" in places[0]
            if not (is_named or is_in_hand or is_a_correction):
                raise Drift(f"nobody chose {order}, and it is not shown")
            self.table.carry_out(order)

    def have_corrected(self, before, patch, events):
        """The real board was as they have just said, so here it is made so.

        That includes what goes without saying: a territory with a holder has an army.
        """
        board = merged(before.board, patch)
        for name, part in patch.get("territories", {}).items():
            if part.get("owner") and board["territories"][name].get("armies") == 0:
                board = merged(board, {"territories": {name: {"armies": 1}}})
        said = READINGS[before.view["game"]](before.view | {"board": board})
        changes = differences(before, said)
        named = words_in(patch)
        if named.isdisjoint(place for place, *_ in before.pieces()):
            named |= {place for place, _ in changes}
        changes = {key: what for key, what in changes.items() if key[0] in named}
        named -= {
            place for order in events if order["event"] == "Order" for place in places_of(order)
        }
        changes |= {key: n for key, n in differences(before, self.game).items() if key[0] in named}
        for (place, piece), what in changes.items():
            here = self.table.places.setdefault(place, {})
            here[piece] = min(what) if isinstance(what, set) else what

    def note_step(self, step, events):
        """Only for judging: the table itself never reads the log for what it must do."""
        self.table.forget_steps_from(step)
        deeds = dict(self._straight[step - 1]) if step else {}
        for event in events:
            if event["event"] == "Reopened":
                deeds = {name: d for name, d in deeds.items() if d[0] <= event.get("deeds", 0)}
            elif event["event"] == "Order" and "deed" in event:
                serial, name = event["deed"]["serial"], name_of(event["deed"])
                effect = Counter(deeds.get(name, (serial, {}))[1])
                effect.update(self.table.unseen_effect([event]))
                deeds[name] = serial, effect
        self._straight[step:] = [deeds]
        goes_on = step and all(event["event"] != "Corrected" for event in events)
        self._armies[step:] = [TrueArmies(self.view, self._armies[step - 1] if goes_on else None)]

    def _straight_effect(self):
        deeds = self._straight[self.view["step"]]
        return total({name: effect for name, (_, effect) in deeds.items()})

    # Being judged

    def _was_told(self, place, piece):
        """Whether Shambler has only just begun to count it, from the table's own word."""
        return any(game.is_asked_for(place, piece) for game in self._since_agreeing)

    def judge(self):
        """Raises Drift unless the board, the hands and the unseen pieces are as they should be."""
        table, step = self.table, self.view["step"]
        wanted = self.game.by_place()
        standing = {(place, p): n for place, here in table.places.items() for p, n in here.items()}
        wrong = []
        for place, piece in wanted | standing:
            should, has = wanted.get((place, piece), 0), standing.get((place, piece), 0)
            right = should if isinstance(should, set) else {should}
            if self.game.is_unjudged(place, piece):
                continue
            if self.game.is_unseen(place, piece):
                table.places.get(place, {}).pop(piece, None)
            elif has not in right and self._was_told(place, piece):
                table.places.setdefault(place, {})[piece] = min(right)
            elif has not in right:
                wrong.append(f"{place} has {has} {piece}, not {should}")
        straight, did = self._straight_effect(), total(table.deeds)
        wrong += self._armies[step].mistakes(self.view, did)
        wrong += [
            f"unseen {key} changed by {did.get(key, 0)}, not {straight.get(key, 0)}"
            for key in did | straight
            if did.get(key) != straight.get(key)
        ]
        wrong += [
            f"its own move at step {move.step} is {'still' if move.is_made else 'not'} made"
            for move in table.own_moves
            if move.is_made != (move.step <= step)
        ]
        if wrong:
            raise Drift("; ".join(wrong[:4]))
        self._since_agreeing = [self.game]
