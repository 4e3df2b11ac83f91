"""Render a board, or a window on it, to a PNG. A window may run across the seam."""

import argparse
import json
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont

from .plan import Json
from .rules_file import plain

SEA, SEA_LINE, SEA_INK, SHALLOWS, ICE = "#0e1c2b", "#28445e", "#6f97b8", "#12293c", "#1c3145"
NEUTRAL, SCENERY, ROCK, LINE, INK = "#47505a", "#2f3942", "#272a2f", "#10161d", "#eef1f4"
STARS = {"gold": "#ffd24a", "red": "#ff4d4d"}
OVERSAMPLE = 2


class Canvas:
    """Draws in map units, once for each copy of a wrapping map that is in view."""

    def __init__(self, shapes: Json, window: list[float], pixels: int) -> None:
        left, top, width, height = window
        self.zoom = pixels * OVERSAMPLE / width
        self.image = Image.new("RGB", (pixels * OVERSAMPLE, round(height * self.zoom)), SEA)
        self.pen = ImageDraw.Draw(self.image)
        turns = (-1, 0, 1) if shapes["wraps"] else (0,)
        self.corners = [np.array([left + turn * shapes["size"][0], top]) for turn in turns]
        self.seam = (0, shapes["size"][0])

    def copies(self, points: Any) -> list[Any]:
        placed = [(np.array(points) - corner) * self.zoom for corner in self.corners]
        return [
            xy.ravel().tolist()
            for xy in placed
            if (xy.max(0) > -99).all() and (xy.min(0) < self.image.size).all()
        ]

    def line(self, points: Any, colour: str, width: float) -> None:
        for xy in self.copies(points):
            self.pen.line(xy, colour, max(OVERSAMPLE, round(width * self.zoom)))

    def fill(self, rings: list[Any], colour: Any, edge: str = LINE) -> None:
        for ring in rings:
            for xy in self.copies(ring):
                self.pen.polygon(xy, colour)
            run = [ring[-1]]
            for point in ring:
                if point[0] == run[-1][0] and point[0] in self.seam:
                    self.line(run, edge, 1.2)
                    run = []
                run.append(point)
            self.line(run, edge, 1.2)

    def text(self, at: Any, text: str, colour: str, size: float = 13) -> None:
        for x, y in self.copies([at]):
            self.pen.text(
                (x, y), plain(text), colour, ImageFont.load_default(size * self.zoom), "mm"
            )

    def marker(self, at: Any, radii: list[float], colour: str) -> None:
        turn = np.arange(len(radii)) / len(radii) * 2 * np.pi
        self.fill(
            [(at + np.column_stack([np.sin(turn), -np.cos(turn)]) * np.c_[radii]).tolist()], colour
        )


def render(rules: Json, shapes: Json, canvas: Canvas, ids: bool) -> None:
    tints: dict[str, Any] = {}
    for power in rules["powers"]:
        mixed = (
            np.array(ImageColor.getrgb(power["colour"])) * 0.7
            + np.array(ImageColor.getrgb(SEA)) * 0.3
        )
        tints |= dict.fromkeys(power["home"], tuple(int(n) for n in mixed))
    provinces = [
        province | {"shape": shapes["provinces"][province["id"]]} for province in rules["provinces"]
    ]
    waters = [province for province in provinces if province["terrain"] in ("sea", "island")]
    for province in waters:
        colour = (
            ICE if province.get("pole") else SHALLOWS if province["terrain"] == "island" else SEA
        )
        canvas.fill(province["shape"]["rings"], colour, SEA_LINE)
    canvas.fill(shapes["scenery"], SCENERY)
    for province in provinces:
        shape, tint = province["shape"], tints.get(province["id"], NEUTRAL)
        if province["terrain"] == "impassable":
            tint = ICE if shape.get("lake") else ROCK
        canvas.fill(shape.get("islets", []) if province in waters else shape["rings"], tint)
    canvas.fill(shapes["lakes"], SEA)
    for key, colour in (("bridges", "#f0c674"), ("canals", "#7fd4ff")):
        for ends in shapes.get(key, []):
            canvas.line(ends, colour, 3)
    for province in provinces:
        shape = province["shape"]
        canvas.text(
            shape["label"],
            province["id" if ids else "name"],
            SEA_INK if province in waters else INK,
        )
        if "star" in province:
            canvas.marker(shape["centre"], [10, 4.4] * 5, STARS[province["star"]])
        elif "centre" in shape:
            canvas.marker(shape["centre"], [5] * 16, INK)
        if province.get("garrison"):
            canvas.marker(shape["unit"], [12] * 24, "#8a9097")
        for coast, at in shape.get("coasts", {}).items():
            canvas.text(at, coast, "#7fd4ff", 11)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m draw.preview", description=__doc__)
    parser.add_argument("rules", type=Path, help="such as data/world.json")
    parser.add_argument("image", type=Path)
    parser.add_argument("--window", type=float, nargs=4, metavar=("LEFT", "TOP", "WIDTH", "HEIGHT"))
    parser.add_argument("--pixels", type=int, default=2000, help="the image's width")
    parser.add_argument("--ids", action="store_true", help="label with ids instead of names")
    args = parser.parse_args()
    rules, shapes = (
        json.loads(path.read_text(encoding="utf-8"))
        for path in (args.rules, args.rules.with_suffix(".shapes.json"))
    )
    canvas = Canvas(shapes, args.window or [0, 0, *shapes["size"]], args.pixels)
    render(rules, shapes, canvas, args.ids)
    canvas.image.reduce(OVERSAMPLE).save(args.image)


if __name__ == "__main__":
    main()
