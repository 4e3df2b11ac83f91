"""From labelled cells to smooth outlines whose neighbours share their vertices."""

from typing import Any

import numpy as np
import shapely as sh
from scipy import ndimage as ndi

from .plan import Array, Plan, PlanError, Shapes


def deepest(shape: sh.Geometry) -> Array:
    """Find the point that lies deepest inside a shape."""
    return np.array(sh.maximum_inscribed_circle(shape, 0.3).coords[0])


def smooth(xy: Array, sigma: float) -> Array:
    if (xy[0] == xy[-1]).all():
        return np.asarray(
            ndi.gaussian_filter1d(xy[:-1], sigma, axis=0, mode="wrap")[[*range(len(xy) - 1), 0]]
        )
    pad = int(4 * sigma) + 1
    xy = np.pad(xy, ((pad, pad), (0, 0)), "reflect", reflect_type="odd")  # This pins both ends.
    return np.asarray(ndi.gaussian_filter1d(xy, sigma, axis=0)[pad:-pad])


def smooth_at_sea(xy: Array, sigmas: list[float], ashore: Array) -> Array:
    """Use the first strength that keeps the line off the land, or failing that the last."""
    for sigma in sigmas:
        line = smooth(xy, sigma)
        x, y = (line[2:-2] + 1).astype(int).T
        if not ashore[y, x].any():
            break
    return line


def trace(plan: Plan, labels: Array, land: Array) -> Shapes:
    """Trace every border once, smooth it between its junctions, and rebuild the faces."""
    density, ids = plan["cellsPerUnit"], list(plan.regions)
    on_land, at_sea, tolerance = plan["smoothing"].values()
    padded, ashore = np.pad(labels, 1), np.pad(land, 1)
    down = np.argwhere(padded[1:-1, 1:] != padded[1:-1, :-1])[:, ::-1]
    across = np.argwhere(padded[1:, 1:-1] != padded[:-1, 1:-1])[:, ::-1]
    edges = np.vstack([np.stack([down, down + [0, 1]], 1), np.stack([across, across + [1, 0]], 1)])
    arcs = []
    for line in sh.get_parts(sh.line_merge(sh.multilinestrings(edges.astype(float)))):
        xy = np.array(line.coords)
        x, y = xy[len(xy) // 2].astype(int)
        if padded[y : y + 2, x : x + 2].all() and len(xy) > 3:  # The frame stays straight.
            if ashore[y : y + 2, x : x + 2].any():
                xy = smooth(xy, density * on_land)
            else:
                xy = smooth_at_sea(xy, [density * sigma for sigma in at_sea], ashore)
        arcs.append(sh.LineString(xy / density).simplify(tolerance))
    faces: dict[str, list[sh.Polygon]] = {key: [] for key in ids}
    for face in sh.get_parts(sh.polygonize(sh.get_parts(sh.union_all(arcs, grid_size=0.1)))):
        x, y = (deepest(face) * density).astype(int)
        faces[ids[labels[y, x] - 1]].append(face)
    if empty := [key for key, parts in faces.items() if not parts]:
        raise PlanError(f"no room is left for {', '.join(empty)}")
    return {key: sh.union_all(parts) for key, parts in faces.items()}


def rings(shape: sh.Geometry) -> list[Any]:
    """List outer rings, largest first, without a repeated closing point."""
    parts = sorted((part for part in sh.get_parts(shape) if part.area), key=lambda part: -part.area)
    return [np.round(part.exterior.coords[:-1], 1).tolist() for part in parts]
