"""The real board stays right whatever the table does. `make bench ONLY=real_board` goes further."""

import re
import sys
from pathlib import Path

import pytest

from tests.companion.saves.round_trip import KINDS
from tests.table_model.evening import Evening
from tests.table_model.without import drift_without


@pytest.mark.parametrize(("seed", "kind"), [*enumerate(KINDS)], ids=str)
def test_the_real_board_agrees_with_the_game_before_every_answer(tmp_path, seed, kind):
    evening = Evening(tmp_path, *kind, seed)
    evening.play(100)
    assert evening.judged > 20


@pytest.mark.parametrize(
    "rule",
    [
        "undo owes what the answer cleared",
        "undo keeps what was owed",
        "places that differ are checked",
        "players take back their own moves",
        "a correction or a new seat keeps what was owed",
    ],
)
def test_it_drifts_without_a_rule_of_the_ledger(rule):
    """These show at once. The benchmark takes out every rule."""
    assert drift_without(rule)


@pytest.mark.parametrize("name", ["table", "people", "games", "armies"])
def test_the_model_shares_no_code_with_the_product(name):
    source = Path(__file__).with_name(f"{name}.py").read_text()
    modules = re.findall(r"^\s*(?:from|import) ([\w.]+)", source, re.MULTILINE)
    outside = {each for each in modules if each.split(".")[0] not in sys.stdlib_module_names}
    assert outside <= {f"tests.table_model.{each}" for each in ("table", "games", "armies")}
