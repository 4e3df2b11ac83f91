"""What becomes of islands that hold no seed: islets, parts of a nearby province, or scenery."""

from dataclasses import dataclass, field

import numpy as np
import shapely as sh
from shapely import affinity

from .plan import Plan, Shapes
from .projection import project

MAIN_ISLET, LESSER_ISLET = 620.0, 36.0  # The least area that each is drawn with.
ARCHIPELAGO = 130.0  # How far from its seed an island territory's islets lie.
OFFSHORE = 16.0  # An island this near a province can be part of it.


@dataclass
class Islands:
    islets: Shapes = field(default_factory=dict)
    offshore: dict[str, list[sh.Polygon]] = field(default_factory=dict)
    scenery: list[sh.Geometry] = field(default_factory=list)


def swell(island: sh.Geometry, area: float) -> sh.Geometry:
    zoom = max(1.0, float(np.sqrt(area / island.area)))
    return affinity.scale(island, zoom, zoom, origin="centroid")


def archipelago(plan: Plan, key: str, water: sh.Geometry, real: sh.STRtree) -> sh.Geometry:
    """Draw a territory's real islands large enough to see."""
    seed = sh.Point(project(plan, plan.regions[key].seeds[0])[0])
    near = real.geometries[real.query(seed, "dwithin", ARCHIPELAGO)]
    room = water.buffer(-4)
    near = sorted((part for part in near if room.contains(part.centroid)), key=seed.distance)
    if not near or seed.distance(near[0]) > 30:  # Natural Earth leaves out the smallest atolls.
        near.insert(0, affinity.rotate(affinity.scale(seed.buffer(1, 3), 1.4, 1), -25))
    main = swell(near[0], MAIN_ISLET).buffer(2.5).buffer(-1)
    lesser = [swell(part, LESSER_ISLET).buffer(0.8) for part in near[1:]]
    lesser = [part for part in lesser if part.distance(main) > 1 and room.contains(part)]
    return sh.union_all([main & room, *lesser]).simplify(0.4)


def settle(plan: Plan, shapes: Shapes, strays: list[sh.Polygon], countries: Shapes) -> Islands:
    found, frame = Islands(), sh.box(0, 0, *plan["size"])
    real = sh.STRtree([part for shape in countries.values() for part in sh.get_parts(shape)])
    for key, region in plan.regions.items():
        if "island" in region.marks:
            found.islets[key] = archipelago(plan, key, shapes[key], real)
    islets = sh.union_all(list(found.islets.values()))
    keys, tree = list(shapes), sh.STRtree(list(shapes.values()))
    for island in strays:
        if island.area < plan["smallestIsland"] or island.intersects(islets):
            continue
        island = sh.set_precision(island.buffer(-0.6).buffer(0.6).simplify(0.5) & frame, 0.1)
        if island.is_empty:
            continue
        beneath = [keys[i] for i in tree.query(island, "dwithin", 0.5)]
        if not all(plan.regions[key].water for key in beneath):
            continue
        shores = [
            keys[i]
            for i in tree.query(island, "dwithin", OFFSHORE)
            if not plan.regions[keys[i]].water
        ]
        shores.sort(key=lambda key: island.distance(shapes[key]))
        enclosed = len(beneath) == 1 and frame.contains_properly(island)
        if shores and enclosed and shapes[shores[0]].intersects(shapes[beneath[0]]):
            found.offshore.setdefault(shores[0], []).extend(sh.get_parts(island))
        else:
            found.scenery.append(island)
    return found
