"""A real table: pieces, cards and the people who move them. It imports nothing of Shambler's.

It is shown lines as JSON, and does what they say. It never looks at the game to put itself right.
"""

import json
from collections import Counter
from dataclasses import dataclass


class Drift(AssertionError):
    """The table did as it was told, and is wrong."""


def kind_of(piece):
    return piece.partition(":")[0]


def name_of(deed):
    return json.dumps(deed, sort_keys=True)


def end_of(order):
    return order.get("path", [order.get("place", "")])[-1]


@dataclass
class OwnMove:
    """Made by hand, and never told."""

    step: float
    is_made: bool = True


class RealTable:
    """`is_unseen(place, piece)` says which pieces Shambler has no count of just now."""

    def __init__(self, is_unseen):
        self.is_unseen = is_unseen
        self.places = {}
        """What stands in each place or lies in each hand: a number, or a figure's facing."""
        self.deeds = {}
        """What the table remembers doing to the unseen pieces, for each battle, trade or draw."""
        self.own_moves = []
        self._unseen_in_deed = {}

    # Doing as it is told

    def obey(self, line, step):
        if "own_moves" in line:
            self._redo_own_moves(line["own_moves"], step)
        elif "deed" in line:
            self.deeds[name_of(line["deed"])] = self.unseen_effect(line.get("orders", ()))
        else:
            for order in line.get("orders", ()):
                self.carry_out(order)
        for check in line.get("checks", ()):
            left_alone = check.get("uncounted", ())
            here = self.places.get(check["place"], {})
            kept = {piece: n for piece, n in here.items() if kind_of(piece) in left_alone}
            self.places[check["place"]] = kept | check["standing"]

    def carry_out(self, order):
        if deed := order.get("deed"):
            self.deeds.setdefault(name_of(deed), Counter()).update(self.unseen_effect([order]))
        verb, piece, place = order["verb"], order.get("piece", ""), order.get("place", "")
        number, facing = order.get("number", 1), order.get("value")
        if verb == "add":
            self._put(order, place, piece, facing or number)
        elif verb == "remove":
            self._take(order, place, piece, number)
        elif verb == "move":
            taken = self._take(order, place, piece, number)
            self._put(order, end_of(order), piece, facing or taken)
        elif verb in ("swap", "set"):
            taken = self._take(order, place, piece, None)
            number = taken if number is None else number
            self._put(order, place, order.get("into", piece), facing or number)
        else:
            assert verb == "task", verb

    def _put(self, order, place, piece, what):
        if not self._is_unseen_in(order, place, piece):
            here = self.places.setdefault(place, {})
            had = here.get(piece, 0)
            here[piece] = what if isinstance(what, str) or isinstance(had, str) else had + what

    def _take(self, order, place, piece, number):
        if self._is_unseen_in(order, place, piece):
            return number or 0
        here = self.places.setdefault(place, {})
        had = here.pop(piece, 0)
        if isinstance(had, str) or number is None:
            return had
        here[piece] = had - number
        return number

    def lacking(self):
        """Pieces that it was told to take from where there were none."""
        return [
            (place, piece)
            for place, here in self.places.items()
            for piece, n in here.items()
            if isinstance(n, int) and n < 0
        ]

    # Pieces that Shambler does not count

    def _is_unseen_in(self, order, place, piece):
        """A deed keeps its meaning when the game's level changes."""
        if "deed" not in order:
            return False
        key = name_of(order["deed"]), place, piece
        return self._unseen_in_deed.setdefault(key, self.is_unseen(place, piece))

    def unseen_effect(self, orders):
        """How many of each unseen piece these put on or take off each place."""
        effect = Counter()
        for order in orders:
            verb, piece, place = order["verb"], order.get("piece", ""), order.get("place", "")
            number = order.get("number", 1)
            ends = {
                "add": [(place, piece, 1)],
                "remove": [(place, piece, -1)],
                "move": [(place, piece, -1), (end_of(order), piece, 1)],
                "swap": [(place, piece, -1), (place, order.get("into"), 1)],
                "set": [(place, piece, 1)],
            }
            for where, what, sign in ends.get(verb, ()):
                if self._is_unseen_in(order, where, what):
                    effect[where, what, "all" * (number is None)] += sign * (number or 1)
        return effect

    def move_by_hand(self, step):
        self.own_moves.append(OwnMove(step))

    def forget_steps_from(self, step):
        """Those steps have been played another way, so their moves belong to no game."""
        self.own_moves = [move for move in self.own_moves if move.is_made or move.step < step]
        for move in self.own_moves:
            if move.step >= step:
                move.step = float("inf")

    def _redo_own_moves(self, way, step):
        for move in self.own_moves:
            if way != "again" and move.step > step:
                move.is_made = False
            elif way != "back" and move.step <= step:
                move.is_made = True

    def pack_away(self):
        """All but what it was told to photograph."""
        self.places = {}


def total(deeds):
    """Of all these deeds' effects."""
    summed = Counter()
    for effect in deeds.values():
        summed.update(effect)
    return {key: number for key, number in summed.items() if number}
