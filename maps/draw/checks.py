"""Faults of a drawing that only its generator can see. The Rust validator finds the rest."""

from .plan import Json, Plan
from .routes import Contacts

OVERHANG = 2.5  # How far a unit, label or dot may hang over a border.


def faults(plan: Plan, rules: Json, touching: Contacts, clearance: dict[str, float]) -> list[str]:
    excused = [set(exception["between"]) for exception in rules["exceptions"]]
    found = [f"cramped {key} ({room:.1f})" for key, room in clearance.items() if room < -OVERHANG]
    for a, b in plan.settings.get("bridges", []):
        if b in touching[a] and not (plan.regions[a].water or plan.regions[b].water):
            found.append(f"needless bridge {a}-{b}")
    for province in rules["provinces"]:
        key, drawn = province["id"], touching[province["id"]]
        for other in sorted({*drawn, *province["borders"]}):
            if other < key or {key, other} in excused:
                continue
            if other not in drawn:
                found.append(f"missing border {key}-{other}")
            elif other not in province["borders"]:
                found.append(f"extra border {key}-{other}")
            elif drawn[other].length < 8:
                found.append(f"short border {key}-{other} ({drawn[other].length:.0f})")
    return found


def changes(old: Json, new: Json) -> list[str]:
    """List the borders that a redrawing gains and loses, since each changes the game."""
    before, after = (
        {
            f"{p['id']}-{other}"
            for p in rules["provinces"]
            for other in p["borders"]
            if p["id"] < other
        }
        for rules in (old, new)
    )
    return [f"+{pair}" for pair in sorted(after - before)] + [
        f"-{pair}" for pair in sorted(before - after)
    ]
