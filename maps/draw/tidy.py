"""Making every border of a grown map plain to see: no crumbs, and none too short."""

import numpy as np
from scipy import ndimage as ndi

from .plan import Array, Plan
from .raster import around

CRUMB = 2000  # A detached piece smaller than this, in square map units, joins a neighbour.
ROUNDS = 6


def sweep_crumbs(plan: Plan, labels: Array, land: Array) -> None:
    for number, box in enumerate(ndi.find_objects(labels), 1):
        if box is None:
            continue
        box = tuple(slice(max(span.start - 1, 0), span.stop + 1) for span in box)
        view, ashore = labels[box], land[box]
        parts, count = ndi.label(view == number)
        sizes = np.bincount(parts.ravel())[1:] if count > 1 else np.zeros(0)
        for index in np.flatnonzero(
            sizes < min(CRUMB * plan["cellsPerUnit"] ** 2, sizes.max(initial=0))
        ):
            crumb = parts == index + 1
            if (
                box[1].start == 0
                and crumb[:, 0].any()
                or box[1].stop > labels.shape[1]
                and crumb[:, -1].any()
            ):
                continue  # It goes on across the seam.
            rim = view[ndi.binary_dilation(crumb) & ~crumb & (ashore == ashore[crumb][0])]
            if rim.size:
                view[crumb] = np.bincount(rim).argmax()


def short_borders(labels: Array, shortest: float) -> list[tuple[int, int, Array]]:
    """Give the two labels and a middle cell of each border that spans too few cells."""
    cells, pairs = [], []
    for a, b in ((labels[:, :-1], labels[:, 1:]), (labels[:-1], labels[1:])):
        differ = a != b
        cells.append(np.argwhere(differ))
        pairs.append(
            np.minimum(a[differ], b[differ]).astype(int) << 16 | np.maximum(a[differ], b[differ])
        )
    cell, pair = np.vstack(cells), np.concatenate(pairs)
    found = []
    for key, count in zip(*np.unique(pair, return_counts=True), strict=True):
        if count < 3 * shortest:
            line = cell[pair == key]
            if np.hypot(*np.ptp(line, axis=0)) < shortest:
                found.append(
                    (key >> 16, key & 0xFFFF, line[np.hypot(*(line - line.mean(0)).T).argmin()])
                )
    return found


def widen(labels: Array, land: Array, a: int, b: int, at: Array, radius: float) -> None:
    """Share a disc round a short border between its two provinces."""
    window = around(labels.shape, at[0], at[1], int(radius) + 2)
    view, ashore = labels[window], land[window]
    y, x = np.ogrid[window]
    disc = np.hypot(y - at[0], x - at[1]) <= radius
    for ground in (ashore, ~ashore):
        theirs = ground & ((view == a) | (view == b))
        if theirs.any():
            reached = ndi.binary_propagation(theirs, mask=ground & disc)
            row, column = ndi.distance_transform_edt(
                ~theirs, return_distances=False, return_indices=True
            )
            view[reached] = view[row, column][reached]


def tidy(plan: Plan, labels: Array, land: Array) -> None:
    shortest = plan["shortestBorder"] * plan["cellsPerUnit"]
    for _ in range(ROUNDS):
        sweep_crumbs(plan, labels, land)
        short = short_borders(labels, shortest)
        if not short:
            break
        for a, b, at in short:
            widen(labels, land, a, b, at, shortest * 0.85)
    sweep_crumbs(plan, labels, land)
    if plan["wraps"]:
        labels[:, -1] = labels[:, 0]
