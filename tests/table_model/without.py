"""The ledger with one rule taken out, for each of its rules. The model must drift under each."""

import tempfile
from dataclasses import replace as changed
from functools import partial
from pathlib import Path
from unittest.mock import patch

from msgspec.structs import replace

from companion.kit.ledger import Checks, Ledger
from companion.kit.orders import Recheck
from companion.play import slips, writer
from companion.play.owed import Owed
from companion.play.position import Position
from companion.saves.store import Store
from tests.table_model.evening import Evening
from tests.table_model.table import Drift


def _returning(owner, name, value):
    return partial(patch.object, owner, name, lambda *_, **__: value)


def _forgetting_what_was_owed(name):
    gather = getattr(slips, name)
    return partial(patch.object, slips, name, lambda game, _, *rest: gather(game, Checks(), *rest))


def _going_forward_without(**nothing):
    gather = slips.after_going_forward
    lacking = lambda *given: replace(gather(*given), **nothing)  # noqa: E731
    return partial(patch.object, slips, "after_going_forward", lacking)


def _only_what_is_owed(owed, in_doubt=Owed.in_doubt.fget):
    return in_doubt(changed(owed, ledger=Ledger(owed.ledger.checks, owed.ledger.done)))


def _mending_as_a_new_throw(at, *given, followed_by=Position.followed_by):
    return followed_by(at, *given[:6])


def _exporting_no_ledger(store, saved_id):
    return store.saved(saved_id), "null"


def _stored_ledger(store, saved_id, read=Store.saved_with_ledger):
    return read(store, saved_id)[1]


def _setting_up_nothing_new(at, saved, checks, checking=Position.checking):
    return checking(at, saved, at.owed.in_doubt if checks.set_up else checks)


RISK = "zombie-risk", {"tracking": "horde"}
FULL = "zombie-risk", {"tracking": "full"}
LAWN = "pvz-skirmish", {}

WITHOUT = {
    "Next is saved": (_returning(Store, "set_ledger", None), FULL, "restart"),
    "the ledger is exported": (
        lambda: patch.multiple(
            Store, saved_with_ledger=_exporting_no_ledger, ledger=_stored_ledger
        ),
        FULL,
        "export_and_import",
    ),
    "undo brings back the last Next's screen": (
        lambda: patch.multiple(
            Owed, before_next=lambda owed: None, in_doubt=property(_only_what_is_owed)
        ),
        LAWN,
        "next_too_soon",
    ),
    "an answer stores the last Next's screen": (
        partial(patch.object, Owed, "in_doubt", property(_only_what_is_owed)),
        LAWN,
        "answer_too_soon",
    ),
    "undo owes what the answer cleared": (
        _returning(slips, "cleared_by_undone", Checks()),
        LAWN,
        "answer_too_soon",
    ),
    "undo keeps what was owed": (_forgetting_what_was_owed("after_going_back"), LAWN, "undo"),
    "redo keeps what was owed": (_forgetting_what_was_owed("after_going_forward"), LAWN, "jump"),
    "places that differ are checked": (
        _returning(slips, "places_that_differ", Checks()),
        LAWN,
        "undo",
    ),
    "deeds that differ are checked": (_returning(slips, "deeds_in", Checks()), RISK, "jump"),
    "redo checks its deeds": (_going_forward_without(deeds=()), RISK, "jump"),
    "players take back their own moves": (_returning(slips, "own_moves", False), RISK, "undo"),
    "a mended throw is checked": (
        partial(patch.object, Position, "followed_by", _mending_as_a_new_throw),
        LAWN,
        "mend_a_throw",
    ),
    "a reopened throw is checked": (_returning(slips, "since_the_throw", Recheck()), LAWN, "undo"),
    "undo while Shambler thinks is checked": (
        partial(patch.object, writer, "_Thought", lambda _, kind=writer._Thought: kind(Checks())),
        LAWN,
        "undo_while_it_thinks",
    ),
    "a correction or a new seat keeps what was owed": (
        partial(patch.object, Owed, "has_work", False),
        LAWN,
        "correct",
    ),
    "setting up lists every place": (
        partial(patch.object, Position, "checking", _setting_up_nothing_new),
        LAWN,
        "pack_away",
    ),
}
"""By rule: what takes it out, a game in which it matters, and the slip that shows it soonest."""


def drift_without(rule):
    """The first drift that the same evening does not have with the rule in, if there is one."""
    taken_out, kind, slip = WITHOUT[rule]

    def drift_in(seed, tries):
        with tempfile.TemporaryDirectory() as folder:
            evening = Evening(Path(folder), *kind, seed, {slip: 30})
            try:
                evening.play(tries)
            except Drift as drift:
                return drift, evening.tries + 1
        return None, tries

    for seed in range(30):
        with taken_out():
            drift, tries = drift_in(seed, 150)
        if drift and not drift_in(seed, tries)[0]:
            return drift
    return None
