"""One of today's `expert` against six of the first release's `hard`, over the network.

Usage: expert.py RELEASED_PROGRAMS TODAYS_PROGRAMS GAMES
"""

import json
import sys
import tempfile
from pathlib import Path

from programs import running, server

TABLE = "--rules standard --seats 1 --option bots=hard --option press=none --option turn_limit=20"


def main(released: Path, today: Path, games: int) -> None:
    wins = 0
    for played in range(1, games + 1):
        with (
            tempfile.TemporaryDirectory() as folder,
            server(released, Path(folder)) as link,
            running(today / "brink", "bot", link, "--level", "expert", *TABLE.split()) as output,
        ):
            ending = json.loads(output.readlines()[-1])
        wins += ending["winners"] == [ending["seat"]]
        print(f"{wins} wins in {played} games: {ending}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))
