"""What each game's published board means for the real one, by its rulebook and its options.

Each class reads a view as JSON. None of it comes from the product's own `pieces`.
"""

import tomllib
from collections import Counter
from pathlib import Path

from tests.table_model.table import kind_of

WORLD = Path(__file__).parents[2] / "companion/zombie_risk/world.toml"


class Reading:
    def __init__(self, view):
        self.view, self.board, self.options = view, view["board"], view["options"]
        self.seats = {seat["name"]: seat for seat in view["seats"]}

    def pieces(self):
        """Each place, piece and what it should be. A set is a choice of right answers."""
        raise NotImplementedError

    def by_place(self):
        return {(place, piece): what for place, piece, what in self.pieces() if what}

    def is_unseen(self, place, piece):
        return False

    def is_asked_for(self, place, piece):
        """Shambler has no count of it, or is asking the table what is there."""
        return self.is_unseen(place, piece)

    def is_unjudged(self, place, piece):
        """The board does not say, though Shambler may know."""
        return False

    @property
    def people_move_untold(self):
        return False

    def hand(self, name):
        return f"hand:{self.seats[name]['id']}"

    def is_a_bot(self, name):
        return self.seats[name]["plays"] == "bot"


def _borders():
    continents = tomllib.loads(WORLD.read_text()).values()
    return {name: near for each in continents for name, near in each["territories"].items()}


class Risk(Reading):
    borders = _borders()

    def pieces(self):
        for name, here in self.board["territories"].items():
            yield name, "zombie", self._figures(name, here["zombies"])
            if here["owner"]:
                yield name, f"army:{self.seats[here['owner']]['id']}", self._armies(name)
        for name, player in self.board["players"].items():
            if not self.is_a_bot(name):
                yield self.hand(name), "card", player["cards"]
        for lab in self.board.get("last_stand", {}).get("cards", ()):
            yield "labs", f"card:{lab}", 1

    def _moving_in(self):
        """The two ends of a conquest, while its owner has yet to say how many move."""
        prompt = self.view["prompt"]
        is_asked = prompt and prompt["kind"] == "number" and self.view["phase"] == "attack"
        return prompt["places"] if is_asked and len(prompt["places"]) == 2 else ()

    def _armies(self, name):
        """The fewest that must move may still wait at home."""
        territories, ends = self.board["territories"], self._moving_in()
        armies = territories[name]["armies"]
        if armies and name in ends:
            return {armies, armies + territories[ends[1]]["armies"] if name == ends[0] else 0}
        return armies

    def _figures(self, name, zombies):
        """Away from the front, one figure may stand for them all."""
        near = {name, *self.borders[name]} - {*self._moving_in()[1:]}
        territories = (self.board["territories"][each] for each in near)
        is_at_the_front = any(here["owner"] or here["armies"] != 0 for here in territories)
        if self.options["pieces"] == "all" or (
            self.options["pieces"] == "front" and is_at_the_front
        ):
            return zombies
        return {zombies, min(zombies, 1)}

    def is_unseen(self, place, piece):
        is_counted = self.options["tracking"] == "full" or place in ("labs", "cure")
        return not is_counted and kind_of(piece) in ("army", "card")

    def is_unjudged(self, place, piece):
        return place == "cure"

    @property
    def people_move_untold(self):
        is_a_turn = self.view["phase"] in ("reinforce", "attack", "fortify")
        return self.options["tracking"] == "horde" and is_a_turn


class Plague(Reading):
    def pieces(self):
        for edge, is_up in self.board["barricades"].items():
            yield edge, "barricade", int(is_up)
        for number, zombie in self.board["zombies"].items():
            if zombie["square"] and int(number) not in self.board["screens_only"]:
                yield zombie["square"], f"zombie:{number}", zombie["facing"]
        for name, human in self.board["humans"].items():
            if human["square"] and human["fate"] == "playing":
                yield human["square"], f"human:{self.seats[name]['id']}", human["facing"]
            if self.options["cards"] == "real":
                has_no_card = (
                    ("hands", "bat") if self.options["goal"] == "nightfall" else ("hands",)
                )
                cards = Counter({human["weapon"]: human["weapon"] not in has_no_card})
                for card, number in (cards + Counter(human["items"])).items():
                    yield self.hand(name), f"card:{card}", number

    def is_unseen(self, place, piece):
        return place == "deck"


class Pvz(Reading):
    """The cards, which every mode has."""

    def players(self):
        return self.board["players"]

    def pieces(self):
        for faction, key in ("Zombies", "shambler"), ("Plants", "shambler_plants"):
            for card, number in self.board["cards"].get(key, {}).items():
                piece = f"coins:{card[1]}" if card.startswith("(") else f"card:{card}"
                yield self.hand(self.players()[faction]), piece, number

    def is_unseen(self, place, piece):
        bots = [self.hand(name) for name in self.seats if self.is_a_bot(name)]
        return piece in ("card", "coins") or (kind_of(place) == "hand" and place not in bots)

    def is_asked_for(self, place, piece):
        options = (self.view["prompt"] or {}).get("options", ())
        asks_for_a_card = any(option["id"].startswith("card-") for option in options)
        return self.is_unseen(place, piece) or (asks_for_a_card and kind_of(place) == "hand")


class Skirmish(Pvz):
    def pieces(self):
        yield from super().pieces()
        for name, here in self.board["squares"].items():
            yield name, "plants", here["plants"]
            yield name, "zombies", here["zombies"]
        for faction, upgrades in self.board["upgrades"].items():
            for name, upgrade in upgrades.items():
                seat = self.seats[self.players()[faction]]["id"]
                yield f"upgrades:{seat}", f"upgrade:{name}", int(upgrade["state"] == "owned")


class Town(Pvz):
    def players(self):
        return {name: faction["player"] for name, faction in self.board["factions"].items()}

    def pieces(self):
        yield from super().pieces()
        for name, here in self.board["territories"].items():
            yield name, (here["owner"] or "").lower(), here["units"]
            yield name, "wagons", int(here["wagon"])
        for name, objective in self.board["objectives"].items():
            yield f"objective:{name}", "objective", objective["collected_by"] or "board"

    def is_unseen(self, place, piece):
        is_a_card = kind_of(piece) in ("card", "coins")
        return super().is_unseen(place, piece) if is_a_card else self.options["tracking"] == "light"

    def is_asked_for(self, place, piece):
        is_entered = self.view["phase"] == "setup" and not self.view["prompt"]["suggests"]
        return is_entered or super().is_asked_for(place, piece)

    @property
    def people_move_untold(self):
        return self.options["tracking"] == "light" and self.view["phase"] != "setup"


READINGS = {
    "zombie-risk": Risk,
    "zombie-plague": Plague,
    "pvz-skirmish": Skirmish,
    "pvz-basic": Town,
    "pvz-advanced": Town,
}
