"""The first release's server is killed in mid-phase of every game, and today's takes over its data."""

import json
import secrets
import ssl
import time
import uuid
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from bot import Bot
from programs import GAMES, server
from websockets import Subprotocol
from websockets.sync.client import connect

DAY = 24 * 3600
LIVE_SECONDS = 3000


class Player(Bot):
    """The first release's Python bot, with a lasting identity."""

    def __init__(
        self, sockets: ExitStack, link: str, secret: str, table: str | None, version: int = 1
    ) -> None:
        tls = ssl.create_default_context()
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
        url = f"wss://{urlsplit(link).netloc}/play"
        socket = connect(url, ssl=tls, subprotocols=[Subprotocol("brink.json")], max_size=2**24)
        super().__init__(sockets.enter_context(socket), table)
        self.socket.send(json.dumps({"min_version": 1, "max_version": version}))
        self.receive()
        self.call("sign_in", secret=secret, name=f"Player {secret[:8]}")

    def send_as_is(self, call: dict[str, Any]) -> Any:
        self.socket.send(json.dumps(call))
        while "done" not in (update := self.receive()):
            assert "refused" not in update, update
        return update["done"]["reply"]

    def state(self) -> dict[str, Any]:
        """What a restart must not change, read afresh. Reports are left out: they may be reworded."""
        self.call("open")
        frame, info = self.frame, self.latest["table"]["info"]
        history = self.call("history", **{"from": 0, "count": 50})
        return {
            "you": self.you,
            "turn": self.turn,
            "table": [info["stage"], info["seats"], info["pause"]],
            "position": [frame["step"], frame["phase"], frame["view"]],
            "chat": self.latest["chat"]["messages"],
            "history": [history["steps"], [it["view"] for it in history["frames"]]],
        }

    @property
    def frame(self) -> Any:
        return self.latest["frame"]["frame"]

    @property
    def turn(self) -> Any:
        return self.latest["turn"]["turn"]

    @property
    def you(self) -> Any:
        return self.latest["you"]["you"]

    @property
    def seat(self) -> int:
        return int(self.you["role"]["player"])

    def waited_for(self) -> set[int]:
        return {*self.turn["awaited"]} - {*self.turn["ready"]} if self.turn else set()

    def choices(self) -> list[str]:
        legal = self.call("legal_orders")["orders"] if self.seat in self.waited_for() else []
        # An attack in Nuclear Risk would open a window of five seconds, which the restart would race.
        view = json.dumps(self.frame["view"])
        attacks = [it for it in legal if any(f'"{kind} {it.split()[-1][:3]}' in view for kind in "AF")]
        return [order for order in legal if not order.startswith("always") and order not in attacks]


class Game:
    """Two people and the server's bots, stopped in a phase with orders in."""

    def __init__(self, sockets: ExitStack, link: str, name: str, live: bool) -> None:
        self.name, self.live = name, live
        self.secrets = [secrets.token_hex(32) for _ in range(2)]
        self.players = host, guest = [Player(sockets, link, it, None) for it in self.secrets]
        clock = str(LIVE_SECONDS if live else 3 * DAY)
        options = {f"{phase}_seconds": clock for phase in ("move", "retreat", "build")}
        options |= {"start_with": "2", "bots": "greedy", "turn_limit": "3"}
        self.table = host.call("create_table", table={"game": name, "options": options})["table"]
        for player in self.players:
            player.table = self.table
            player.call("join")
        guest.call("say", audience="table", text="Before the restart")
        for player in self.players:
            player.call("open")
        self.play_on(until_phases=1)
        assert host.turn, f"{name} ended before the restart"
        self.submitted = self.leave_orders()
        self.before = [player.state() for player in self.players]

    def play_on(self, until_phases: int | None = None) -> None:
        """To the end, or until that many phases are played and only people have moves to make."""
        while True:
            for player in self.players:
                player.call("ping")
                if not player.turn:
                    return
                waited_for = player.waited_for()
                only_people = waited_for and waited_for <= {it.seat for it in self.players}
                if until_phases and player.frame["phases_played"] >= until_phases:
                    if not only_people:
                        continue
                    if player.turn["clock"] == "moves" and player.choices():
                        return
                if player.seat in waited_for:
                    player.give_orders(player.turn["decision"])

    def leave_orders(self) -> list[tuple[int, dict[str, Any], Any]]:
        """Who sent which call, and its receipt. All but the last to order say ready."""
        for player in self.players:
            player.call("ping")
        awaited = [it for it in self.players if it.choices()]
        submitted = []
        for player in awaited:
            orders = {
                "decision": player.turn["decision"],
                "orders": player.choices()[:1],
                "ready": player is not awaited[-1],
            }
            call = {"id": str(uuid.uuid4()), "table": self.table, "request": {"submit": orders}}
            receipt = player.send_as_is(call)
            assert "accepted" in receipt["receipt"]["receipt"]["verdicts"][0], f"{self.name}: {receipt}"
            submitted.append((self.players.index(player), call, receipt))
        assert submitted, f"{self.name}: nobody had orders to give"
        return submitted

    def resume(self, sockets: ExitStack, link: str, restarted: float) -> str:
        self.players = [Player(sockets, link, it, self.table) for it in self.secrets]
        for number, call, receipt in self.submitted:
            again = self.players[number].send_as_is(call)
            assert again == receipt, f"{self.name}: a retry got {again}, not {receipt}"
        for player, before in zip(self.players, self.before, strict=True):
            after = player.state()
            if self.live:
                # A live decision gets its whole time again after a restart.
                due = after["turn"]["deadline"] / 1000 - LIVE_SECONDS
                assert restarted - 1 <= due <= time.time(), f"{self.name}: {after['turn']}"
                after["turn"] = after["turn"] | {"deadline": before["turn"]["deadline"]}
            for part, was in before.items():
                assert after[part] == was, f"{self.name}: {part} was {was}, and is {after[part]}"
        drafts = sum(bool(before["you"]["orders"]) for before in self.before)
        self.play_on()
        self.players[0].call("open")
        assert self.players[0].latest["table"]["info"]["stage"] == "finished", self.name
        clock = "live" if self.live else "slow"
        return f"kept {drafts} drafts, {len(self.submitted)} receipts and a {clock} clock, and finished"


def check_resuming(released: Path, today: Path, data: Path) -> None:
    with ExitStack() as sockets, server(released, data) as old_link:
        games = [Game(sockets, old_link, name, live=number % 2 == 1) for number, name in enumerate(GAMES)]
    restarted = time.time()
    with ExitStack() as sockets, server(today, data) as link:
        assert urlsplit(link).fragment == urlsplit(old_link).fragment, "the server's key has changed"
        for game in games:
            print(f"today's server on its data, {game.name}:", game.resume(sockets, link, restarted))
