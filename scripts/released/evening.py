"""First-release clients share a table with one of today's, which sends them a plan and a new deal."""

import json
import secrets
from contextlib import ExitStack
from pathlib import Path

from programs import running
from resume import Player

PLAN = "A plan for Spring 1901 moves\nFrance: A par - bur; A mar S A par - bur"


def check_evening(released: Path, link: str) -> str:
    """Its Python bot reads as JSON, and its `brink bot` must get the same through the binary form."""
    with ExitStack() as sockets:
        new = Player(sockets, link, secrets.token_hex(32), None, version=2)
        old = Player(sockets, link, secrets.token_hex(32), None)
        options = {"start_with": "3", "bots": "greedy", "turn_limit": "1"}
        table = new.call("create_table", table={"game": "standard", "options": options})["table"]
        for player in (new, old):
            player.table = table
            player.call("join")
            player.call("open")
        server, pin = link.split("#")
        with running(released / "brink", "bot", f"{server.rstrip('/')}/{table}#{pin}") as program:
            while not new.turn:
                new.call("ping")
            for seat in set(range(7)) - {new.seat}:
                third = min(set(range(7)) - {new.seat, seat})
                clauses = [{"by": by, "duty": {"attack": {"seat": third}}} for by in (new.seat, seat)]
                new.call("offer_pact", to=seat, clauses=clauses, turns=2)
            new.call("say", audience="table", text=PLAN)

            old.call("open")
            offer, plan = (it["text"] for it in old.latest["chat"]["messages"])
            assert offer.startswith("I offer a deal, for 2 turns: ") and "will each attack" in offer, offer
            assert plan == PLAN, plan
            while new.turn:
                for player in (new, old):
                    player.call("ping")
                    if player.seat in player.waited_for():
                        player.give_orders(player.turn["decision"])
            assert "finished" in json.loads(program.readlines()[-1])
        assert not {"pacts", "notes", "scores"} & old.latest.keys(), old.latest.keys()
        return f"read {offer!r} and a plan, and played to the end"
