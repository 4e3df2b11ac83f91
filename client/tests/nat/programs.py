"""The relay, the host's server and its guests, each in its own part of the network."""

import json
import os
import subprocess
import tomllib
from pathlib import Path
from typing import Any

from network import RELAY, inside
from patience import PATIENCE, until
from server import PROGRAMS, ROOT, WEB

PAGES = f"http://{RELAY}:8000/{WEB.name}"


class Programs:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.running: list[subprocess.Popen[str]] = []
        self.environment = os.environ | {"SSL_CERT_FILE": str(folder / "default.crt")}
        self._openssl(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=relay "
            f"-addext subjectAltName=IP:{RELAY} -addext basicConstraints=critical,CA:FALSE "
            "-keyout default.key -out default.crt"
        )

    def _openssl(self, command: str) -> bytes:
        shell = f"openssl {command}"
        return subprocess.check_output(shell, shell=True, cwd=self.folder, stderr=subprocess.PIPE)

    def key_hash(self) -> str:
        """The relay's key, as Chromium takes one to trust."""
        steps = "pkey -in default.key -pubout -outform der | openssl dgst -sha256 -binary | base64"
        return self._openssl(steps).decode().strip()

    def start(self, place: str, *command: str | Path) -> subprocess.Popen[str]:
        process = subprocess.Popen(
            inside(place, *command), env=self.environment, stdout=subprocess.PIPE, text=True
        )
        self.running.append(process)
        return process

    def start_relay(self) -> None:
        """By the recipe, with the check's certificate in place of Let's Encrypt's."""
        recipe = (ROOT / "deploy/relay/relay.toml").read_text()
        recipe = recipe.replace(tomllib.loads(recipe)["tls"]["cert_dir"], str(self.folder))
        (self.folder / "relay.toml").write_text(recipe.replace('"LetsEncrypt"', '"Manual"'))
        self.relay = self.start("public", PROGRAMS / "iroh-relay", "-c", self.folder / "relay.toml")

    def start_pages(self) -> None:
        """A static host, with the client in a folder below its root."""
        self.start("public", "python", "-m", "http.server", "-b", RELAY, "-d", WEB.parent, "8000")

    def start_host(self) -> None:
        settings = self.folder / "brink.toml"
        settings.write_text(f'data = "host"\nrelay = "{RELAY}"\njoin_page = "{PAGES}"\n')
        self.host = self.start("host", PROGRAMS / "brink-server", "serve", "--config", settings)
        self.own_link, self.link, self.page_link = (line(self.host) for _ in range(3))
        until(lambda: self.relay_state()["up"], "the host to reach its relay")

    def relay_state(self) -> Any:
        command = [PROGRAMS / "brink-server", "admin", "status", "--data", self.folder / "host"]
        return json.loads(subprocess.check_output(list(map(str, command))))["relay"]

    def await_guests(self, direct: int, relayed: int) -> None:
        def there() -> bool:
            state = self.relay_state()
            return bool((state["direct"], state["relayed"]) == (direct, relayed))

        until(there, lambda: f"{direct} direct and {relayed} relayed in {self.relay_state()}")

    def bot(self, place: str, link: str, options: str = "") -> subprocess.Popen[str]:
        return self.start(
            place, PROGRAMS / "brink", "bot", link, "--level=greedy", *options.split()
        )

    def stop(self, process: subprocess.Popen[str]) -> None:
        process.terminate()
        process.wait(PATIENCE)

    def stop_all(self) -> None:
        for process in self.running:
            process.kill()
            process.communicate()


def line(process: subprocess.Popen[str]) -> str:
    return next(iter(process.stdout or [])).strip()


def finishes(bot: subprocess.Popen[str]) -> bool:
    last = bot.communicate(timeout=PATIENCE)[0].splitlines()[-1]
    return bool(bot.returncode == 0 and json.loads(last)["finished"])
