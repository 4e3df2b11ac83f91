"""The shapes file: outlines, anchors, bridges and canals."""

from typing import Any

import numpy as np
import shapely as sh
from shapely import affinity

from .anchors import Ground, anchors
from .islands import Islands
from .outlines import deepest, rings
from .plan import Array, Json, Plan, Shapes
from .projection import project, stroke
from .routes import Shores

LANDFALL = 5.0  # How far a bridge's line runs onto each shore.


def segment(ends: Any) -> list[Any]:
    return list(np.round(ends, 1).tolist())


def bridge(plan: Plan, a: sh.Geometry, b: sh.Geometry) -> list[Any]:
    """Give the shortest crossing. One over the seam is drawn as two lines."""
    width = plan["size"][0]
    lines = [sh.shortest_line(a, affinity.translate(b, shift)) for shift in (0, -width, width)]
    start, end = np.array(min(lines, key=lambda line: line.length).coords)
    reach = (end - start) / max(float(np.hypot(*(end - start))), 0.1) * LANDFALL
    line = sh.LineString([start - reach, end + reach])
    pieces = [
        affinity.translate(line, shift) & sh.box(0, 0, *plan["size"])
        for shift in (0, -width, width)
    ]
    return [segment(sh.get_coordinates(piece)) for piece in pieces if piece.length]


def standing_room(plan: Plan, key: str, shape: sh.Geometry, obstacles: sh.STRtree) -> Ground:
    if not plan["wraps"]:
        return Ground(shape, 2)
    if plan.regions[key].water:
        shape -= sh.union_all(obstacles.geometries[obstacles.query(shape)])
    return Ground(shape.simplify(0.6), max(2, float(np.sqrt(shape.area)) / 36))


def province(
    plan: Plan, key: str, ground: Ground, islets: sh.Geometry | None, coasts: Shores
) -> tuple[Json, float]:
    region = plan.regions[key]
    home, city = (
        None if at is None else project(plan, [at])[0] for at in (region.at, region.centre)
    )
    if islets is None:
        entry, tightest = anchors(ground, region.name, home, city)
    else:  # The centre stands on the main islet, and the rest in the water beside it.
        main = min(sh.get_parts(islets), key=stroke(plan, region.seeds[0]).distance)
        entry, tightest = anchors(ground, region.name, deepest(main), None)
        entry |= {"islets": rings(islets)} | (
            {} if city is None else {"centre": segment(deepest(main))}
        )
    harbours: dict[str, Array] = {
        name: project(plan, [at])[0] for name, at in region.coasts.items()
    }
    for place, shore in sorted(coasts.get(key, {}).items()):
        if place != key:
            harbours[place[4:]] = np.array(
                sh.shortest_line(shore.line, shore.line.centroid).coords[0]
            )
    if harbours:
        entry["coasts"] = {name: ground.near(at, entry) for name, at in harbours.items()}
    return entry, tightest


def build(
    plan: Plan, shapes: Shapes, islands: Islands, coasts: Shores
) -> tuple[Json, dict[str, float]]:
    """Also give each province's tightest clearance."""
    offshore = [part for parts in islands.offshore.values() for part in parts]
    obstacles = sh.STRtree([*islands.scenery, *islands.islets.values(), *offshore])
    provinces, clearance = {}, {}
    scenery, lakes = [ring for island in islands.scenery for ring in rings(island)], []
    for key, region in plan.regions.items():
        outline = rings(shapes[key])
        if "scenery" in region.marks:
            scenery += outline
            lakes += outline if region.water else []
            continue
        ground = standing_room(plan, key, shapes[key], obstacles)
        entry, clearance[key] = province(plan, key, ground, islands.islets.get(key), coasts)
        outline += rings(sh.MultiPolygon(islands.offshore.get(key, [])))
        provinces[key] = (
            {"rings": outline} | entry | ({"lake": True} if "lake" in region.marks else {})
        )
    ashore = shapes | islands.islets
    file = {
        "format": 1,
        "size": plan["size"],
        "wraps": plan["wraps"],
        "provinces": dict(sorted(provinces.items())),
    }
    file |= {"scenery": scenery, "lakes": lakes}
    if plan.powers:
        file["bridges"] = [
            line for a, b in plan["bridges"] for line in bridge(plan, ashore[a], ashore[b])
        ]
        file["canals"] = [segment(project(plan, ends)) for ends in plan["canals"].values()]
    return file, clearance
