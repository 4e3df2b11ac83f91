"""A board's plan: the files in which its author says what to draw."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import shapely as sh
from numpy.typing import NDArray

Json = dict[str, Any]
Array = NDArray[Any]
Shapes = dict[str, sh.Geometry]
LonLat = list[float]

MARKS = {"capital", "centre", "star", "garrison", "canal", "island", "pole", "impassable", "lake"}


class PlanError(Exception):
    """A plan that cannot be drawn."""


@dataclass
class Region:
    """A province, or a piece of scenery, before it has a shape."""

    name: str
    water: bool
    seeds: list[list[LonLat]]
    marks: set[str] = field(default_factory=set)
    home: str | None = None
    ocean: str | None = None
    centre: LonLat | None = None
    at: LonLat | None = None
    coasts: dict[str, LonLat] = field(default_factory=dict)

    @property
    def navigable(self) -> bool:
        return self.water and not self.marks & {"impassable", "scenery"}


@dataclass
class Plan:
    """`powers` is empty where the rules file is given, and is only checked against the drawing."""

    id: str
    settings: Json
    regions: dict[str, Region]
    powers: list[Json]

    def __getitem__(self, key: str) -> Any:
        return self.settings[key]


def rows(path: Path, columns: int) -> Iterator[tuple[list[str], list[str]]]:
    """Give each row of a table, with the words of the `[heading]` above it."""
    heading: list[str] = []
    seen: set[str] = set()
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if line.startswith("["):
            heading = line.strip("[] ").split()
        elif line.strip() and not line.startswith("#"):
            cells = [cell.strip() for cell in line.split("|")]
            if len(cells) != columns:
                raise PlanError(f"{path.name}:{number}: expected {columns} columns")
            if cells[0] in seen:
                raise PlanError(f"{path.name}:{number}: {cells[0]} is listed twice")
            seen.add(cells[0])
            yield heading, cells


def settings_of(marks: str) -> dict[str, str]:
    """Read `range=3 fleet` as a dictionary."""
    return {key: value for key, _, value in (mark.partition("=") for mark in marks.split())}


def tabled_region(heading: list[str], cells: list[str]) -> Region:
    key, name, text, places = cells
    marks = settings_of(text)
    home = marks.pop("home", heading[1] if heading[0] == "home" else None)
    if unknown := marks.keys() - MARKS:
        raise PlanError(f"{key} has the unknown mark {min(unknown)}")
    seeds = [[[float(n) for n in place.split(",")]] for place in places.split()]
    ocean = heading[1] if heading[0] == "ocean" else None
    city = seeds[0][0]
    return Region(
        name,
        ocean is not None or "lake" in marks,
        seeds,
        set(marks),
        home,
        ocean,
        centre=city if marks.keys() & {"capital", "centre", "star"} else None,
        at=city if marks.keys() & {"island", "pole"} else None,
    )


def tabled_power(cells: list[str]) -> Json:
    tag, name, adjective, rank, text = cells
    marks = settings_of(text)
    power: Json = {"id": tag, "key": name.lower().replace(" ", "-"), "name": name}
    power |= {"adjective": adjective, "class": rank}
    if reach := marks.get("range"):
        power["nuclear_range"] = reach if reach == "unlimited" else {"spaces": int(reach)}
    return power | {"default_build": "fleet" if "fleet" in marks else "army"}


def listed_region(entry: Json, *marks: str) -> Region:
    kind = entry["kind"]
    hints = {key: entry[key] for key in ("centre", "at", "coasts") if key in entry}
    water = kind in ("sea", "lake")
    return Region(
        entry.get("name", ""), water, entry["seeds"], {kind, *marks} - {"sea", "land"}, **hints
    )


def load(folder: Path) -> Plan:
    """Read `plan.json`, and the tables beside it unless it lists its own provinces."""
    settings = json.loads((folder / "plan.json").read_text(encoding="utf-8"))
    if "provinces" in settings:
        regions = {key: listed_region(entry) for key, entry in settings["provinces"].items()}
        regions |= {
            key: listed_region(entry, "scenery") for key, entry in settings["scenery"].items()
        }
        return Plan(folder.name, settings, regions, [])
    regions = {
        cells[0]: tabled_region(heading, cells)
        for heading, cells in rows(folder / "provinces.txt", 4)
    }
    powers = [tabled_power(cells) for _, cells in rows(folder / "powers.txt", 5)]
    for power in powers:
        if (
            sum(
                region.home == power["id"] and "capital" in region.marks
                for region in regions.values()
            )
            != 1
        ):
            raise PlanError(f"{power['id']} needs exactly one capital")
    if (
        strangers := {*settings["claims"], *(end for pair in settings["bridges"] for end in pair)}
        - regions.keys()
    ):
        raise PlanError(f"plan.json names {min(strangers)}, which is not a province")
    return Plan(folder.name, settings, regions, powers)
