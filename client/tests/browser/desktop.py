"""The real desktop client, in a window, played by the keyboard."""

import json
import subprocess
from pathlib import Path

from patience import until
from server import PROGRAMS, Server, Witness


class Desktop:
    """Opens the same link as the browsers do, as the person that `witness` is."""

    def __init__(
        self, server: Server, witness: Witness, profile: Path, display: dict[str, str], known: bool
    ) -> None:
        """Unless it is `known`, it has that person's name and not their secret."""
        self.witness = witness
        self.environment = display | {"HOME": str(profile), "XDG_RUNTIME_DIR": str(profile)}
        stored = {
            "format": 1,
            "name": witness.name,
            "identities": {f"key:{server.pin}": {"secret": witness.secret}} if known else {},
            "settings": {"motion": "reduced"},
        }
        profile.mkdir()
        (profile / "profile.json").write_text(json.dumps(stored))
        link = server.link(witness.table or "")
        self.process = subprocess.Popen(
            [str(PROGRAMS / "brink"), "--profile", str(profile), link], env=self.environment
        )

    def _xdotool(self, *arguments: str) -> str:
        command = ["xdotool", *arguments]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True).stdout

    def _window(self) -> str:
        def shown() -> str:
            assert self.process.poll() is None, "the desktop client has ended"
            return self._xdotool("search", "--onlyvisible", "--pid", str(self.process.pid))

        return until(shown, "the desktop client's window").split()[0]

    def title(self) -> str:
        return self._xdotool("getwindowname", self._window()).strip()

    def see_title(self, part: str) -> None:
        until(lambda: part in self.title(), lambda: f"{part!r} in the title {self.title()!r}")

    def press(self, *keys: str) -> None:
        self._xdotool("windowfocus", self._window(), "key", *keys)

    def click(self, x: int, y: int) -> None:
        place = ["mousemove", "--window", self._window(), str(x), str(y)]
        self._xdotool("windowfocus", self._window(), *place)
        self._xdotool("sleep", "3", "click", "1", "sleep", "3")

    def write(self, text: str) -> None:
        self._xdotool("windowfocus", self._window(), "type", text)

    def close(self) -> None:
        self.process.terminate()
        self.process.wait()
