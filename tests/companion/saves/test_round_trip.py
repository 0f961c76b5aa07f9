"""Whatever Shambler exports, it imports. `make bench ONLY=round_trips` plays 500 games."""

import pytest

from tests.companion.saves.round_trip import KINDS, check_round_trip


@pytest.mark.parametrize(("seed", "kind"), [*enumerate(KINDS)], ids=str)
def test_a_finished_game_is_the_same_at_every_step_of_its_import(table, seed, kind):
    table.store.database.connection.execute("PRAGMA synchronous = OFF")
    assert check_round_trip(table, *kind, seed, by_bots=False, most_steps=60) > 2
