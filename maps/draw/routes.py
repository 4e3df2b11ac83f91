"""Borders, coasts and routes, read off the outlines."""

from dataclasses import dataclass
from itertools import permutations

import numpy as np
import shapely as sh

from .plan import Json, Plan, Shapes

Contacts = dict[str, dict[str, sh.Geometry]]

COMPASS = {"nc": (0, -1), "sc": (0, 1), "ec": (1, 0), "wc": (-1, 0)}


@dataclass
class Shore:
    """An unbroken coast, or several that lie on the same sea."""

    line: sh.Geometry
    seas: set[str]


Shores = dict[str, dict[str, Shore]]  # By province, then by place: `lon`, or `mad/nc`.


def contacts(shapes: Shapes) -> Contacts:
    """Give the line that each province shares with each neighbour."""
    keys, edges = list(shapes), [shape.boundary for shape in shapes.values()]
    found: Contacts = {key: {} for key in keys}
    for a, b in sh.STRtree(edges).query(edges, "intersects").T:
        if a < b and (line := edges[a] & edges[b]).length:
            line = sh.line_merge(
                sh.multilinestrings([part for part in sh.get_parts(line) if part.length])
            )
            found[keys[a]][keys[b]] = found[keys[b]][keys[a]] = line
    return found


def stretches(plan: Plan, touching: dict[str, sh.Geometry]) -> list[Shore]:
    found: list[Shore] = []
    for sea, line in touching.items():
        if plan.regions[sea].navigable:
            joined = [shore for shore in found if shore.line.intersects(line)]
            found = [shore for shore in found if shore not in joined]
            seas = {sea}.union(*(shore.seas for shore in joined))
            found.append(Shore(sh.union_all([line, *(shore.line for shore in joined)]), seas))
    return found


def shores(plan: Plan, touching: Contacts) -> Shores:
    """Name each province's separate coasts by the way that they face. A canal joins them."""
    named: Shores = {}
    for key, region in plan.regions.items():
        found = (
            [] if region.water or "impassable" in region.marks else stretches(plan, touching[key])
        )
        if len(found) > 1 and "canal" not in region.marks:
            middles = np.array([shore.line.centroid.coords[0] for shore in found])
            facing = middles - middles.mean(axis=0)
            names = max(
                permutations(COMPASS, len(found)),
                key=lambda names: (facing * [COMPASS[n] for n in names]).sum(),
            )
            named[key] = {f"{key}/{name}": shore for name, shore in zip(names, found, strict=True)}
        elif found:
            whole = sh.union_all([shore.line for shore in found])
            named[key] = {key: Shore(whole, set().union(*(shore.seas for shore in found)))}
    return named


def sailing(plan: Plan, touching: Contacts, coasts: Shores) -> dict[str, set[str]]:
    """A fleet follows a coast into the next province only where the two shores meet on one sea."""
    routes: dict[str, set[str]] = {}

    def join(a: str, b: str) -> None:
        routes.setdefault(a, set()).add(b)
        routes.setdefault(b, set()).add(a)

    for key, region in plan.regions.items():
        for other in touching[key]:
            if region.navigable and plan.regions[other].navigable:
                join(key, other)
            for here, shore in coasts.get(key, {}).items():
                if other in shore.seas:
                    join(here, other)
                for there, next_shore in coasts.get(other, {}).items():
                    if shore.seas & next_shore.seas and shore.line.intersects(next_shore.line):
                        join(here, there)
    for a, b in plan["bridges"]:
        if a in coasts and b in coasts:
            ends = [(here, there) for here in coasts[a] for there in coasts[b]]
            join(
                *min(ends, key=lambda end: coasts[a][end[0]].line.distance(coasts[b][end[1]].line))
            )
    return routes


def routes(plan: Plan, touching: Contacts, coasts: Shores) -> dict[str, Json]:
    """Give each province's `borders`, `army`, and `fleet` or `coasts`."""
    by_sea = sailing(plan, touching, coasts)
    dry = {
        key
        for key, region in plan.regions.items()
        if not region.water and "impassable" not in region.marks
    }
    found = {}
    for key in plan.regions:
        bridged = {end for bridge in plan["bridges"] if key in bridge for end in bridge} - {key}
        entry: Json = {"borders": sorted(touching[key].keys() | bridged)}
        entry["army"] = sorted(bridged | (touching[key].keys() & dry if key in dry else set()))
        entry["fleet"] = sorted(by_sea.get(key, ()))
        entry["coasts"] = {
            place[4:]: sorted(by_sea[place])
            for place in sorted(coasts.get(key, ()))
            if place != key
        }
        found[key] = {name: value for name, value in entry.items() if value}
    return found
