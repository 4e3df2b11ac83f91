"""Runs bot.py against a real server, and checks every message against the schema.

Usage: check_bot.py BRINK_SERVER
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

from jsonschema import Draft202012Validator
from websockets.sync.client import ClientConnection

import bot

SCHEMA = json.loads((Path(__file__).parents[1] / "docs/protocol.schema.json").read_text())
GAMES = ["standard", "mad", "nd1", "nuclear-risk", "cities", "nwo"]


def validator(*types: str) -> Draft202012Validator:
    return Draft202012Validator(SCHEMA | {"anyOf": [{"$ref": f"#/$defs/{it}"} for it in types]})


@contextmanager
def server(program: str) -> Iterator[str]:
    """The link of a fresh server."""
    with tempfile.TemporaryDirectory() as data:
        command = [program, "serve", "--data", data, "--listen", "127.0.0.1:0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                yield next(it for it in process.stdout or [] if it.startswith("brink://")).strip()
            finally:
                process.terminate()


def play(link: str, game: str) -> tuple[list[Any], list[Any]]:
    """Every message that the bot sends in a whole game, and every one that it receives."""
    sent: list[Any] = []
    received: list[Any] = []
    send, recv = ClientConnection.send, ClientConnection.recv

    def note_send(socket: ClientConnection, text: str) -> None:
        sent.append(json.loads(text))
        send(socket, text)

    def note_recv(socket: ClientConnection, timeout: float | None) -> str | bytes:
        text = recv(socket, timeout)
        received.append(json.loads(text))
        return text

    with patch.multiple(ClientConnection, send=note_send, recv=note_recv):
        years = 1 if game in ("nuclear-risk", "nwo") else 2
        bot.main(link, game, f"turn_limit={years}", "bots=greedy")
    return sent, received


def check_game(link: str, game: str) -> None:
    sent, received = play(link, game)
    calls, updates = validator("Hello", "Call"), validator("Greeting", "Update")
    for message in sent:
        calls.validate(message)
    for message in received:
        updates.validate(message)

    info = [it["table"]["info"] for it in received if "table" in it][-1]
    assert info["stage"] == "finished", info
    assert sum("network_bot" in seat["occupant"] for seat in info["seats"]) == 1
    replies = [it["done"]["reply"] for it in received if "done" in it]
    receipts = [it["receipt"]["receipt"] for it in replies if "receipt" in it]
    assert any("accepted" in verdict for it in receipts for verdict in it["verdicts"])

    frame = next(it for it in received if it.get("frame", {}).get("frame"))
    frame["frame"]["frame"]["view"]["data"] = {}
    assert not updates.is_valid(frame), f"the schema does not describe the view of {game}"
    print(f"{game}: {len(sent) + len(received)} messages fit the schema")


def check_failure(cause: str, *arguments: str) -> None:
    try:
        bot.main(*arguments)
    except SystemExit as failure:
        assert cause in str(failure), failure
    else:
        raise AssertionError(f"expected a failure that names {cause}")


def main(program: str) -> None:
    with server(program) as link:
        check_failure("fingerprint", f"{link.partition('#')[0]}#{'0' * 64}", "standard")
        with patch("secrets.token_hex", return_value=7):
            check_failure("request.sign_in.secret", link, "standard")
        for game in GAMES:
            check_game(link, game)


if __name__ == "__main__":
    main(sys.argv[1])
