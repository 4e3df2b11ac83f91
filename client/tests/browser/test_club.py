"""A weekly table run by its game master, and a tournament by its director, with pictures."""

import subprocess

import pytest

from patience import until
from server import PROGRAMS, Witness
from steps import arrive

pytestmark = [
    pytest.mark.long,
    pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"]),
]


def organiser(server, browsers, touch):
    ada = browsers.player(touch)
    arrive(ada, f"{server.origin}/?lobby#{server.pin}", "Ada", "Go to the lobby")
    return ada


def members(server, count):
    return [Witness(server, name) for name in ["Boris", "Chen", "Dara", "Emeka"][:count]]


def test_a_weekly_table_and_its_game_master(touch, server, browsers):
    ada, people = organiser(server, browsers, touch), members(server, 3)
    ada.see("No tables yet")
    weekly = {"moves_at": "tue 12:00", "delay_seconds": "0", "bots": "greedy"}
    table = {"game": "nwo", "name": "Tuesday world", "game_master": True, "options": weekly}
    table = Witness(server, "Ada", ada.secret()).call("create_table", table=table)["table"]
    for person in people:
        person.call("personal", act={"say": {"text": f"{person.name} here, who is in?"}})
        person.open(table).call("join")
    ada.see("Tuesday world")
    ada.picture("club-lobby")
    ada.page.goto(server.link(table))
    ada.see("Boris")
    ada.picture("club-waiting-room")
    guest = browsers.player(touch)
    arrive(guest, server.link(table), "Gus", "Join the table")
    guest.see("Waiting to start")
    guest.picture("club-seat-map")
    guest.press("Leave")
    ada.see_no("Gus")
    ada.press("Start the game")
    ada.open_panel("Table")
    ada.press("Nudge them")
    ada.enter("Announcement", "Welcome. Moves are due on Tuesdays.")
    ada.picture("club-master")
    for person in people:
        person.call("submit", decision=person.now("turn")["decision"], orders=[], ready=True)
    until(lambda: people[0].now("frame")["step"] > 0, "the first result")
    ada.see(people[0].now("frame")["title"])
    ada.open_chat()
    ada.picture("club-master-chat")


def test_a_tournament_and_its_director(touch, server, browsers):
    ada, people = organiser(server, browsers, touch), members(server, 4)
    ada.press("Tournaments", "New tournament")
    ada.write("Table name", "Winter cup")
    ada.picture("club-tournament-form")
    ada.press("Talk and spectators", "Spectator delay", "None", "Create tournament")
    ada.see("Nobody yet")
    cup = people[0].call("look", at="tournaments")["tournaments"][0]["id"]
    for person in people:
        for step in ("register", "check_in"):
            person.call("tournament", step={step: {"id": cup, "yes": True}})
    ada.see("Emeka")
    ada.picture("club-tournament")
    ada.press("Start round 1 now", "Start it")
    ada.see("Board 1")
    board = people[0].call("look", at={"tournament": {"id": cup}})["sheet"]["boards"][0][0]
    source = browsers.player()
    source.page.goto(f"{server.origin}/?view=broadcast&tournament={cup}#{server.pin}")
    source.see("Watching live")
    source.page.close()
    for person in people:
        person.open(board["table"]).call("vote", motion="draw", yes=True)
    ada.see("Replay round 1")
    ada.picture("club-standings")
    name = [PROGRAMS / "brink-server", "admin", "--data", server.data, "moderator", "Ada"]
    subprocess.check_call(name)
    for tab in ("Leaders", "Desk"):
        ada.press(tab)
        ada.picture(f"club-{tab.lower()}")
    ada.press_in("Menu", "Your account")
    ada.see("REMINDERS")
    ada.picture("club-account")
