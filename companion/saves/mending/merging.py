"""Filling a new database with the best of every copy: no game or step that one holds is lost."""

import datetime
import secrets
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw

from companion.kit.errors import Refused
from companion.kit.language import listed, say, say_count, translated
from companion.saves import rows
from companion.saves.mending.copies import Copy
from companion.saves.packing import ANCHOR_EVERY, Packer, Packers
from companion.saves.records import FORMAT, Games, players_of, result_of
from companion.saves.rows import BoxRow, GameRow, StepRow


class Held(NamedTuple):
    """A game as one file holds it."""

    copy: Copy
    id: int
    row: GameRow | None


class Merged(NamedTuple):
    box: BoxRow
    """Still to be written."""
    losses: list[str]
    """For people to read."""
    is_behind: bool
    """The main file could not say where the table stood, so the last steps may be missing."""


def merge(
    main: Copy | None, others: Sequence[Copy], db: sqlite3.Connection, games: Games
) -> Merged:
    copies = [main, *others] if main else others
    boxes = {copy: box for copy in copies if (box := copy.box())}
    found = _games_in(copies)
    marks: list[BoxRow | GameRow] = [*boxes.values(), BoxRow()]
    marks += [each.row for held in found for each in held if each.row]
    stamp = max(mark.stamp for mark in marks) + 1
    last_id = max([0, *(box.last_id for box in boxes.values()), *(held[0].id for held in found)])
    deleted = {uid for copy in copies for uid in copy.deleted()}
    db.executemany("INSERT INTO deleted VALUES (?)", [(uid,) for uid in deleted])

    newest = max(boxes.values(), key=_age, default=BoxRow())
    main_box = boxes.get(main) if main else None
    is_behind = main_box is None or main_box.revision < newest.revision
    losses = []
    for held in found:
        if _is_unwanted(held, deleted) or _is_gone_from_format_1(held, main, main_box):
            continue
        game_id = held[0].id
        if rows.game_row(db, game_id):  # The files are from two boxes.
            game_id = last_id = last_id + 1
        elif game_id == newest.current and not any(h.row for h in held if h.copy is main):
            is_behind = True
        if loss := _merge_game(held, main, db, games, game_id, stamp):
            losses.append(loss)

    current = newest.current
    if not boxes:
        current = db.execute("SELECT id, max(revision) FROM games").fetchone()[0]
    if current and not rows.game_row(db, current):
        current = None
    revision = max(mark.revision for mark in marks)
    return Merged(BoxRow(1, revision, current, last_id, stamp, newest.notice), losses, is_behind)


def _age(row: BoxRow | GameRow | None) -> tuple[int, int]:
    """The higher, the newer."""
    return (row.revision, row.stamp) if row else (-1, -1)


def _games_in(copies: Sequence[Copy]) -> list[list[Held]]:
    """Each game's holders, the newest first. They match by uid, or by id where that is lost."""
    rows_in = {copy: copy.game_rows() for copy in copies}
    every = [Held(copy, *pair) for copy in copies for pair in rows_in[copy].items()]
    games: dict[int, list[Held]] = {}
    uid_by_id: dict[int, int] = {}
    for held in sorted(every, key=lambda held: not (held.row and held.row.uid)):
        uid = held.row.uid if held.row else 0
        uid = uid or uid_by_id.get(held.id) or -held.id
        uid_by_id.setdefault(held.id, uid)
        games.setdefault(uid, []).append(held)
    for holders in games.values():
        game_id = holders[0].id
        # A damaged file may have steps of a game that it does not even list.
        holders += [
            Held(copy, game_id, None)
            for copy in copies
            if copy.is_damaged and game_id not in rows_in[copy]
        ]
        holders.sort(key=lambda held: _age(held.row), reverse=True)
    return list(games.values())


def _is_unwanted(held: list[Held], deleted: set[int]) -> bool:
    """The owner deleted it, or its import was never finished."""
    newest = held[0].row
    return newest is not None and (newest.uid in deleted or not newest.listed)


def _is_gone_from_format_1(held: list[Held], main: Copy | None, main_box: BoxRow | None) -> bool:
    """Format 1 kept no list of deleted games. One whose id a sound file once gave out was."""
    if not (main and main_box and main.version == 1) or main.is_damaged:
        return False
    is_only_in_old_backup = all(h.copy is not main and h.copy.version == 1 for h in held)
    game_id = held[0].id
    return is_only_in_old_backup and game_id <= main_box.last_id and not main.game_name(game_id)


def _merge_game(
    held: list[Held],
    main: Copy | None,
    db: sqlite3.Connection,
    games: Games,
    game_id: int,
    stamp: int,
) -> str | None:
    """Write the game, and return the words for what could not be saved of it, if anything."""
    game = _summary(held, games)._replace(id=game_id, stamp=stamp)
    holdings = [(each, each.copy.steps(each.id, game.last_step)) for each in held]
    for each, stored in list(holdings):
        last = max(stored, default=0)
        if last <= game.last_step:
            continue
        if each.row is None and (each.copy is main or held[0].row is None):
            # Its row is lost, but it went further than the copy whose row is left.
            game = game._replace(step=last, last_step=last)
            holdings.sort(key=lambda holding: holding[0] is not each)
        elif each.copy.version == 1 and _age(each.row) == _age(held[0].row):
            game = game._replace(last_step=last)  # Format 1 did not store it.

    steps: dict[int, StepRow] = {}
    packers = Packers(Packer(), Packer())
    for step in range(game.last_step + 1):
        holders = [(h.copy, stored[step]) for h, stored in holdings if step in stored]
        if step % ANCHOR_EVERY == 0:
            for copy, anchor in holders:
                copy.show_anchor(anchor, packers)
        offered = (copy.step_row(stored, game, packers) for copy, stored in holders)
        if row := next(filter(None, offered), None):
            steps[step] = row
    if not steps:
        return say("{game} is lost.", game=_title(game, games))

    newly_lost = game.last_step + 1 - len(game.lost_steps) - len(steps)
    step = max((each for each in steps if each <= game.step), default=min(steps))
    is_as_stored = held[0].row and held[0].copy.version == FORMAT and held[0].row.step == step
    lost = rows.as_text([each for each in range(max(steps)) if each not in steps])
    game = game._replace(step=step, last_step=max(steps), round=steps[step].round, lost=lost)
    rows.replace_steps(db, game_id, 0, steps.values())
    if not is_as_stored:
        record = Packer.ready_for(db, game, step).unpacked(steps[step])
        game = _standing_at(game._replace(ledger="null"), games, bytes(record.state))
    rows.put(db, game)
    rows.count_throws(db, game_id, 0, step)
    if newly_lost <= 0:
        return None
    title = _title(game, games)
    return say_count(
        "{game} has lost {count} step.", "{game} has lost {count} steps.", newly_lost, game=title
    )


def _summary(held: list[Held], games: Games) -> GameRow:
    """The newest row, with what it lacks taken from the others, or else made up."""
    known = [each.row for each in held if each.row]
    names = [row.game for row in known] + [each.copy.game_name(each.id) or "" for each in held]
    name = next((name for name in names if name in games), names[0])
    players = next((row.players for row in known if row.players != "[]"), "[]")
    uid = next((row.uid for row in known if row.uid), secrets.randbits(63))
    today = datetime.date.today().isoformat()
    row = known[0] if known else GameRow(0, 0, 0, 0, 1, "", "", 0, 0, 0, None, today)
    return row._replace(uid=uid, game=name, players=players)


def _standing_at(game: GameRow, games: Games, stored: bytes) -> GameRow:
    """With the players, the result and the options that this state has."""
    with suppress(KeyError, msgspec.DecodeError, Refused):
        state: Any = games[game.game].load(stored)
        game = game._replace(players=rows.as_text(players_of(state)))
        return game.showing(result_of(state), Raw(stored))
    return game


def _title(game: GameRow, games: Games) -> str:
    title = translated(games[game.game].title) if game.game in games else say("A game")
    names = listed([player.name for player in game.saved().players])
    return f"{title} ({names or game.id})"
