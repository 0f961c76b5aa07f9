import pytest

from companion.play.table import Table
from companion.registry import GAMES
from tests.toy_game import TOY

pytest.register_assert_rewrite("tests.every_game")


@pytest.fixture
def table(tmp_path):
    """An empty table that knows every game, and the toy one."""
    with Table(tmp_path / "data", {**GAMES, TOY.id: TOY}) as table:
        yield table
