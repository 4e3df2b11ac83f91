"""A walk through every screen at both sizes, for a person to look at the pictures."""

import pytest

from steps import arrive, sit_down

pytestmark = [
    pytest.mark.long,
    pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"]),
]


def visit(player, picture, *buttons, leave=None):
    player.press(*buttons)
    if leave:
        player.find(leave)
    player.picture(picture)
    if leave:
        player.press(leave)


def test_the_screens_before_a_game(touch, server, browsers):
    server.host("nwo")
    ada = browsers.player(touch)
    ada.page.goto(server.link())
    ada.write("Name to play under", "Ada")
    visit(ada, "home")
    visit(ada, "rules", "Rules", leave="Close")
    visit(ada, "settings", "Settings", leave="Close")
    visit(ada, "play-now", "Play now", leave="Back to Home")
    ada.press("Learn to play")
    ada.see("Skip the guide")
    visit(ada, "guide", leave="Back to Home")
    ada.see("Your first game")
    visit(ada, "carry-on")
    ada.press("Go to the lobby")
    ada.see("Browser check")
    visit(ada, "lobby")
    visit(ada, "account", "Your account", "Show my code", leave="Close")
    visit(ada, "new-table", "New table")
    ada.press("Create table")
    ada.find("Copy link")
    visit(ada, "waiting-room")
    visit(ada, "qr-code", "QR code")

    friend = browsers.player(touch)
    friend.page.goto(ada.page.url)
    friend.find("Join the table")
    visit(friend, "welcome")


def test_the_screens_at_a_table(touch, server, browsers):
    host, ada = server.host("standard", turn_limit="2"), browsers.player(touch)
    seat = sit_down(ada, server, host, "Ada")
    host.call("start")
    host.call("say", audience="table", text="Good luck, all.")
    ada.see("Spring 1901 moves")
    ada.press_in("Map tools", "Sandbox")
    visit(ada, "sandbox", "Show the result")
    ada.press_in("Map tools", "Sandbox")
    ada.press("Ready")
    ada.see("Fall 1901 moves")
    for panel in ["Orders", "Report", "Powers", "Chat", "Deals", "Table"]:
        ada.open_panel(panel)
        visit(ada, f"panel-{panel.lower()}")
    ada.page.reload()
    ada.press_in("Menu", "Step back")
    ada.see("Back to the present")
    visit(ada, "history")
    assert seat.witness.awaited()

    watcher = browsers.player(touch)
    arrive(watcher, server.link(host.table), "Dev", "Only watch")
    watcher.see("Fall 1901 moves")
    visit(watcher, "spectator")
