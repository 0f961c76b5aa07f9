import pytest

from companion.kit.maps import Map, Region


@pytest.mark.parametrize(
    ("neighbours", "problem"),
    [
        ({"A": ["B"], "B": []}, "A borders B, but B does not border A"),
        ({"A": ["A", "B"], "B": ["A"]}, "A borders itself"),
        ({"A": ["B", "C"], "B": ["A"]}, "A borders C, which is not on the map"),
        ({"A": [], "B": []}, "B cannot be reached from A"),
        ({"A": []}, "B is in a region but not on the map"),
        ({"A": ["B"], "B": ["A", "C"], "C": ["B"]}, "C must be in one region, and is in 0"),
    ],
)
def test_a_mistake_in_a_map_is_named(neighbours, problem):
    assert Map({"All": Region(1, ["A", "B"])}, neighbours).problems() == [problem]
