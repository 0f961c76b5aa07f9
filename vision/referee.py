"""Gathers one whole throw from dice that may land together, in turn, or one by one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from vision.dice import Die
from vision.likeness import alike
from vision.reasons import Reason, Why
from vision.sides import Colours, Side, by_colour, colour_of, in_two, look_alike
from vision.watching.trail import Change
from vision.watching.unread import UNREAD

Throw = tuple[tuple[Die, ...], ...]
"""The dice of each side in the order that the sides were given, highest face first."""


@dataclass(eq=False)
class _Kept:
    die: Die
    """As it first settled. A knock does not change it."""
    now: Die | None
    """Where it lies, or None once it has been picked up."""


def _dice(handful: Sequence[_Kept]) -> list[Die]:
    return [kept.die for kept in handful]


def _kept(dice: Sequence[Die]) -> list[_Kept]:
    return [_Kept(die, die) for die in dice]


def _doubts(handful: Sequence[_Kept]) -> list[_Kept]:
    """Those that were picked up come first: they are the ones being thrown again."""
    return sorted((kept for kept in handful if not kept.die.sure), key=lambda k: k.now is not None)


class Referee:
    def __init__(self, sides: Sequence[Side], colours: Colours) -> None:
        self.sides = tuple(sides)
        self.refusal: Reason | None = None
        """Of the last dice."""
        self._colours = colours
        self._handfuls: list[list[_Kept]] = []
        self._seats: tuple[Side, ...] = ()
        self._unread: list[_Kept] = []
        self._insisted = self._may_be_more = self._is_one_gone = False
        self._goes_by_order = False
        """The table has been told which side must throw first."""

    def follow(self, change: Change) -> None:
        for kept in [*self._unread, *(kept for handful in self._handfuls for kept in handful)]:
            kept.now = change.stayed.get(kept.now) if kept.now else None
            was_handled = kept.die.face != UNREAD and kept.now in change.placed
            if kept.now and was_handled and not alike(kept.die, kept.now):
                kept.now = None  # Another die has taken the place of a doubtful one.
            if kept.now and kept.now.face != UNREAD and not (kept.die.sure or kept.die.is_symbol):
                kept.die = kept.now
        shown = [kept.die for kept in self._unread if kept.die.face != UNREAD]
        if self._is_one_missing():
            shown += [d for d in change.placed if d.face != UNREAD and d not in self.lying]
        self._unread = [kept for kept in self._unread if kept.die.face == UNREAD]
        if shown:
            self._take(shown, are_late=True)

        thrown = change.thrown
        self._may_be_more = change.may_be_more and (bool(thrown) or self._may_be_more)
        self._is_one_gone = change.is_one_gone or (self._is_one_gone and not thrown)
        owed = [kept for kept in self._unread if kept.now is None]
        if thrown and owed:
            self._unread = [kept for kept in self._unread if kept not in owed[: len(thrown)]]
        self._unread += _kept([die for die in thrown if die.face == UNREAD])
        if dice := [die for die in thrown if die.face != UNREAD]:
            self._take(dice, are_late=len(thrown) <= len(owed))
            if self.refusal and self.throw():  # They may be the very dice that were missing.
                self._is_one_gone = True

    def use(self, lying: Sequence[Die]) -> None:
        """A person says to use these dice, and doubtful pips as they were read."""
        dice = [die for die in lying if die not in self.lying and die.face != UNREAD]
        had_doubts = self.has_doubt
        self._insisted, self._may_be_more, self._unread, self.refusal = True, False, [], None
        self._is_one_gone = False
        were_replaced = any(kept.now is None for h in self._handfuls for kept in _doubts(h))
        if dice and (were_replaced or not had_doubts):
            self._take(dice, are_late=False)
        elif not had_doubts and not self._handfuls:
            self.refusal = Reason(Why.NO_DICE)
        for handful in self._handfuls:
            for kept in handful:
                kept.die = replace(kept.die, sure=not kept.die.is_symbol)
        if self.throw() is None:
            self._insisted = False

    def name_doubt(self, face: int) -> None:
        """A person says what the first doubtful die shows."""
        doubt = next(die for dice in self.so_far() for die in dice if not die.sure)
        for kept in (kept for handful in self._handfuls for kept in handful if kept.die == doubt):
            kept.die = replace(doubt, face=face, sure=True, is_symbol=False)

    def take_photo(self, dice: Sequence[Die]) -> None:
        """All of these were thrown, and nobody is there to say which colour is whose."""
        self.follow(Change())
        self._insisted = True
        self._take(dice, are_late=False)

    @property
    def lying(self) -> list[Die]:
        """Where the dice that have been kept for a side now lie."""
        return [kept.now for handful in self._handfuls for kept in handful if kept.now]

    @property
    def has_doubt(self) -> bool:
        return bool(self._unread) or self._is_one_missing() or any(map(_doubts, self._handfuls))

    def so_far(self) -> Throw:
        seated = dict(zip(self._seats, self._handfuls, strict=True))
        return tuple(
            tuple(sorted(_dice(seated.get(side, [])), key=lambda die: -die.face))
            for side in self.sides
        )

    def throw(self) -> Throw | None:
        """The whole throw, once every side has enough dice and none is in doubt."""
        throw = self.so_far()
        for side, dice in zip(self.sides, throw, strict=True):
            if len(dice) < max(1, side.least) or not all(die.sure for die in dice):
                return None
        return None if self.has_doubt else throw

    def learn(self, throw: Throw) -> None:
        self._colours.learn(throw, self.sides, insisted=self._insisted)

    def request(self) -> Reason | None:
        """What the table should do next, or nothing if no die has been thrown."""
        if self.refusal:
            return self.refusal
        if self._unread:
            return Reason(Why.NO_FACE)
        throw = list(zip(self.sides, self.so_far(), strict=True))
        for die in (die for _, dice in throw for die in dice if not die.sure):
            if die.is_symbol:
                return Reason(Why.SYMBOL, colour=die.colour)
            return Reason(Why.DOUBTFUL_FACE, colour=die.colour, numbers=(die.face,))
        for side, dice in throw:
            if 0 < len(dice) < side.least:
                return Reason(Why.MORE_DICE, side.name, numbers=(side.least - len(dice),))
        if self._is_one_missing():
            return Reason(Why.IS_THAT_ALL)
        waiting = [side.name for side, dice in throw if not dice]
        return Reason(Why.NEXT_SIDE, waiting[0]) if waiting and self._handfuls else None

    def _is_one_missing(self) -> bool:
        seated = zip(self._seats, self._handfuls, strict=True)
        may_be_more = self._may_be_more or self._is_one_gone
        return may_be_more and any(len(handful) < side.most for side, handful in seated)

    def _take(self, dice: Sequence[Die], are_late: bool) -> None:
        self.refusal = None
        groups, are_plain = self._grouped(dice)
        if len(groups) > 1 and not are_late and not any(map(self._mends, groups)):
            self._take_together(groups, are_plain)
            return
        for group in groups:
            self._take_one(group, are_late)

    def _grouped(self, dice: Sequence[Die]) -> tuple[list[list[Die]], bool]:
        """The sets that these dice are of, and whether that is beyond doubt."""
        groups = [self._without_double(group) for group in by_colour(dice)]
        dice = [die for group in groups for die in group]
        if len(self.sides) == 1 or self._is_eked_out(dice):
            return [dice], True
        most = max(side.most for side in self.sides)
        do_fit = len(groups) <= len(self.sides) and max(map(len, groups)) <= most
        are_plain = do_fit and all(die.colour_sure for die in dice)
        known = self._colours.sorted_out(dice, self.sides)
        if known and not are_plain:
            return known, True
        if known and len(known) > len(groups):
            groups, are_plain = known, False
        elif not do_fit:
            sets = in_two(dice) if len(dice) > most else None
            groups = sets if sets and max(map(len, sets)) <= most else [dice]
        are_all_in = sorted(map(len, groups)) == sorted(side.most for side in self.sides)
        return groups, are_plain or (do_fit and are_all_in)

    def _without_double(self, group: list[Die]) -> list[Die]:
        """A cocked die shows two faces, and may be read as two doubtful dice: one too many."""
        doubts = [die for die in group if not die.sure]
        owner = self._colours.owner(group, self.sides)
        most = owner.most if owner else max(side.most for side in self.sides)
        is_double = len(doubts) > 1 and len(group) == most + 1
        return [die for die in group if not (is_double and die is doubts[-1])]

    def _is_eked_out(self, dice: Sequence[Die]) -> bool:
        """The last side to throw makes up its number with the other side's dice."""
        waiting = [side for side in self.sides if side not in self._seats]
        if len(waiting) != 1 or any(map(_doubts, self._handfuls)):
            return False
        return 0 < self._colours.stock(waiting[0]) < len(dice) <= waiting[0].most

    def _take_together(self, groups: list[list[Die]], are_plain: bool) -> None:
        """Every side at once. This is a whole new throw, whatever had landed before."""
        self._handfuls, self._seats = [], ()
        groups.sort(key=lambda group: sum(colour_of(group).rgb))  # Failing all else, dark attacks.
        ways = self._colours.seat(groups, self.sides, together=True, insist=self._insisted)
        is_told = self._colours.tell_sides(groups, self.sides)
        is_plain = are_plain and (is_told or not all(map(self._fits_any_side, groups)))
        if ways and (self._insisted or (len(ways) == 1 and is_plain)):
            self._handfuls, self._seats = [_kept(group) for group in groups], ways[0]
        elif ways:
            self._ask_if_first(groups[ways[0].index(self.sides[0])])
        else:
            owners = [self._colours.owner(group, self.sides) for group in groups]
            for group, owner in zip(groups, owners, strict=True):
                if owner and len(group) <= owner.most and owner not in self._seats:
                    self._handfuls.append(_kept(group))
                    self._seats += (owner,)
            counted = _dice([kept for handful in self._handfuls for kept in handful])
            self.refusal = self._too_many([g for g in groups if g[0] not in counted])

    def _fits_any_side(self, group: list[Die]) -> bool:
        return all(len(group) <= side.most for side in self.sides)

    def _ask_if_first(self, group: list[Die]) -> None:
        self.refusal = Reason(Why.WHOSE_COLOUR, self.sides[0].name, colour_of(group).colour)
        self._goes_by_order = True

    def _take_one(self, group: list[Die], are_late: bool) -> None:
        is_open = not (self._handfuls or self._goes_by_order or self._insisted)
        if is_open and self._fits_any_side(group) and self._colours.are_in_dispute(self.sides):
            self._ask_if_first(group)
            return
        handfuls = [list(handful) for handful in self._handfuls]
        if own := self._handful_like(group):
            side = self._seats[self._handfuls.index(own)]
            mended = handfuls[self._handfuls.index(own)]
            all_lie = all(kept.now for kept in own)
            fits = len(own) + len(group) <= side.most
            is_short = len(own) < side.least
            alike_to = [h for h in self._handfuls if look_alike(_dice(h), group)]
            is_theirs_alone = self._colours.owner(group, self.sides) == side or (
                len(self._seats) == len(self.sides) and alike_to == [own]
            )
            if are_late or (all_lie and fits and (is_short or is_theirs_alone)):
                mended += _kept(group)
            elif len(group) <= len(_doubts(own)):
                replaced = _doubts(own)[: len(group)]
                mended[:] = [kept for kept in own if kept not in replaced] + _kept(group)
            elif is_short or (_doubts(own) and not all_lie):
                mended[:] = _kept(group)
            elif all_lie and fits and self._may_be_late(group):
                waiting = next(side for side in self.sides if side not in self._seats)
                self.refusal = Reason(Why.ALREADY_IN, waiting.name)
                return
            else:
                handfuls.append(_kept(group))
        else:
            handfuls.append(_kept(group))
        dice = [_dice(handful) for handful in handfuls]
        if ways := self._colours.seat(dice, self.sides, together=False, insist=self._insisted):
            self._handfuls, self._seats = handfuls, self._steadiest(ways, dice)
        else:
            self.refusal = self._why_not(group)

    def _may_be_late(self, group: list[Die]) -> bool:
        """Dice like those of a side with room for them may be its own, or the next side's."""
        is_open = len(self._seats) < len(self.sides) and not self._insisted
        return is_open and self._colours.owner(group, self.sides) is None

    def _steadiest(self, ways: list[tuple[Side, ...]], dice: list[list[Die]]) -> tuple[Side, ...]:
        """Mending a side's dice never hands them to the other side."""
        is_mending = len(dice) == len(self._seats) == len(self.sides)
        still_fit = all(len(d) <= side.most for d, side in zip(dice, self._seats, strict=False))
        return self._seats if is_mending and still_fit else ways[0]

    def _handful_like(self, group: list[Die]) -> list[_Kept] | None:
        """The handful that these dice could belong to; one that is in doubt comes first."""
        like = [
            handful
            for handful in reversed(self._handfuls)
            if len(self.sides) == 1
            or look_alike(_dice(handful), group)
            or any(alike(kept.die, group[0]) for kept in _doubts(handful))
        ]
        return max(like, key=lambda handful: bool(_doubts(handful)), default=None)

    def _mends(self, group: list[Die]) -> bool:
        own = self._handful_like(group)
        return own is not None and len(group) <= len(_doubts(own)) < len(own)

    def _why_not(self, group: list[Die]) -> Reason:
        waiting = [side for side in self.sides if side not in self._seats]
        owner = self._colours.owner(group, self.sides)
        if owner in self._seats and waiting and len(group) <= waiting[0].most:
            return Reason(Why.ALREADY_IN, waiting[0].name)
        return self._too_many([group])

    def _too_many(self, groups: list[list[Die]]) -> Reason:
        group = max(groups, key=len)
        waiting = [side for side in self.sides if side not in self._seats] or self.sides
        if owner := self._colours.owner(group, waiting if len(waiting) > 1 else self.sides):
            side = owner if owner in waiting else waiting[0]
            return Reason(Why.TOO_MANY_FOR_SIDE, side.name, numbers=(len(group), side.most))
        if len(waiting) > 1 and len(groups) == 1 and len(group) <= sum(s.most for s in waiting):
            return Reason(Why.LOOK_ALIKE, waiting[0].name)
        return Reason(Why.TOO_MANY, numbers=tuple(side.most for side in waiting))
