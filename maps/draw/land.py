"""The coastline: Natural Earth's, edited so that it can be played on."""

import numpy as np
import shapely as sh
from scipy import ndimage as ndi
from shapely import affinity

from .earth import Earth
from .plan import Array, Plan
from .projection import brush, stroke
from .raster import inside

OFFSHORE = 12.0  # A city this close to a shore counts as on it.


def enlarge(plan: Plan, land: sh.Geometry) -> sh.Geometry:
    """Swell the islands that are too small to hold a unit."""
    parts = list(sh.get_parts(land))
    tree = sh.STRtree(parts)
    for edit in plan["enlarge"].values():
        index = int(tree.query_nearest(stroke(plan, [edit["at"]]))[0])
        island = affinity.scale(parts[index], *edit["zoom"], origin="centroid")
        parts[index] = affinity.translate(island, *edit["shift"]).buffer(edit["grow"], 3)
    return sh.union_all(parts)


def coastline(plan: Plan, earth: Earth) -> sh.Geometry:
    """Close fjords and open straits."""
    countries = list(earth.countries.values())
    if "enlarge" in plan.settings:
        countries = [enlarge(plan, sh.union_all(countries))]
    out, back = plan["closing"]
    arc = 2 if plan["wraps"] else 16
    land = sh.union_all([*countries, *brush(plan, "fill")]).buffer(out, arc).buffer(-back, arc)
    return (land - sh.union_all(brush(plan, "carve"))).buffer(-0.9, arc).buffer(0.9, arc)


def split_off_strays(plan: Plan, land: sh.Geometry) -> tuple[sh.Geometry, list[sh.Polygon]]:
    """Set aside the islands that hold no seed, so that they make no borders."""
    parts = sh.get_parts(land)
    seeds = [
        stroke(plan, line)
        for region in plan.regions.values()
        if not region.water
        for line in region.seeds
    ]
    seeded = set(sh.STRtree(parts).query_nearest(seeds, max_distance=OFFSHORE)[1])
    strays = [sh.Polygon(part.exterior) for i, part in enumerate(parts) if i not in seeded]
    return sh.MultiPolygon(list(parts[sorted(seeded)])), strays


def mask(plan: Plan, land: sh.Geometry) -> Array:
    """Rasterise the land, dropping specks and ponds."""
    cells = inside(plan, land)
    for smallest in (plan["smallestIsland"], plan["smallestLake"]):  # Each pass also inverts.
        parts = ndi.label(cells)[0]
        cells = ~(
            cells & (np.bincount(parts.ravel())[parts] >= smallest * plan["cellsPerUnit"] ** 2)
        )
    return cells
