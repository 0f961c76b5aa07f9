"""The map's file, its checks and its layout."""

import itertools
import math
import re
from pathlib import Path

import pytest

from companion.kit.errors import Refused
from companion.pvz_town.maps.box import known_sheet
from companion.pvz_town.maps.chart import chart_of
from companion.pvz_town.maps.checks import map_checks, scenario_check
from companion.pvz_town.maps.file import (
    PRACTICE_OBJECTIVES,
    practice_text,
    read_draft,
    read_map,
    written,
)
from companion.pvz_town.maps.layout import positions
from companion.pvz_town.maps.sheet import Sheet, Territory

PRACTICE = practice_text()


def test_the_practice_map_has_the_counts_of_the_rulebook_and_none_of_its_names():
    sheet = read_map(PRACTICE)
    chart = chart_of(sheet)
    assert chart.map.problems() == []
    assert [*map(len, (chart.at, chart.map.regions, chart.fog, chart.sites))] == [30, 6, 11, 4]
    for number, scenario in enumerate(sheet.scenario, 1):
        assert scenario_check(sheet, number).problem == ""
        assert [sum(force.values()) for force in scenario.forces] == [25, 25, 60]
    assert tuple(chart.objectives) == PRACTICE_OBJECTIVES
    box = known_sheet()
    assert not any(each.name in PRACTICE for each in (*box.territory, *box.region, *box.objective))


def test_p10_the_owner_starts_from_only_what_the_rulebook_tells():
    sheet = known_sheet()
    assert [*map(len, (sheet.territory, sheet.region, sheet.objective))] == [20, 6, 9]
    assert [each.name for each in sheet.territory if each.fog] == ["Foggy Bottom"]
    assert [(each.name, each.bonus) for each in sheet.region if each.bonus] == [("Musty Acres", 3)]
    assert sum(len(each.borders) for each in sheet.territory) == 2 * 5
    assert not any(each.region for each in sheet.territory)
    assert all(check.problem for check in map_checks(sheet))


def test_any_map_comes_back_from_its_file_unchanged():
    odd = Sheet(1, 'A "town"\\', territory=[Territory("<b>é # 🧟</b>", at=(0, 0))])
    for sheet in known_sheet(), read_draft(PRACTICE), odd:
        assert read_draft(written(sheet)) == sheet


def test_a_file_of_format_1_can_always_be_read():
    sheet = read_draft(Path(__file__).with_name("map-format-1.toml").read_text(encoding="utf-8"))
    assert sheet.territory[1] == Territory("Hill", "North", ["Bay"], True, "Mill", (10, 20))
    assert (sheet.objective[0].wagons, sheet.scenario[0].gnomes) == (4, {"Hill": 6})


def test_case_spaces_line_ends_and_one_sided_borders_make_no_difference():
    typed = PRACTICE.replace('["Peel Hill", "Worm Rise"]', '[" peel  HILL ", ""]')
    typed = typed.replace('region = "Rake Row"', 'Region = "rake row "')
    typed = typed.replace('sites = ["Bandstand"]', 'sites = ["BANDSTAND"]').replace(
        "\n", "\r\n\r\n"
    )
    assert read_map(typed) == read_map(PRACTICE)


def test_a_phones_curled_apostrophe_names_the_same_territory():
    text = written(known_sheet())
    assert '["Potter\'s Field"]' in text
    assert read_draft(text.replace('["Potter\'s Field"]', '["Potter’s Field"]')) == known_sheet()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "format = 1"),
        ("format = 1", "format = ", r"not valid TOML.*line 3"),
        ("format = 1", "format = 1\nx = " + "[" * 5000, "not valid TOML"),
        ("format = 1", "format = 1\nFormat = 1", "in two ways"),
        ("fog = true", "fog = 7", r"Territory 1 \(Windy Knoll\): fog cannot be 7. Give true or"),
        ("fog = true", "mist = true", "cannot have 'mist'"),
        ("bonus = 2", "bonus = 99", r"Region 1 .*bonus"),
        ("fog = true\n", "", "10 of 11 in fog. Add 1"),
        ("bonus = 2\n", "", "bonus of Compost Heights"),
        ('region = "Compost Heights"\n', "", "Give a region to Windy Knoll"),
        ('site = "Windmill"\n', "", "3 of 4 sites"),
        ('site = "Windmill"', 'site = "lighthouse"', "same site is in Windy Knoll and Gull Point"),
        ('sites = ["Bandstand"]', 'sites = ["Zoo"]', "Hold the Bandstand needs Zoo"),
        ('["Peel Hill",', '["Peal Hill",', "Windy Knoll names 'Peal Hill'"),
        ('["Peel Hill",', '["Windy Knoll",', "borders itself"),
        ('name = "Peel Hill"', 'name = "windy knoll"', "listed twice"),
        ('name = "Peel Hill"', 'name = " "', "2 has no name"),
        ('name = "Peel Hill"', 'name = "a\\u0007"', "cannot be shown"),
        ('"Windy Knoll" = 6', '"peel hill" = 6', "Scenario 1 puts units in Peel Hill twice"),
        (
            "[[objective]]",
            '[[territory]]\nname = "Isle"\n[[objective]]',
            "31 of 30.*leads.*to Isle",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_refused_with_its_place(old, new, message):
    with pytest.raises(Refused, match=message):
        read_map(PRACTICE.replace(old, new, 1))


def test_a_scenario_must_fill_the_map():
    sheet = read_map(PRACTICE.replace('"Windy Knoll" = 6\n', "", 1))
    assert "Nobody holds Windy Knoll" in scenario_check(sheet, 1).problem


def test_a_map_with_no_positions_is_laid_out_with_neighbours_near_and_nothing_overlapping():
    sheet = read_map(re.sub(r"\nat = .*", "", PRACTICE))
    at = positions(sheet)
    assert all(0 < x < 1000 and 0 < y < 700 for x, y in at.values())
    assert min(math.dist(*pair) for pair in itertools.combinations(at.values(), 2)) > 95
    assert max(math.dist(at[t.name], at[n]) for t in sheet.territory for n in t.borders) < 260


@pytest.mark.parametrize("count", range(4))
def test_a_map_that_is_barely_begun_can_be_drawn(count):
    places = [Territory(str(n), at=(500, 350) if n == 1 else None) for n in range(count)]
    at = positions(Sheet(1, territory=places))
    assert len(set(at.values())) == count
    assert at.get("1", (500, 350)) == (500, 350)
