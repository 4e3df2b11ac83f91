"""From longitude and latitude to map units."""

from typing import Any

import numpy as np
import shapely as sh
from pyproj import Proj
from scipy.interpolate import make_interp_spline

from .plan import Array, Json, Plan

SEAM_FADE = 700.0  # Lenses fade out over this distance, so that the two edges match.


def graduated(rates: list[list[float]], degrees: Array, length: float) -> Array:
    """Place degrees along an axis whose scale varies, given as [degree, relative scale] pairs."""
    knots, scale = np.array(rates).T
    steps = np.arange(knots[0] - 60, knots[-1] + 60, 0.05)
    along = np.cumsum(np.interp(steps, knots, scale))
    first, last = np.interp(knots[[0, -1]], steps, along)
    return np.asarray((np.interp(degrees, steps, along) - first) / (last - first) * length)


def project(plan: Plan, lonlat: Any) -> Array:
    """Project, magnify under each lens, then frame."""
    spec, (width, height) = plan["projection"], plan["size"]
    lon, lat = np.vstack([[lens["at"] for lens in spec["lenses"]], lonlat]).T
    if plan["wraps"]:
        xy = np.column_stack(
            [graduated(spec["east"], lon, width), graduated(spec["north"], lat, height)]
        )
        fade = np.sin(
            np.clip(np.minimum(xy[:, :1], width - xy[:, :1]) / SEAM_FADE, 0, 1) * np.pi / 2
        )
        return np.asarray((magnify(spec["lenses"], xy, fade) - [0, height]) * [1, -1])
    xy = magnify(spec["lenses"], np.column_stack(Proj(spec["proj"])(lon, lat)) / 1000, 1.0)
    return np.asarray((xy - spec["topLeftKm"]) * [1, -1] / spec["kmPerUnit"])


def magnify(lenses: list[Json], xy: Array, strength: Array | float) -> Array:
    """The first rows are the lenses' own centres, which each earlier lens moves too."""
    for i, lens in enumerate(lenses):
        turn = np.radians(lens["angle"])
        axes = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
        local = (xy - xy[i]) @ axes.T
        weight = (1 + ((local / lens["radius"]) ** 2).sum(axis=1, keepdims=True)) ** -1.5
        xy = xy + (local * weight * strength * (np.array(lens["zoom"]) - 1)) @ axes
    return xy[len(lenses) :]


def place(plan: Plan, shape: sh.Geometry) -> sh.Geometry:
    """Project a whole shape."""
    return sh.transform(shape.segmentize(0.25), lambda lonlat: project(plan, lonlat))


def stroke(plan: Plan, lonlat: Any, curved: bool = False) -> sh.Geometry:
    """Make a point, a polyline or a spline from a list of lon/lat pairs."""
    xy = project(plan, lonlat)
    if curved and len(xy) > 2:
        along = np.r_[0, np.cumsum(np.hypot(*np.diff(xy, axis=0).T))]
        xy = make_interp_spline(along, xy, k=2)(np.linspace(0, along[-1], 60))
    return sh.LineString(xy) if len(xy) > 1 else sh.Point(xy[0])


def brush(plan: Plan, key: str) -> list[sh.Geometry]:
    """Give the areas under one of the plan's sets of wide strokes."""
    edits = plan.settings.get(key, {}).values()
    return [stroke(plan, edit["line"]).buffer(edit["width"] / 2) for edit in edits]
