"""Growing provinces from their seeds. Label n is the plan's nth region, counting from 1."""

import numpy as np
import shapely as sh
from scipy import ndimage as ndi
from skimage.graph import MCP_Geometric

from .earth import Earth
from .plan import Array, Plan, PlanError
from .projection import brush, place, stroke
from .raster import around, grid_size, inside, under

WALL = 1e4  # What it costs to cross a fence, against about 1 for open country.
SEAM_MARGIN = 400  # How far the sea is repeated past each edge, in map units.
SNAP = 14  # How far a seed moves to get off a wall or the wrong side of a shore.


class Noise:
    """Seeded, smooth fields that make borders wander."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.random = plan, np.random.default_rng(plan["noiseSeed"])
        self.drift = np.dstack([self.field(3) * 0.9 + self.field(8) * 1.2 for _ in "xy"])

    def field(self, grain: float) -> Array:
        (width, height), step = self.plan["size"], 4 if self.plan["wraps"] else 1
        field = ndi.gaussian_filter(
            self.random.standard_normal((height // step, width // step)), grain / step
        )
        return np.asarray(
            ndi.zoom(field / field.std(), np.divide(grid_size(self.plan), field.shape), order=1)
        )

    def roughen(self, shape: sh.Geometry) -> sh.Geometry:
        def nudge(xy: Array) -> Array:
            last = np.array(self.drift.shape[1::-1]) - 1
            column, row = np.clip(xy * self.plan["cellsPerUnit"], 0, last).astype(int).T
            return np.asarray(xy + self.drift[row, column])

        return sh.transform(shape.segmentize(1), nudge)


def flood(start: Array, cost: Array, mask: Array) -> Array:
    """Give each masked cell the label of the seed that reaches it most cheaply."""
    start = start * mask
    search = MCP_Geometric(np.where(mask, cost, -1.0))
    came = search.find_costs(np.argwhere(start))[1].ravel()
    steps = np.asarray(search.offsets, int) @ [mask.shape[1], 1]
    parent = np.arange(came.size) - np.where(came >= 0, steps[came], 0)
    while (parent != (further := parent[parent])).any():
        parent = further
    return np.asarray(start.ravel()[parent].reshape(mask.shape))


def sow(plan: Plan, water: bool, open_ground: Array) -> Array:
    start = np.zeros(open_ground.shape, np.int32)
    for number, (key, region) in enumerate(plan.regions.items(), 1):
        for line in region.seeds if region.water == water else []:
            rows, columns = under(plan, stroke(plan, line))
            if plan.powers and len(rows) == 1:
                window = around(
                    start.shape, rows[0], columns[0], round(SNAP * plan["cellsPerUnit"])
                )
                free = np.argwhere(open_ground[window]) + [window[0].start, window[1].start]
                if not len(free):
                    raise PlanError(
                        f"the seed of {key} at {line[0]} is not on {'water' if water else 'land'}"
                    )
                rows, columns = free[np.hypot(*(free - [rows[0], columns[0]]).T).argmin()]
            start[rows, columns] = number
    return start


def walls(plan: Plan, fences: list[sh.Geometry]) -> Array:
    wall = np.zeros(grid_size(plan), bool)
    for fence in fences:
        wall[under(plan, fence)] = True
    return np.asarray(ndi.binary_dilation(wall))


def grow_land(plan: Plan, earth: Earth, land: Array, noise: Noise) -> Array:
    fences = [
        noise.roughen(stroke(plan, line)) for line in plan.settings.get("landFences", {}).values()
    ]
    wall = walls(plan, fences + earth.borders)
    if plan["follow"] == "all":  # The edited coast lies outside the real one, where borders stop.
        ends = sh.union_all(sh.buffer(sh.boundary(earth.borders), 5))
        wall |= inside(plan, ends) & ndi.binary_dilation(~land, iterations=3)
        wall &= ~inside(plan, sh.union_all(brush(plan, "unfollow")))
    cost = np.where(wall, WALL, np.exp(plan["roughness"] * noise.field(plan["grain"])))
    return flood(sow(plan, False, land & ~wall), cost, land)


def grow_seas(plan: Plan, land: Array) -> Array:
    wall = walls(
        plan,
        [stroke(plan, line, curved=True) for line in plan.settings.get("seaFences", {}).values()],
    )
    margin = round(SEAM_MARGIN * plan["cellsPerUnit"]) if plan["wraps"] else 0
    start = sow(plan, True, ~land)
    for number, region in enumerate(plan.regions.values(), 1):
        if "pole" in region.marks:  # A pole is its claim and no more.
            start[start == number] = 0
    layers = (start, np.where(wall, WALL, 1.0), ~land)
    labels = flood(*(np.pad(layer, ((0, 0), (margin, margin)), "wrap") for layer in layers))
    return labels[:, margin : margin + land.shape[1]]


def adopt(labels: Array, mask: Array) -> None:
    """Each island or pond that no seed reached joins its nearest region whole."""
    parts, count = ndi.label(mask & (labels == 0))
    if count:
        far, (row, column) = ndi.distance_transform_edt(labels * mask == 0, return_indices=True)
        for number, box in enumerate(ndi.find_objects(parts), 1):
            part = parts[box] == number
            nearest = far[box][part].argmin()
            labels[box][part] = labels[row[box][part][nearest], column[box][part][nearest]]


def partition(plan: Plan, earth: Earth, land: Array) -> Array:
    """Flood land and sea separately, then paint the plan's claims over them."""
    noise = Noise(plan)
    labels = grow_land(plan, earth, land, noise) + grow_seas(plan, land)
    for key, corners in plan.settings.get("claims", {}).items():
        water, claim = plan.regions[key].water, place(plan, sh.Polygon(corners))
        claim = claim if water else noise.roughen(claim).buffer(0)
        labels[inside(plan, claim) & (land != water)] = list(plan.regions).index(key) + 1
    for mask in (land, ~land):
        adopt(labels, mask)
    return labels
