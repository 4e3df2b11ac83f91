"""Plays random legal orders: bot.py LINK joins its table, and bot.py LINK GAME opens one."""

import hashlib
import json
import random
import secrets
import ssl
import sys
import time
import uuid
from contextlib import suppress
from typing import Any, cast
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from cryptography.x509 import load_der_x509_certificate
from websockets import Subprotocol
from websockets.sync.client import ClientConnection, connect


class Bot:
    def __init__(self, socket: ClientConnection, table: str | None) -> None:
        self.socket, self.table, self.sent = socket, table, 0.0
        self.latest: dict[str, Any] = {}  # The last update of each kind.

    def receive(self, timeout: float | None = None) -> Any:
        update = json.loads(self.socket.recv(timeout))
        if "goodbye" in update:
            sys.exit(update["goodbye"]["reason"])
        self.latest |= update
        return update

    def call(self, kind: str, **fields: Any) -> Any:
        """The reply's fields, or None if the game has moved on."""
        time.sleep(max(0, self.sent + 0.05 - time.monotonic()))  # 20 requests a second.
        call = {"id": str(uuid.uuid4()), "table": self.table, "request": {kind: fields}}
        self.socket.send(json.dumps(call))
        self.sent = time.monotonic()
        while "done" not in (update := self.receive()):
            if refused := update.get("refused", {}).get("refused"):
                return None if refused["code"] == "late" else sys.exit(refused["reason"])
        return next(iter(update["done"]["reply"].values()))

    def give_orders(self, decision: int) -> None:
        """The place for your own ideas. The view is in self.latest["frame"]."""
        legal = (self.call("legal_orders") or {"orders": []})["orders"]
        legal = [order for order in legal if not order.startswith(("nuke", "always"))]
        by_unit = {tuple(order.split()[:2]): order for order in random.sample(legal, len(legal))}
        self.call("submit", decision=decision, orders=list(by_unit.values()), ready=False)
        self.call("submit", decision=decision, orders=self.latest["you"]["you"]["orders"], ready=True)

    def play(self) -> None:
        self.call("join")
        self.call("open")
        while (info := self.latest["table"]["info"])["stage"] not in ("finished", "cancelled"):
            turn, role = self.latest["turn"]["turn"], self.latest["you"]["you"]["role"]
            if turn and not info["pause"] and role["player"] in {*turn["awaited"]} - {*turn["ready"]}:
                self.give_orders(turn["decision"])
            elif time.monotonic() - self.sent > 20:
                self.call("ping")
            else:
                with suppress(TimeoutError):
                    self.receive(timeout=5)
        print(json.dumps(info["ending"]))


def main(address: str, game: str | None = None, *options: str) -> None:
    link, tls = urlsplit(address), ssl.create_default_context()
    if link.fragment:  # The pin takes the place of the host name and the system's roots.
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
        tls.set_alpn_protocols(["http/1.1", "brink-own-key"])
    url = f"wss://{link.netloc}{'' if link.port else ':7413'}/play"
    with connect(url, ssl=tls, subprotocols=[Subprotocol("brink.json")], max_size=2**24) as socket:
        der = cast(ssl.SSLSocket, socket.socket).getpeercert(binary_form=True) or b""
        key = load_der_x509_certificate(der).public_key()
        pin = hashlib.sha256(key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo))
        if link.fragment and pin.hexdigest() != link.fragment.lower():
            sys.exit("The server's key does not match the link's fingerprint")
        socket.send(json.dumps({"min_version": 1, "max_version": 1}))
        bot = Bot(socket, link.path.strip("/") or None)
        if "refused" in (greeting := bot.receive()):
            sys.exit(greeting["refused"]["reason"])
        bot.call("sign_in", secret=secrets.token_hex(32), name=f"Py {secrets.token_hex(4)}", bot=True)
        if game:
            settings = dict(pair.split("=", 1) for pair in ("start_with=1", *options))
            bot.table = bot.call("create_table", table={"game": game, "options": settings})["table"]
        bot.play()


if __name__ == "__main__":
    main(*sys.argv[1:]) if sys.argv[1:] else sys.exit(__doc__)
