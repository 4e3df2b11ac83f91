"""Where a province's unit, label, centre and dislodged unit go."""

from itertools import product

import numpy as np
import shapely as sh
from scipy import ndimage as ndi

from .outlines import deepest
from .plan import Array, Json

Pair = tuple[float, float]

UNIT, DOT, TEXT = 13.0, 6.0, 6.5  # Unit radius, centre-dot radius, half a label's height.
NOWHERE = np.full(2, 1e6)


def gap(xy: Array, to: Array, half: Pair = (0, 0)) -> Array:
    """The distance from each point to a box."""
    return np.asarray(np.hypot(*np.maximum(np.abs(xy - to) - half, 0).T))


class Ground:
    """A grid of points in a shape, and how deep inside it each lies."""

    def __init__(self, shape: sh.Geometry, step: float) -> None:
        left, top, right, bottom = shape.bounds
        self.shape, self.step, self.corner = shape, step, np.array([left, top])
        grid = np.mgrid[left:right:step, top:bottom:step].reshape(2, -1).T
        self.grid = grid[sh.contains_xy(shape, *grid.T)]
        self.depth = sh.distance(shape.boundary, sh.points(self.grid))
        self.field = np.zeros((int((right - left) / step) + 3, int((bottom - top) / step) + 3))
        self.field[tuple(np.rint((self.grid - self.corner) / step).astype(int).T + 1)] = self.depth

    def room(self, xy: Array, half: Pair = (0, 0)) -> Array:
        """The least depth under a box round each point."""
        spread = np.unique(np.array([*product((-1, -0.5, 0, 0.5, 1), (-1, 1))]) * half, axis=0)
        probes = (xy + spread[:, None] - self.corner) / self.step + 1
        return np.asarray(
            ndi.map_coordinates(self.field, np.moveaxis(probes, 2, 0), order=1).min(axis=0)
        )

    def near(self, point: Array, taken: Json) -> list[float]:
        """A spot for a fleet, close to a point on the shore and clear of the label and the dot."""
        label = gap(self.grid, np.array(taken["label"]), (14, 0)) - TEXT
        clear = np.minimum(label, gap(self.grid, np.array(taken.get("centre", NOWHERE))) - DOT)
        best = (
            30 * np.minimum(self.depth, 7) + 4 * np.minimum(clear, UNIT) - gap(self.grid, point)
        ).argmax()
        return [round(float(n), 1) for n in self.grid[best]]


def anchors(
    ground: Ground, name: str, home: Array | None, city: Array | None
) -> tuple[Json, float]:
    """Place the anchors near `home` and the dot near `city`; also give the tightest clearance."""
    grid, depth, room = ground.grid, ground.depth, ground.room
    home = deepest(ground.shape) if home is None else home
    dot = NOWHERE if city is None else city
    lines = name.split("\n")
    tall = 7 * (len(lines) - 1)
    short, full = (7, 0), (max(7, 3.3 * max(map(len, lines)) - 4), tall)  # Abbreviation and name.
    options = []
    for step in product((0, -8, 8, -16, 16, -24, 24), (23 + tall, -23 - tall)):
        fit = np.minimum(depth - UNIT, room(grid + step, short) - TEXT)
        clear = np.minimum(gap(grid, dot) - UNIT, gap(grid + step, dot, full) - TEXT) - DOT
        score = 6 * np.minimum(fit, 2) + np.minimum(fit, 10) + np.minimum(clear, 3) / 2
        score += (
            2 * np.minimum(room(grid + step, full), 9) - gap(grid + np.divide(step, 3), home) / 8
        )
        options.append((score.max() - abs(step[0]) / 9 + step[1] / 30, grid[score.argmax()], step))
    _, unit, step = max(options, key=lambda option: option[0])
    found = {"unit": unit, "label": unit + step}
    tightest = min(room(unit[None])[0] - UNIT, room(found["label"][None], short)[0] - TEXT)
    free = gap(grid, found["label"], full) - TEXT
    if city is not None:
        fit = np.minimum(np.minimum(depth, free), gap(grid, unit) - UNIT) - DOT
        best = (30 * np.minimum(fit, 2.5) - gap(grid, city)).argmax()
        found["centre"], tightest = grid[best], min(tightest, fit[best])
        free = np.minimum(free, gap(grid, grid[best]) - DOT)
    score = np.minimum(depth, UNIT) + np.minimum(free, UNIT) - 2 * abs(gap(grid, unit) - 1.6 * UNIT)
    found["dislodged"] = grid[(score + (grid - unit) @ [0.02, -0.02]).argmax()]
    return {key: xy.round(1).tolist() for key, xy in found.items()}, float(tightest)
