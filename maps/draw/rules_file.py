"""The rules file of a board whose borders follow from its drawing."""

import unicodedata

from . import colours
from .plan import Json, Plan, Region
from .routes import Contacts, Shores, routes

VOTES_BY_CLASS = {"A": 4, "B": 3, "C": 2, "D": 1, "E": 0}


def plain(name: str) -> str:
    """Drop the accents."""
    return unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()


def terrain(region: Region, has_shore: bool) -> str:
    if special := region.marks & {"impassable", "island"}:
        return special.pop()
    return "sea" if region.water else "coast" if has_shore else "inland"


def province(key: str, region: Region, has_shore: bool) -> Json:
    typed = plain(region.name).lower().replace("'", "")
    entry = {
        "id": key,
        "name": region.name,
        "terrain": terrain(region, has_shore),
        "aliases": [typed] if typed != region.name.lower() else None,
        "centre": region.centre is not None,
        "star": "gold" if "capital" in region.marks else "red" if "star" in region.marks else None,
        "garrison": "garrison" in region.marks,
        "pole": "pole" in region.marks,
        "ocean": region.ocean,
    }
    return {name: value for name, value in entry.items() if value}


def build(plan: Plan, touching: Contacts, coasts: Shores) -> Json:
    ways, regions = routes(plan, touching, coasts), dict(sorted(plan.regions.items()))
    provinces = [
        province(key, region, key in coasts) | ways[key] for key, region in regions.items()
    ]
    powers = []
    for power in plan.powers:
        home = [key for key, region in regions.items() if region.home == power["id"]]
        capital = next(key for key in home if "capital" in regions[key].marks)
        centres = [key for key in home if regions[key].centre]
        powers.append(power | {"capital": capital, "centres": centres, "home": home})
    for power, colour in zip(powers, colours.deal(powers, provinces, plan["colours"]), strict=True):
        power["colour"] = colour
    bridges = sorted(sorted(pair) for pair in plan["bridges"] if pair[1] not in touching[pair[0]])
    stars = sum("star" in entry for entry in provinces)
    return {
        "format": 1,
        "id": plan.id,
        "name": plan["name"],
        "votes": {"base": stars // 2 + 1, "by_class": VOTES_BY_CLASS},
        "powers": sorted(powers, key=lambda power: power["id"]),
        "provinces": provinces,
        "exceptions": [{"between": pair, "why": "A land bridge."} for pair in bridges],
    }
