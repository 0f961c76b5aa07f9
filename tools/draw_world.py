"""Draws web/static/boards/world-shapes.js from Natural Earth, which is in the public domain.

    pip install shapely && npm install world-atlas@2.0.2
    python tools/draw_world.py node_modules/world-atlas/countries-50m.json

Countries are grouped and cut into territories, and then stretched so that Europe can be tapped.
It stops if two territories touch that the rules keep apart. Other borders become sea routes.
"""

import itertools
import json
import sys
from pathlib import Path

import numpy as np
import shapely
from shapely import Polygon, affinity, box
from shapely.ops import nearest_points, polylabel

from companion.zombie_risk.world import classic_world

OUT = Path(__file__).parents[1] / "web/static/boards/world-shapes.js"
WIDTH, HEIGHT = 1000, 610
US, CANADA, RUSSIA = "United States of America", "Canada", "Russia"
WEST_US = Polygon([(-130, 50), (-95, 50), (-95, 38), (-101, 34), (-103, 25), (-130, 25)])
QUEBEC = Polygon([(-79.5, 41), (-79.5, 62.8), (-73, 62.8), (-64, 60.8), (-50, 55), (-50, 41)])
URAL = Polygon([(55, 70), (70, 73.5), (76, 73), (78, 62), (86, 50), (86, 40), (55, 40)])
UKRAINE = Polygon([(25, 35), (25, 70), (66, 70), (59, 64), (58, 35)])
SIBERIA = Polygon([(70, 45), (70, 78), (112, 78), (108, 64), (101, 58), (103, 45)])
IRKUTSK = Polygon([(90, 45), (90, 61), (118, 59.5), (132, 58), (129, 45)])
YAKUTSK = Polygon([(90, 55), (90, 74), (154, 74), (148, 65), (132, 58), (130, 55)])
MANCHURIA = Polygon([(97, 55), (97, 41), (110, 39), (120, 38), (140, 38), (140, 55)])

# In order, each takes what is left of these countries (or of any) within these degrees.
CUTS = [
    ("Alaska", f"{US}|{CANADA}", box(-169, 51, -131, 71.5)),
    ("Quebec", CANADA, QUEBEC),
    ("Alberta", CANADA, box(-140, 40, -102, 60)),
    ("Ontario", CANADA, box(-102, 40, -79, 60)),
    ("Northwest Territory", CANADA, box(-140, 60, -60, 74.2)),
    ("Western United States", US, WEST_US),
    ("Eastern United States", US, box(-110, 24, -60, 50)),
    ("Greenland", "Greenland", None),
    ("Venezuela", "Colombia|Venezuela|Guyana|Suriname|France", box(-80, -5, -50, 13)),
    ("Brazil", "Brazil", None),
    ("Peru", "Ecuador|Peru|Bolivia|Paraguay", None),
    ("Argentina", "Argentina|Chile|Uruguay", None),
    ("Central America", "", box(-120, 7, -68, 33)),
    ("Iceland", "Iceland", None),
    ("Great Britain", "United Kingdom|Ireland", None),
    ("Scandinavia", "Norway|Sweden|Finland", box(0, 54, 35, 72)),
    ("Western Europe", "France|Spain|Portugal|Andorra", box(-10, 35, 8.2, 52)),
    ("Northern Europe", "Germany|Poland|Netherlands|Belgium|Luxembourg|Denmark", None),
    ("Northern Europe", "Czechia|Slovakia|Russia", box(0, 45, 24, 56)),
    ("Ukraine", "Ukraine|Belarus|Moldova|Lithuania|Latvia|Estonia", None),
    ("Ukraine", f"{RUSSIA}|Georgia|Armenia|Azerbaijan", UKRAINE),
    ("Egypt", "Egypt|Libya", None),
    ("East Africa", "Sudan|S. Sudan|Eritrea|Djibouti|Ethiopia|Somalia|Somaliland", None),
    ("East Africa", "Kenya|Uganda|Tanzania", None),
    ("Congo", "Dem. Rep. Congo|Congo|Gabon|Eq. Guinea|Cameroon|Central African Rep.", None),
    ("Congo", "Rwanda|Burundi", None),
    ("Madagascar", "Madagascar", None),
    ("South Africa", "", box(10, -36, 42, -4)),
    ("North Africa", "Morocco|Algeria|Tunisia", None),
    ("North Africa", "", box(-18, 3, 25, 30)),
    ("Middle East", "Turkey", None),
    ("Southern Europe", "", box(5, 36, 30, 50)),
    ("Ural", RUSSIA, URAL),
    ("Ural", "Kazakhstan", Polygon([(74, 56), (79, 45), (90, 44), (90, 56)])),
    ("Afghanistan", "Kazakhstan|Uzbekistan|Turkmenistan|Tajikistan|Kyrgyzstan|Afghanistan", None),
    ("India", "India|Pakistan|Nepal|Bhutan|Bangladesh|Sri Lanka|Siachen Glacier", None),
    ("Middle East", "", box(33, 12, 64, 40)),
    ("Siberia", RUSSIA, SIBERIA),
    ("Irkutsk", RUSSIA, IRKUTSK),
    ("Yakutsk", RUSSIA, YAKUTSK),
    ("Kamchatka", RUSSIA, box(120, 40, 192, 72)),
    ("Japan", "Japan", None),
    ("Mongolia", "Mongolia|China", MANCHURIA),
    ("Mongolia", "North Korea|South Korea", None),
    ("China", "China|Mongolia|Taiwan", None),
    ("Siam", "Myanmar|Thailand|Laos|Vietnam|Cambodia|Malaysia", box(90, 4, 109.6, 30)),
    ("New Guinea", "Papua New Guinea|Indonesia", box(130.5, -12, 151, 0)),
    ("Indonesia", "Indonesia|Malaysia|Brunei", box(94, -12, 127, 8) - box(99, 1.2, 105, 8)),
    ("Western Australia", "Australia", box(110, -45, 135, -10)),
    ("Eastern Australia", "Australia", box(135, -45, 155, -10)),
]

# Degrees, and where they fall on the drawing.
NEW_WORLD_X = [-169, -131, -100, -60, -10], [14, 92, 190, 316, 412]
NEW_WORLD_Y = [-56, -20, 8, 30, 49, 60, 74, 84], [596, 470, 354, 272, 186, 126, 48, 14]
OLD_WORLD_X = [-25, -10, 28, 60, 100, 145, 192], [362, 412, 580, 674, 790, 920, 992]
OLD_WORLD_Y = [-45, -10, 15, 36, 47, 56, 71, 78], [600, 470, 378, 296, 222, 152, 52, 22]

# Islands are enlarged and moved out to sea: the factor, and how far right and down.
ISLANDS = {
    "Greenland": (0.92, 2, -4),
    "Iceland": (1.5, 30, 4),
    "Great Britain": (1.1, -16, -6),
    "Madagascar": (1.3, 12, 6),
    "Japan": (1.25, 34, 6),
    "Indonesia": (1.05, -6, 20),
    "New Guinea": (1.35, 14, -6),
    "Western Australia": (1, 10, 8),
    "Eastern Australia": (1, 10, 8),
}
NUDGES = {
    "Northwest Territory": (8, 0),
    "Scandinavia": (-2, -6),
    "Southern Europe": (0, 2),
    "Western Australia": (-10, -2),
    "Eastern Australia": (8, 10),
    "Indonesia": (40, -14),
    "Great Britain": (-6, -10),
    "Western Europe": (4, -6),
    "Peru": (-8, -10),
    "Argentina": (-4, 10),
    "Middle East": (4, -4),
    "Yakutsk": (0, -4),
}


def read_countries(path):
    topology = json.loads(path.read_text())
    scale, origin = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + origin for arc in topology["arcs"]]

    def outline(ring, name):
        points = np.concatenate([arcs[i] if i >= 0 else arcs[~i][::-1] for i in ring])
        if name == RUSSIA:  # It crosses the date line.
            points[:, 0] %= 360
        return points

    countries = {}
    for country in topology["objects"]["countries"]["geometries"]:
        name = country["properties"]["name"]
        parts = country["arcs"] if country["type"] == "MultiPolygon" else [country["arcs"]]
        shapes = [Polygon(outline(rings[0], name)).buffer(0) for rings in parts]
        countries[name] = shapely.union_all(shapes)
    return {name: land for name, land in countries.items() if name not in ("Antarctica", "Fiji")}


def cut(countries):
    territories = {}
    for territory, names, within in CUTS:
        for name in names.split("|") if names else countries:
            piece = countries[name] & within if within else countries[name]
            if not piece.is_empty:
                countries[name] -= piece
                territories[territory] = piece | territories.get(territory, piece)
    return territories


def stretched(name, land):
    is_new = land.centroid.x < -30
    xs, ys = (NEW_WORLD_X, NEW_WORLD_Y) if is_new else (OLD_WORLD_X, OLD_WORLD_Y)

    def place(points):
        lon, lat = points.T
        west = np.interp(lat, [8, 30], [46, 0]) * is_new  # Widens the South Atlantic.
        x = np.interp(lon, *xs) - west + np.interp(lat, [8, 30], [1, 0]) * is_new * (lon + 85) * 0.9
        return np.column_stack([x, np.interp(lat, *ys)])

    factor, right, down = ISLANDS.get(name, (1, 0, 0))
    land = shapely.transform(land.segmentize(1), place).buffer(0)
    land = affinity.translate(affinity.scale(land, factor, factor), right, down)
    return tidied(land.buffer(1.6).buffer(-1.3))


def tidied(land):
    parts = [Polygon(part.exterior) for part in shapely.get_parts(land) if part.area > 70]
    return shapely.union_all(parts).simplify(0.75)


def path_of(land):
    rings = [np.round(part.exterior.coords).astype(int) for part in shapely.get_parts(land)]
    steps = [" ".join(map(str, np.diff(ring[:-1], axis=0).flat)) for ring in rings]
    path = "".join(f"M{r[0][0]} {r[0][1]}l{s}z" for r, s in zip(rings, steps, strict=True))
    return path.replace(" -", "-")


def route(one, other):
    """From a little way inland to a little way inland, or off both edges of the map."""
    a, b = nearest_points(one.buffer(-4), other.buffer(-4))
    if a.distance(b) < WIDTH / 2:
        return [f"M{a.x:.0f} {a.y:.0f}L{b.x:.0f} {b.y:.0f}"]
    inland = shapely.get_coordinates((one | other).buffer(-4)).round().astype(int).tolist()
    (west, y), (east, east_y) = min(inland), max(inland)
    return [f"M{west} {y}H-400", f"M{east} {east_y}H{WIDTH + 400}"]


def main():
    world = classic_world()
    territories = cut(read_countries(Path(sys.argv[1])))
    lands = {name: stretched(name, territories[name]) for name in world.neighbours}
    routes = []
    for one, other in itertools.combinations(lands, 2):
        shared = (lands[one].buffer(1) & lands[other].buffer(1)).area
        if other not in world.neighbours[one]:
            if shared:
                sys.exit(f"{one} touches {other}, which the rules keep apart. Move or recut one.")
        elif shared < 30:
            routes += [[one, other, path] for path in route(lands[one], lands[other])]

    lines = [f"// Made by tools/{Path(__file__).name} from Natural Earth. Edit that, not this.", ""]
    lines += [f"export const [WIDTH, HEIGHT] = [{WIDTH}, {HEIGHT}];", "export const LANDS = {"]
    for name, land in lands.items():
        heart = polylabel(max(shapely.get_parts(land), key=lambda part: part.area), 0.5)
        x, y = np.round(np.add(heart.coords[0], NUDGES.get(name, (0, 0)))).astype(int)
        lines.append(f'  "{name}": {{ x: {x}, y: {y}, outline: "{path_of(land)}" }},')
    lines += ["};", "export const CONTINENTS = {"]
    for name, region in world.regions.items():
        whole = shapely.union_all([lands[each].buffer(1.5) for each in region.territories])
        lines.append(f'  "{name}": "{path_of(tidied(whole.buffer(-1)))}",')
    lines += ["};", "export const ROUTES = [", *[f"  {json.dumps(r)}," for r in routes], "];", ""]
    shallows = shapely.union_all([land.buffer(9) for land in lands.values()]).buffer(-1)
    lines.insert(-1, f'export const SHALLOWS = "{path_of(tidied(shallows).simplify(1))}";')
    OUT.write_text("\n".join(lines))


if __name__ == "__main__":
    main()
