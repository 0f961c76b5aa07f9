import codecs
import gzip
import json

import pytest
from msgspec import Raw
from msgspec.structs import replace

from companion.kit.chance import mixed
from companion.kit.errors import Refused
from companion.kit.ledger import Checks, Ledger
from companion.saves import export
from companion.saves.export import export_game, import_game
from tests.companion.saves.boxes import opened, play
from tests.formats.make import SAMPLES


def played(table):
    view = table.start("zombie-risk", ["Ann", "Bob"], {"tracking": "full"}, seed=7)
    for _ in range(3):
        view = table.answer(view.revision, getattr(view.prompt, "default", None))
    return export_game(table, table.undo(view.revision).saved_id)


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    with opened(tmp_path_factory.mktemp("data")) as table:
        return played(table)


def test_an_import_adds_the_whole_game_and_leaves_the_table_alone(table):
    exported = played(table)
    before = table.view
    saved_id = import_game(table, exported)
    assert table.view is before
    view = table.resume(saved_id)
    assert (view.board, view.recent, view.redo) == (before.board, before.recent, before.redo)


def test_the_ledger_travels_with_an_export(table):
    view = table.start("toy", ["Ann"])
    table.store.set_ledger(view.saved_id, Ledger(Checks(own_moves="back")))
    copy = import_game(table, export_game(table, view.saved_id))
    assert table.store.ledger(copy) == '{"checks":{"own_moves":"back"}}'


def test_an_export_holds_no_seed(exported):
    assert b'"seed":0' in gzip.decompress(exported)
    assert str(mixed(7)).encode() not in gzip.decompress(exported)


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text,
        lambda text: codecs.BOM_UTF8 + text.replace(b"\n", b"\r\n") + b"\r\n",
        lambda text: text.rstrip(),
    ],
)
def test_an_export_that_a_browser_has_unpacked_imports(table, exported, retype):
    assert export_game(table, import_game(table, retype(gzip.decompress(exported)))) == exported


def test_the_owners_cards_are_stored_and_exported_once(table):
    note = "".join(map(chr, range(0x4E00, 0x4E00 + 190)))
    cards = "".join(
        f'[[card]]\nname = "{n}"\nfaction = "Plants"\ncoins = 1\nnote = "{note[n:] + note[:n]}"\n'
        for n in range(150)
    )
    table.shelf.write("pvz-cards.toml", f"format = 1\n{cards}".encode())
    table.start("pvz-basic", ["Ann", "Bob"], {"tracking": "light"})
    view = play(table, 10)
    content = export_game(table, view.saved_id)
    assert gzip.decompress(content).count(note.encode()) == 1
    sizes = table.store.database.connection.execute("SELECT length(record) FROM steps WHERE step")
    assert max(sizes) < (1000,)
    assert table.resume(import_game(table, content)).board == view.board


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda line: line["state"].update(turn="Zed"), "Zed"),
        (lambda line: line["state"].update(round=2**63), "over 999,999"),
        (lambda line: line.update(round=2**63), "round is wrong"),
        (lambda line: line["state"]["zombies"][0].update(number=3_000_000), "over 999,999"),
        (lambda line: line["state"].update(stack=[]), "step 40"),
        (lambda line: line["state"].update(players=["Zoë", "Zoë"]), "step 40"),
        (lambda line: line["given"].update(kind="throw", dice=[["red", 7]]), "dice"),
        (lambda line: line.update(events=[{"event": "Corrected", "changes": 1}]), "step 40"),
    ],
)
def test_a_step_that_decodes_but_breaks_the_rules_is_refused(table, change, cause):
    content = gzip.decompress((SAMPLES / "1/zombie-plague.shambler.gz").read_bytes())
    header, *_, last = [json.loads(line) for line in content.splitlines()]
    change(last)
    lines = [header | {"step": 40, "lost_steps": [*range(40)]}, last]
    with pytest.raises(Refused, match=cause):
        import_game(table, "\n".join(map(json.dumps, lines)).encode())


def test_a_step_that_cannot_be_shown_is_refused_when_it_is_gone_to(table):
    view = table.start("toy", ["Ann"])
    start = table.store.record(view.saved_id, 0)
    state = Raw(json.dumps(json.loads(bytes(start.state)) | {"stack": []}).encode())
    table.store.write(view.saved_id, replace(start, step=1, state=state), None)
    with pytest.raises(Refused, match="Step 1 of that game makes no sense"):
        table.resume(view.saved_id)


def edited(old, new):
    def edit(content):
        text = gzip.decompress(content)
        assert old in text
        return gzip.compress(text.replace(old, new))

    return edit


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: b"", "damaged"),
        (lambda content: b"hello", "damaged"),
        (lambda content: (SAMPLES / "2/more/box.zip").read_bytes(), "give it to Restore"),
        (lambda content: content[:-40], "damaged"),
        (lambda content: gzip.compress(b"[" * 100_000), "damaged"),
        (lambda content: gzip.compress(b" " * 10**6), "too large"),
        (lambda content: bytes(export.LARGEST_EXPORT + 1), "too large"),
        (edited(b'"steps":4', b'"steps":5'), "should have 5 steps"),
        (edited(b'"steps":4', b'"steps":50001'), "too large"),
        (edited(b'"format":3', b'"format":4'), "newer format"),
        (edited(b'"game":"zombie-risk"', b'"game":"chess"'), "no game 'chess'"),
        (edited(b'"armies":1,', b'"armies":-1,'), "fewer than no pieces"),
        (edited(b'"step":"PlaceArmies"', b'"step":"Dance"'), "damaged"),
        (edited(b'"Peru":{', b'"Lima":{'), "damaged"),
        (edited(b'"horde_dice":3', b'"horde_dice":30'), "horde_dice"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_changes_nothing(table, exported, spoil, cause):
    before = table.store.saved_games()
    with pytest.raises(Refused, match=cause):
        import_game(table, spoil(exported))
    assert table.store.saved_games() == before
