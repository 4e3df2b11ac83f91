"""The programs of one build, as child processes."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

GAMES = ["standard", "mad", "nd1", "nuclear-risk", "cities", "nwo"]


@contextmanager
def running(*command: str | Path) -> Iterator[IO[str]]:
    """A program's output. The program is killed afterwards."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield process.stdout
        finally:
            process.kill()


@contextmanager
def server(programs: Path, data: Path) -> Iterator[str]:
    """A server's link. It ends with a kill, so its log is left for the next server to recover."""
    with running(programs / "brink-server", "serve", "--data", data, "--listen", "127.0.0.1:0") as output:
        link = output.readline().strip()
        assert link.startswith("brink://"), f"the server in {programs} did not start"
        yield link
