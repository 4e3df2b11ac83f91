"""Natural Earth's countries, as the npm package world-atlas encodes them."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import shapely as sh

from .plan import Json, Plan, Shapes
from .projection import place


@dataclass
class Earth:
    """In map units."""

    countries: Shapes
    borders: list[sh.Geometry]  # Those that the plan follows.


def read(topology: Json, plan: Plan) -> Earth:
    """Decode the TopoJSON countries inside the plan's lon/lat window."""
    scale, shift = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + shift for arc in topology["arcs"]]
    window = sh.box(*plan["projection"]["window"])
    uses: Counter[int] = Counter()

    def ring(indices: list[int]) -> sh.Geometry:
        uses.update({max(i, ~i) for i in indices})
        points = np.vstack([arcs[i] if i >= 0 else arcs[~i][::-1] for i in indices])
        points[:, 0] = np.unwrap(points[:, 0], period=360)
        if abs(points[0, 0] - points[-1, 0]) > 180:  # Antarctica circles the pole.
            points = np.vstack([points, [[points[-1, 0], -90], [points[0, 0], -90]]])
        turns = [sh.Polygon(points + [lon, 0]) for lon in (-360, 0, 360)]
        return (
            sh.union_all([turn.buffer(0) for turn in turns if turn.envelope.intersects(window)])
            & window
        )

    countries: Shapes = {}
    for item in topology["objects"]["countries"]["geometries"]:
        name = item["properties"]["name"]
        if name in plan["projection"]["omit"]:
            continue
        polygons = item["arcs"] if item["type"] == "MultiPolygon" else [item["arcs"]]
        if name == "Antarctica":  # Its coast is written as a hole in a ring round the pole.
            shape = sh.union_all([ring(r) for p in polygons for r in p])
        else:
            shape = sh.union_all(
                [ring(p[0]) - sh.union_all([ring(h) for h in p[1:]]) for p in polygons]
            )
        if shape.area:
            shape = place(plan, shape)
            countries[name] = (
                shape.simplify(0.3).buffer(0.5, 2) if plan["wraps"] else shape.buffer(0.3)
            )
    if plan["follow"] == "all":
        borders = [place(plan, sh.LineString(arcs[i])) for i, count in uses.items() if count > 1]
    else:
        borders = [countries[a].boundary & countries[b] for a, b in plan["follow"]]
    return Earth(countries, borders)
