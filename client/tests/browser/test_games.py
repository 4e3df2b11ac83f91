"""Whole games, with a mouse, a finger and the desktop client at one table."""

import pytest

from patience import until
from server import Witness
from steps import order_by_pointing, play_on, sit_down

OTHER_GAMES = ["mad", "nd1", "nuclear-risk", "cities", "nwo"]


def play(game, players, server, desktop, pictures):
    host = server.host(game, turn_limit="2" if game == "cities" else "1")
    seats = [
        sit_down(it, server, host, name)
        for it, name in zip(players, ["Ada", "Boris"], strict=False)
    ]
    chen = Witness(server, "Chen")
    chen.table = host.table
    chen.call("join")
    window = desktop(chen.open(host.table))
    window.see_title(f"{len(seats) + 1} of")
    host.call("start")
    if game == "nuclear-risk":
        for witness in [chen, *(seat.witness for seat in seats)]:
            decision = witness.now("turn")["decision"]
            witness.call("submit", decision=decision, orders=["always pass"], ready=False)

    given = {}

    def give_an_order(seat):
        decision = seat.witness.awaited()
        if seat in given or not decision or not (order := order_by_pointing(seat, game)):
            return
        given[seat] = order
        at_once = game == "nuclear-risk"
        stored = (lambda: [it["order"] for it in host.reports()]) if at_once else seat.orders
        until(lambda: order in stored(), lambda: f"{order} among {stored()}")
        seat.player.picture(f"{pictures}-orders")

        seat.player.page.reload()
        seat.player.see(seat.witness.now("frame")["title"])
        if not at_once:
            seat.player.see_title("Your turn")
            seat.player.open_panel("Orders")
            seat.player.find(f"Remove {order}")
            assert seat.orders() == [order]

    play_on(seats, window, host.finished, before_passing=give_an_order)

    window.see_title("Game over")
    for seat in seats:
        seat.player.see_title("Game over")
        seat.player.see(host.now("info")["ending"]["reason"])
        seat.player.picture(f"{pictures}-end")
    lines = host.reports()
    assert len(given) == len(seats)
    for order in given.values():
        assert any(order == it["order"] or order.split(" at ")[-1] in it["text"] for it in lines)


@pytest.mark.parametrize(
    "game", ["standard", *(pytest.param(it, marks=pytest.mark.long) for it in OTHER_GAMES)]
)
def test_a_mouse_a_finger_and_a_desktop_client_finish_a_game(game, server, browsers, desktop):
    play(game, [browsers.player(), browsers.player(touch=True)], server, desktop, game)


@pytest.mark.long
def test_firefox_finishes_a_game_with_a_desktop_client(server, browsers, desktop, display):
    player = browsers.player(browser=browsers.firefox(display))
    play("standard", [player], server, desktop, "firefox")
