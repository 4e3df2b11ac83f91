"""Sends games through `brink convert` and the real `diplomacy` package, and compares what comes back.

Usage: saved_games.py BRINK GAMES.jsonl, where the games are cases as docs/judge.md gives them.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from diplomacy import Game
from diplomacy.utils.export import from_saved_game_format, to_saved_game_format


def played(case: dict[str, Any]) -> dict[str, Any]:
    """The game as the package itself plays and saves it."""
    game = Game()
    for step in case["steps"]:
        while game.get_current_phase() != step["phase"]:
            game.process()
        for power, orders in step["orders"].items():
            game.set_orders(power.upper(), [it.replace("via convoy", "via").upper() for it in orders])
        game.process()
    return dict(to_saved_game_format(game))


def convert(brink: str, game: dict[str, Any], to: str) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "game.json"
        file.write_text(json.dumps(game))
        return dict(json.loads(subprocess.check_output([brink, "convert", str(file), "--to", to])))


def facts(game: dict[str, Any]) -> list[tuple[str, str, list[str]]]:
    """Each phase's units, centres and orders."""
    found = []
    for phase in game["phases"]:
        lists = {**phase["state"], "orders": phase["orders"]}
        for kind in ("units", "centers", "orders"):
            items = [f"{power} {it}" for power, own in lists[kind].items() for it in own or []]
            found.append((phase["name"], kind, sorted(items)))
    return found


def main(brink: str, cases: Path) -> None:
    games = [played(json.loads(line)) for line in cases.read_text().splitlines()]
    for game in games:
        ours = convert(brink, game, "brink")
        loaded = to_saved_game_format(from_saved_game_format(convert(brink, ours, "diplomacy")))
        for before, after in zip(facts(game), facts(loaded), strict=True):
            if before != after:
                sys.exit(f"{before[:2]} came back different: {set(before[2]) ^ set(after[2])}")
        if convert(brink, loaded, "brink")["frames"] != ours["frames"]:
            sys.exit("A game's frames came back different")
    print(f"{len(games)} games of {sum(len(it['phases']) for it in games)} phases came back the same.")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
