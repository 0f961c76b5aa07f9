import gzip
import io
import json
import random
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.kit.errors import Refused
from companion.pvz.card_file import EXAMPLE
from companion.saves.whole_box import Restored, packed_box, restore_box
from tests.companion.saves.boxes import contents, new_box, opened, play

FILES = {
    "files/pvz-cards.toml": EXAMPLE.encode(),
    "files/pvz-map-photo-1a.jpg": bytes(range(256)) * 1000,
    "tray.json": b'{"version": 1}',
}


@pytest.fixture(scope="module")
def packed(tmp_path_factory):
    """The download, with what the box held and showed."""
    folder = tmp_path_factory.mktemp("box")
    new_box(folder, steps=6)
    (folder / "files").mkdir()
    for path, content in {**FILES, "join.key": b"secret", "files/x.part": b""}.items():
        (folder / path).write_bytes(content)
    with opened(folder) as table:
        view = table.undo(table.resume(2).revision)
        return b"".join(packed_box(table)), contents(table), view


def repacked(content, change, folder=""):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(members)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, each in members.items():
            archive.writestr(folder + name, each)
    return file


def listed(games):
    return [
        (saved.players, saved.step, saved.played_on, [(each.given, each.events) for each in steps])
        for saved, steps in games.values()
    ]


def test_another_box_gets_every_game_and_file_and_no_secret(table, packed):
    content, games, view = packed
    heard = []
    table.on_restore.append(lambda: heard.append((table.folder / "tray.json").exists()))
    restored = restore_box(table, io.BytesIO(content))

    assert (restored.games, restored.problems, heard) == (3, [], [True])
    assert listed(contents(table)) == listed(games)
    assert (table.view.board, table.view.redo) == (view.board, view.redo)
    assert {path: (table.folder / path).read_bytes() for path in FILES} == FILES
    assert len(restored.files) == len(FILES)
    assert b"secret" not in content


def test_restoring_twice_adds_nothing_and_a_replaced_file_is_kept(table, packed):
    own = EXAMPLE.replace("Made-up card", "Mine").encode()
    table.shelf.write("pvz-cards.toml", own)
    on_table = table.start("toy", ["Cy"]).saved_id
    restore_box(table, io.BytesIO(packed[0]))
    again = restore_box(table, repacked(packed[0], lambda members: None, folder="unpacked/"))
    assert again == Restored(0, 3, again.files, [])
    assert (len(table.saved_games()), table.view.saved_id) == (4, on_table)
    assert (table.folder / "replaced/pvz-cards.toml").read_bytes() == own


def restore(table, content):
    return restore_box(table, io.BytesIO(content))


def download(table):
    return b"".join(packed_box(table))


def test_restores_at_once_add_each_game_once(table, packed):
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: restore(table, packed[0]), range(4)))
    assert sorted(each.games for each in results) == [0, 0, 0, 3]
    assert len(table.saved_games()) == 3


def test_every_file_that_the_owner_entered_outlives_any_restores_and_moves_on(table, tmp_path):
    cards = [EXAMPLE.replace("Made-up card", name).encode() for name in "ABC"]
    boxes = []
    for each in cards:
        table.shelf.write("pvz-cards.toml", each)
        boxes.append(download(table))
    assert "replaced/pvz-cards.toml" in restore(table, boxes[0]).notes[0]
    for content in boxes[1], boxes[0], boxes[1]:
        restore(table, content)
    with opened(tmp_path / "other") as other:
        for _ in range(2):
            restore(other, download(table))
        assert other.shelf.read("pvz-cards.toml").encode() == cards[1]
        assert sorted(path.read_bytes() for path in other.folder.glob("replaced/*")) == cards


def test_a_game_that_was_played_on_is_kept_once_as_far_as_it_went(table, tmp_path):
    table.start("toy", ["Ann", "Bob"], seed=1)
    play(table, 3)
    earlier = download(table)
    view = play(table, 3)
    assert restore(table, earlier) == Restored(already_here=1)
    with opened(tmp_path / "other") as other:
        assert restore(other, earlier) == restore(other, download(table)) == Restored(games=1)
        assert [saved.step for saved in other.saved_games()] == [6]
        assert other.view.board == view.board


def test_a_game_that_went_two_ways_is_kept_both_ways_and_a_like_game_is_another(table):
    table.start("toy", ["Ann", "Bob"], seed=1)
    view = play(table, 6)
    one_way = download(table)
    table.go_to(view.revision, 1)
    play(table, 6, random.Random(2))
    (note,) = restore(table, one_way).notes
    assert "Ann and Bob went another way" in note
    assert restore(table, one_way) == Restored(already_here=1)
    for saved in table.saved_games():
        table.delete(saved.id)
    table.start("toy", ["Ann", "Bob"], seed=1)
    assert (restore(table, one_way), len(table.saved_games())) == (Restored(games=1), 2)


def test_a_game_that_is_undone_while_it_is_packed_is_packed_again(table, tmp_path):
    table.start("toy", ["Ann", "Bob"], seed=1)
    view = play(table, 6)
    pieces = packed_box(table)
    first = next(pieces)
    table.go_to(view.revision, 1)
    play(table, 1)
    with opened(tmp_path / "other") as other:
        assert restore(other, first + b"".join(pieces)) == Restored(games=1)
        assert other.view.step == 2


def test_a_part_that_cannot_be_used_is_named_and_the_rest_is_restored(table, packed):
    def spoil(members):
        members["files/pvz-cards.toml"] = b"format = 1\ncard = 3"
        members["tray.json"] = bytes(6_000_000)
        members[next(name for name in members if name.endswith("-1.shambler.gz"))] = b"no"

    restored = restore_box(table, repacked(packed[0], spoil))
    assert (restored.games, restored.files) == (2, ["pvz-map-photo-1a.jpg"])
    tray, cards, game = restored.problems
    assert ("over 5 MB" in tray, "must be a list" in cards, "damaged" in game) == (True,) * 3


def with_contents(**changes):
    def change(members):
        members["box.json"] = json.dumps(json.loads(members["box.json"]) | changes)

    return lambda content: repacked(content, change)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: io.BytesIO(b""), "not a whole box"),
        (lambda content: io.BytesIO(gzip.compress(b"{}")), "Give it to Import"),
        (lambda content: io.BytesIO(content[:-30]), "not a whole box"),
        (lambda content: repacked(content, lambda members: members.pop("box.json")), "missing"),
        (with_contents(format=4), "newer Shambler"),
        (with_contents(files=["join.key"]), "not a whole box"),
        (with_contents(files=["files/../games.sqlite"]), "not a whole box"),
    ],
)
def test_a_file_that_is_no_box_is_refused_and_changes_nothing(table, packed, spoil, cause):
    with pytest.raises(Refused, match=cause):
        restore_box(table, spoil(packed[0]))
    assert (table.saved_games(), table.shelf.folder.exists()) == ([], False)
