"""Plays every game between the first release and today's build, each way round.

Usage: play.py RELEASED_PROGRAMS TODAYS_PROGRAMS, with the first release's bot.py on PYTHONPATH.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from evening import check_evening
from programs import GAMES, running, server
from resume import check_resuming


def check_client(client: Path, link: str, game: str) -> str:
    """Two of its bots, one on each transport, must see the same game to its end."""
    opening = f"--rules {game} --option turn_limit=2 --seats 2 --level greedy --transport ws"
    with running(client, "bot", link, *opening.split()) as host:
        table = host.readline().strip()
        with running(client, "bot", table, "--level", "greedy", "--transport", "quic") as guest:
            seen_by_guest = guest.readlines()
        assert seen_by_guest and "finished" in seen_by_guest[-1], f"{game}: {seen_by_guest}"
        by_host, by_guest = (
            [json.loads(it) | {"seat": 0} for it in lines] for lines in (host, seen_by_guest)
        )
        assert by_host == by_guest, f"{game}: the two bots saw different games"
    ending = by_guest[-1]
    assert ending["phases"] >= 1, f"{game}: {ending}"
    return f"{ending['phases']} phases"


def check_python_bot(link: str, game: str) -> str:
    command = [sys.executable, "-m", "bot", link, game, "turn_limit=2", "bots=greedy"]
    ending = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    assert ending, f"{game}: the table closed before its start"
    return str(ending["reason"])


def check_refusal(client: Path) -> None:
    """It must not take a relay for a server."""
    rest = f"127.0.0.1:1/relay/{'ab' * 32}"
    for link in [f"brink://{rest}", f"brink://{rest}/7kq2m9x4ab", f"https://127.0.0.1/join.html#{rest}"]:
        done = subprocess.run([client, "bot", link], capture_output=True, text=True)
        assert "invalid value" in done.stderr, f"{link}: {done.stderr}"


def main(released: Path, today: Path) -> None:
    check_refusal(released / "brink")
    print("its client refuses links through a relay")
    with tempfile.TemporaryDirectory() as folder:
        with server(today, Path(folder, "today")) as link:
            for game in GAMES:
                print(f"its client on today's server, {game}:", check_client(released / "brink", link, game))
                print(f"its Python bot on today's server, {game}:", check_python_bot(link, game))
            print("its clients beside today's:", check_evening(released, link))
        with server(released, Path(folder, "released")) as link:
            for game in GAMES:
                print(f"today's client on its server, {game}:", check_client(today / "brink", link, game))
        check_resuming(released, today, Path(folder, "resumed"))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
