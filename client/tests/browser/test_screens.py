"""A walk through every screen at both sizes, for a person to look at the pictures."""

import itertools
import re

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
    ada.see("Do it for me")
    visit(ada, "lesson", leave="Back to Home")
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


def test_the_lessons(touch, server, browsers):
    ada = browsers.player(touch)
    ada.page.goto(server.link())
    ada.write("Name to play under", "Ada")
    ada.press("Learn to play")
    for number in range(6):
        for step in itertools.count():
            if ada.find(re.compile("Do it for me|Play now")).name == "Play now":
                break
            if step == 3:
                visit(ada, f"lesson-{number}")
            ada.press("Do it for me")
        ada.page.wait_for_timeout(3000)  # While the turn plays out.
        visit(ada, f"lesson-{number}-end")
        if number < 5:
            ada.press("Next lesson")
    ada.open_panel("UN")
    visit(ada, "vote")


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
    for panel in ["Orders", "Report", "Powers", "Deals", "Table"]:
        ada.open_panel(panel)
        visit(ada, f"panel-{panel.lower()}")
    ada.open_chat()
    visit(ada, "panel-chat")
    ada.page.reload()
    ada.press_in("Menu", "Step back")
    ada.see("Back to the present")
    visit(ada, "history")
    assert seat.witness.awaited()

    watcher = browsers.player(touch)
    arrive(watcher, server.link(host.table), "Dev", "Only watch")
    watcher.see("Fall 1901 moves")
    visit(watcher, "spectator")
