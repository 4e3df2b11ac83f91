"""Two friends, one on a phone, talk, deal and fight to the end of each game, for a person to look
at the pictures."""

import random

import pytest

from patience import until
from steps import DONE, sit_down

pytestmark = pytest.mark.long

OPTIONS = {
    "standard": {"turn_limit": "2"},
    "mad": {"turn_limit": "3"},
    "nd1": {"turn_limit": "3"},
    "nuclear-risk": {"turn_limit": "1"},
    "cities": {"turn_limit": "5"},
    "nwo": {"turn_limit": "2", "first_vote_year": "2012"},
}


def pictures(seats, name):
    for seat in seats:
        seat.player.picture(name)


def draft(seat, dice):
    """Sealed orders, given as if from the player's other device."""
    legal = seat.witness.call("legal_orders")["orders"]
    by_unit = {tuple(it.split()[:2]): it for it in dice.sample(legal, len(legal))}
    decision = seat.witness.now("turn")["decision"]
    seat.witness.call("submit", decision=decision, orders=[*by_unit.values()][:12], ready=False)


def make_friends(ada, boris, game):
    legal = boris.witness.call("legal_orders")["orders"]
    orders = "; ".join([it for it in legal if " - " in it or it.startswith("fire 1")][:1])
    seat = boris.witness.now("you")["role"]["player"]
    ada.witness.call("say", audience={"seats": [seat]}, text=f"Shall we? You could do {orders}")
    ada.player.open_panel("Deals")
    ada.player.picture(f"{game}-offer")
    ada.player.press("Offer")
    boris.player.open_chat()
    boris.player.see("Shall we?")
    boris.player.picture(f"{game}-talk")
    boris.player.open_panel("Deals")
    boris.player.find("Accept")
    boris.player.picture(f"{game}-offered")
    boris.player.press("Accept", "Deals")
    ada.player.see("Agreed")
    ada.player.open_panel("Orders")


@pytest.mark.parametrize("game", OPTIONS)
def test_an_evening(game, server, browsers):
    host, dice = server.host(game, **OPTIONS[game]), random.Random(1)
    players = {"Ada": browsers.player(), "Boris": browsers.player(touch=True)}
    seats = [sit_down(player, server, host, name) for name, player in players.items()]
    host.call("start")
    for seat in seats:
        seat.player.see(seat.witness.now("frame")["title"])
    make_friends(*seats, game)

    seen, drafted = set(), set()
    while not host.finished():
        frame = seats[0].witness.now("frame")
        if frame["title"] not in seen and frame["report"]["lines"]:
            seen.add(frame["title"])
            for seat in seats:
                seat.player.see(frame["title"])
            seats[0].player.page.wait_for_timeout(3000)  # While the turn plays out.
            pictures(seats, f"{game}-turn-{len(seen)}")
        for seat in seats:
            if not (decision := seat.witness.awaited()):
                continue
            if game != "nuclear-risk" and (seat, decision) not in drafted:
                drafted.add((seat, decision))
                draft(seat, dice)
            button = seat.player.steady(DONE)
            if button and seat.witness.awaited() == decision:
                seat.player.point_at(button)

    for seat in seats:
        until(lambda seat=seat: seat.player.control("Another game"), "the ending")
    pictures(seats, f"{game}-ending")
