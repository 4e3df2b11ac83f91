"""A colour for each nation: one palette, dealt so that near neighbours differ most."""

from itertools import combinations

import numpy as np
from scipy.sparse.csgraph import shortest_path
from skimage.color import lab2rgb, rgb2lab

from .plan import Array, Json

# Each ring of the palette: lightness, chroma, first and last hue in degrees, and how many shades.
# The darkest ring skips the yellows, which turn to mud on a dark ground.
RINGS = ((83, 46, 10, 348, 16), (69, 52, 125, 425, 15), (56, 46, 140, 400, 11))


def palette() -> Array:
    """In CIELAB."""
    shades = []
    for lightness, chroma, first, last, count in RINGS:
        hue = np.radians(np.linspace(first, last, count))
        shades.append(
            np.column_stack([np.full(count, lightness), chroma * np.cos(hue), chroma * np.sin(hue)])
        )
    return np.asarray(rgb2lab(lab2rgb(np.vstack(shades))))  # Clipped to what a screen shows.


def nearness(powers: list[Json], provinces: list[Json]) -> Array:
    """Weigh each pair of nations by the borders between their homes."""
    index = {province["id"]: i for i, province in enumerate(provinces)}
    graph = np.zeros((len(index), len(index)))
    for i, province in enumerate(provinces):
        graph[i, [index[other] for other in province["borders"]]] = 1
    steps = shortest_path(graph, unweighted=True)
    homes = [[index[key] for key in power["home"]] for power in powers]
    apart = np.array([[steps[np.ix_(a, b)].min() for a in homes] for b in homes])
    return np.asarray(np.where(apart > 0, 0.4**apart, 0))


def deal(powers: list[Json], provinces: list[Json], fixed: dict[str, str]) -> list[str]:
    """Keep the `fixed` colours, and swap the others for as long as that helps."""
    pinned = [i for i, power in enumerate(powers) if power["id"] in fixed]
    free = [i for i in range(len(powers)) if i not in pinned]
    shades, spare = np.zeros((len(powers), 3)), palette()
    for i in pinned:
        shades[i] = rgb2lab(np.array(list(bytes.fromhex(fixed[powers[i]["id"]][1:]))) / 255)
        spare = np.delete(spare, np.linalg.norm(spare - shades[i], axis=1).argmin(), axis=0)
    shades[free] = spare[: len(free)]
    weight = nearness(powers, provinces)

    def clash(shades: Array) -> float:
        return float(
            (weight * np.exp(-np.linalg.norm(shades - shades[:, None], axis=2) / 14)).sum()
        )

    best, improved = clash(shades), True
    while improved:
        improved = False
        for a, b in combinations(free, 2):
            trial = shades.copy()
            trial[[a, b]] = shades[[b, a]]
            if (cost := clash(trial)) < best - 1e-12:
                shades, best, improved = trial, cost, True
    return ["#" + bytes(rgb).hex() for rgb in np.rint(lab2rgb(shades) * 255).astype(np.uint8)]
