"""A real server, and connections to it that set tables up and read what it holds."""

import base64
import json
import os
import secrets
import ssl
import subprocess
import uuid
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from websockets import Subprotocol
from websockets.sync.client import connect

from patience import PATIENCE, until

ROOT = Path(__file__).parents[3]
PROGRAMS = Path(os.environ.get("BRINK_PROGRAMS", ROOT / "target/debug"))
WEB = ROOT / "target/web"

NO_CLOCK = {"move_seconds": "none", "retreat_seconds": "none", "build_seconds": "none"}


class Server:
    def __init__(self, data: Path) -> None:
        self.data, self.port = data, 0
        self.sockets = ExitStack()
        self.start()

    def start(self, web: Path = WEB) -> None:
        """On the same port as before, if it has run before."""
        command = [PROGRAMS / "brink-server", "serve", "--data", self.data, "--web", web]
        self.process = subprocess.Popen(
            [*map(str, command), "--listen", f"127.0.0.1:{self.port}"],
            stdout=subprocess.PIPE,
            text=True,
        )
        link = urlsplit(next(it for it in self.process.stdout or [] if it.startswith("brink://")))
        self.port, self.pin = link.port or 0, link.fragment.strip()
        self.origin = f"https://127.0.0.1:{self.port}"

    def stop(self) -> None:
        self.sockets.close()
        self.process.terminate()
        self.process.communicate()

    def link(self, table: str = "") -> str:
        """As Copy link gives it."""
        return f"{self.origin}/{table and 't/'}{table}#{self.pin}"

    def key_hash(self) -> str:
        """The fingerprint, as Chromium takes a key to trust."""
        return base64.b64encode(bytes.fromhex(self.pin)).decode()

    def host(self, game: str, players: int | None = None, **options: str) -> "Witness":
        """A game master at a new table, with quick bots, no clock and no spectators' delay."""
        host = Witness(self, f"Umpire {secrets.token_hex(2)}")
        options = NO_CLOCK | {"bots": "greedy", "delay_seconds": "0", "turn_limit": "1"} | options
        table = {"game": game, "name": "Browser check", "players": players, "game_master": True}
        host.open(host.call("create_table", table=table | {"options": options})["table"])
        return host


class Witness:
    """Speaks the JSON protocol. With a player's secret, it sees what is stored for that player."""

    def __init__(self, server: Server, name: str, secret: str | None = None) -> None:
        # The checks started this server themselves, on loopback.
        tls = ssl.create_default_context()
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
        socket = connect(
            f"wss://127.0.0.1:{server.port}/play",
            ssl=tls,
            proxy=None,
            subprotocols=[Subprotocol("brink.json")],
            open_timeout=PATIENCE,
            ping_timeout=None,
            max_size=None,
            max_queue=None,
        )
        self.socket = server.sockets.enter_context(socket)
        self.secret = secret or secrets.token_hex(32)
        self.table: str | None = None
        self.latest: dict[str, Any] = {}
        self.socket.send(json.dumps({"min_version": 1, "max_version": 1}))
        self.socket.recv(PATIENCE)
        self.name = self.call("sign_in", secret=self.secret, name=name)["name"]

    def call(self, kind: str, /, **fields: Any) -> Any:
        """The reply's fields."""
        answer = until(lambda: self._attempt(kind, fields), f"leave to {kind}")
        assert "done" in answer, f"{kind}: {answer}"
        return next(iter(answer["done"]["reply"].values()))

    def _attempt(self, kind: str, fields: dict[str, Any]) -> Any:
        table = None if kind == "ping" else self.table
        call = {"id": str(uuid.uuid4()), "table": table, "request": {kind: fields}}
        self.socket.send(json.dumps(call))
        while not {"done", "refused"} & (update := json.loads(self.socket.recv(PATIENCE))).keys():
            self.latest |= update
        too_soon = "refused" in update and update["refused"]["refused"]["code"] == "slow_down"
        return None if too_soon else update

    def open(self, table: str | None) -> "Witness":
        self.table = table
        self.call("open")
        return self

    def now(self, kind: str) -> Any:
        """The table's `info`, `you`, `frame` or `turn`, as it stands."""
        self.call("ping")
        return self.latest["table" if kind == "info" else kind][kind]

    def finished(self) -> bool:
        return bool(self.now("info")["stage"] == "finished")

    def awaited(self) -> int | None:
        """The decision that waits for this player, if one does."""
        turn, role = self.now("turn"), self.latest["you"]["you"]["role"]
        late = turn and role["player"] in {*turn["awaited"]} - {*turn["ready"]}
        return turn["decision"] + 1 if late else None

    def reports(self) -> list[Any]:
        """Every line of every step so far."""
        frames: list[Any] = []
        while page := self.call("history", **{"from": len(frames), "count": 16})["frames"]:
            frames += page
        return [line for frame in frames for line in frame["report"]["lines"]]
