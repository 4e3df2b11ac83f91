"""Draw a board into maps/data. Exits 1 if the drawing has faults."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from . import checks, earth, islands, land, outlines, plan, routes, rules_file, shapes_file
from .partition import partition
from .tidy import tidy

HERE = Path(__file__).parent


def write(path: Path, file: plan.Json, separators: tuple[str, str]) -> None:
    """Write JSON with one power, province or ring a line, so that diffs read."""

    def text(value: Any) -> str:
        return json.dumps(value, separators=separators, ensure_ascii=False)

    def block(key: str, value: Any) -> str:
        if isinstance(value, dict) and key == "provinces":
            return "{\n" + ",\n".join(f"  {text(k)}:{text(v)}" for k, v in value.items()) + "\n }"
        if isinstance(value, list) and value and key != "size":
            return "[\n" + ",\n".join(f"  {text(item)}" for item in value) + "\n ]"
        return text(value)

    body = ",\n".join(f" {text(key)}: {block(key, value)}" for key, value in file.items())
    path.write_text("{\n" + body + "\n}\n", encoding="utf-8")


def draw(board: plan.Plan, topology: plan.Json, out: Path) -> list[str]:
    """Write the shapes, and the rules too if the plan has powers. Give the faults."""
    derived = bool(board.powers)
    real = earth.read(topology, board)
    ground = land.coastline(board, real)
    ground, strays = land.split_off_strays(board, ground) if derived else (ground, [])
    cells = land.mask(board, ground)
    labels = partition(board, real, cells)
    if derived:
        tidy(board, labels, cells)
    shapes = outlines.trace(board, labels, cells)
    touching = routes.contacts(
        {k: s for k, s in shapes.items() if "scenery" not in board.regions[k].marks}
    )
    coasts = routes.shores(board, touching) if derived else {}
    committed = HERE.parent / "data" / f"{board.id}.json"
    rules = (
        json.loads(committed.read_text(encoding="utf-8"))
        if committed.exists()
        else {"provinces": []}
    )
    if derived:
        old, rules = rules, rules_file.build(board, touching, coasts)
        print("Changed borders:", " ".join(checks.changes(old, rules)) or "none")
        write(out / committed.name, rules, (", ", ": "))
    scattered = islands.settle(board, shapes, strays, real.countries)
    file, clearance = shapes_file.build(board, shapes, scattered, coasts)
    write(out / f"{board.id}.shapes.json", file, (",", ":"))
    return checks.faults(board, rules, touching, clearance)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m draw", description=__doc__)
    parser.add_argument(
        "board", choices=sorted(path.parent.name for path in HERE.glob("*/plan.json"))
    )
    parser.add_argument("countries", type=Path, help="countries-50m.json from world-atlas 2.0.2")
    parser.add_argument(
        "--out", type=Path, default=HERE.parent / "data", help="the folder to write to"
    )
    args = parser.parse_args()
    try:
        topology = json.loads(args.countries.read_text(encoding="utf-8"))
        faults = draw(plan.load(HERE / args.board), topology, args.out)
    except (OSError, json.JSONDecodeError, plan.PlanError) as error:
        print(f"cannot draw {args.board}: {error}", file=sys.stderr)
        return 1
    print("\n".join(faults) or "All checks pass.")
    return 1 if faults else 0


if __name__ == "__main__":
    raise SystemExit(main())
