"""What players do again and again, each checked against what the server then holds."""

import json
import re
import time
from collections.abc import Callable
from typing import Any

from desktop import Desktop
from patience import PATIENCE, until
from player import Player
from server import ROOT, Server, Witness

# The buttons that end a player's part in a phase, a go or a prompt.
DONE = re.compile(
    "Ready|End my go|Pass|Refuse|Take the default retreat|Place them for me|Build no more"
    "|Remove the farthest units"
)
MOVE = re.compile(r"[AF] (\w+) - (\w+)")


class Seat:
    """A browser's player, with a second connection of theirs that only reads."""

    def __init__(self, player: Player, server: Server, table: str | None) -> None:
        self.player = player
        self.witness = Witness(server, "Witness", player.secret()).open(table)

    def orders(self) -> list[str]:
        return list(self.witness.now("you")["orders"])


def arrive(player: Player, link: str, name: str, button: str) -> None:
    """A newcomer opens a link."""
    player.page.goto(link)
    player.write("Your name", name)
    player.press(button)


def sit_down(player: Player, server: Server, host: Witness, name: str) -> Seat:
    arrive(player, server.link(host.table or ""), name, "Join the table")
    player.see("Waiting to start")
    return Seat(player, server, host.table)


def provinces(game: str) -> dict[str, Any]:
    board = "world" if game == "nwo" else "europe"
    listed = json.loads((ROOT / f"maps/data/{board}.json").read_text())["provinces"]
    return {province["id"]: province for province in listed}


def order_by_pointing(seat: Seat, game: str) -> str | None:
    """Gives one order on the board, if this decision has a plain one."""
    player, legal = seat.player, seat.witness.call("legal_orders")["orders"]
    player.see(seat.witness.now("frame")["title"])
    if game == "cities":
        order: str = next(it for it in legal if it.startswith("fire 1 at "))
        city = order.removeprefix("fire 1 at ")
        player.press(*[city] * player.touch, f"Aim at {city}")
        return order

    board = provinces(game)
    held = json.dumps(seat.witness.now("frame")["view"])
    moves = [
        move
        for move in map(MOVE.fullmatch, legal)
        if move and move[2] in board[move[1]]["borders"] and not re.search(f'"[AF] {move[2]}', held)
    ]
    if not moves:
        return None
    unit = board[moves[0][1]]["name"]
    player.press_in("Map tools", "Find a province")
    player.enter("Province or power", unit)
    player.see_no("Province or power")
    player.press(unit)

    def in_reach() -> re.Match[str] | None:
        shown = {it.name for it in player.widgets() if it.role == "Button" and it.within_reach()}
        own = (move for move in moves if move[1] == moves[0][1])
        return next((move for move in own if board[move[2]]["name"] in shown), None)

    move = until(in_reach, f"a neighbour of {unit} on the screen")
    player.press(board[move[2]]["name"])
    return move[0]


def play_on(
    seats: list[Seat],
    desktop: Desktop,
    enough: Callable[[], object],
    before_passing: Callable[[Seat], None],
) -> None:
    """Everyone passes whatever waits for them, until `enough()`."""
    pressed: tuple[int | None, float] = (None, 0.0)
    moved, step = time.monotonic(), None
    while not enough():
        for seat in seats:
            if not (decision := seat.witness.awaited()):
                continue
            before_passing(seat)
            button = seat.player.steady(DONE)
            if button and seat.witness.awaited() == decision:
                seat.player.point_at(button)
        # The key is a toggle, and is lost on a window that is still showing the last decision.
        decision = desktop.witness.awaited()
        fresh = decision != pressed[0] or time.monotonic() - pressed[1] > 8
        if decision and fresh and "Your turn" in desktop.title():
            desktop.press("ctrl+Return")
            pressed = (decision, time.monotonic())
        if step != (step := seats[0].witness.now("frame")["step"]):
            moved = time.monotonic()
        assert time.monotonic() - moved < PATIENCE, f"stuck at {seats[0].witness.now('turn')}"
        time.sleep(0.2)
