"""The grid of cells on which provinces are grown."""

import numpy as np
import shapely as sh

from .plan import Array, Plan


def grid_size(plan: Plan) -> tuple[int, int]:
    """Rows and columns."""
    width, height = plan["size"]
    return round(height * plan["cellsPerUnit"]), round(width * plan["cellsPerUnit"])


def under(plan: Plan, line: sh.Geometry) -> tuple[Array, Array]:
    """Give the rows and columns under a point or line."""
    density = plan["cellsPerUnit"]
    xy = (sh.get_coordinates(line.segmentize(0.4 / density)) * density).astype(int)
    xy = xy[((xy >= 0) & (xy < grid_size(plan)[::-1])).all(axis=1)]
    return xy[:, 1], xy[:, 0]


def inside(plan: Plan, area: sh.Geometry) -> Array:
    """Mark the cells whose middles lie in an area."""
    density, mask = plan["cellsPerUnit"], np.zeros(grid_size(plan), bool)
    for part in sh.get_parts(area):
        corners = np.array(part.bounds) * density + [0, 0, 1, 1]
        left, top, right, bottom = np.clip(corners, 0, mask.shape[::-1] * 2).astype(int)
        y, x = np.ogrid[top:bottom, left:right]
        sh.prepare(part)
        mask[top:bottom, left:right] |= sh.contains_xy(
            part, (x + 0.5) / density, (y + 0.5) / density
        )
    return mask


def around(shape: tuple[int, ...], row: int, column: int, reach: int) -> tuple[slice, slice]:
    """A square window, clipped to the grid."""
    rows = slice(max(row - reach, 0), min(row + reach + 1, shape[0]))
    return rows, slice(max(column - reach, 0), min(column + reach + 1, shape[1]))
