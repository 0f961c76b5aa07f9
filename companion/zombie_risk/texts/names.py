"""The names of places, in the box's language. Their ids stay English."""

from collections.abc import Iterable

from companion.kit.language import listed, marked, translated

PLACES = (
    marked("North America"),
    marked("South America"),
    marked("Europe"),
    marked("Africa"),
    marked("Asia"),
    marked("Australia"),
    marked("Alaska"),
    marked("Alberta"),
    marked("Central America"),
    marked("Eastern United States"),
    marked("Greenland"),
    marked("Northwest Territory"),
    marked("Ontario"),
    marked("Quebec"),
    marked("Western United States"),
    marked("Argentina"),
    marked("Brazil"),
    marked("Peru"),
    marked("Venezuela"),
    marked("Great Britain"),
    marked("Iceland"),
    marked("Northern Europe"),
    marked("Scandinavia"),
    marked("Southern Europe"),
    marked("Ukraine"),
    marked("Western Europe"),
    marked("Congo"),
    marked("East Africa"),
    marked("Egypt"),
    marked("Madagascar"),
    marked("North Africa"),
    marked("South Africa"),
    marked("Afghanistan"),
    marked("China"),
    marked("India"),
    marked("Irkutsk"),
    marked("Japan"),
    marked("Kamchatka"),
    marked("Middle East"),
    marked("Mongolia"),
    marked("Siam"),
    marked("Siberia"),
    marked("Ural"),
    marked("Yakutsk"),
    marked("Eastern Australia"),
    marked("Indonesia"),
    marked("New Guinea"),
    marked("Western Australia"),
)
SHORTER = {
    "Northwest Territory": marked("NW Territory"),
    "Western United States": marked("W. US"),
    "Eastern United States": marked("E. US"),
    "Central America": marked("C. America"),
    "Northern Europe": marked("N. Europe"),
    "Southern Europe": marked("S. Europe"),
    "Western Europe": marked("W. Europe"),
    "Western Australia": marked("W. Australia"),
    "Eastern Australia": marked("E. Australia"),
}


def place(name: str) -> str:
    return translated(name)


def places(names: Iterable[str]) -> str:
    return listed(map(place, names))


def brief(name: str) -> str:
    """For the OLED."""
    return translated(SHORTER.get(name, name))


def briefly(names: Iterable[str]) -> str:
    return ", ".join(map(brief, names))
