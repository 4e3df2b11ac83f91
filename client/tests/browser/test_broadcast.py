"""The broadcast view as a stream's source, the public pages, and the sandbox with no table."""

import json
import re
import subprocess

import pytest

from patience import until
from server import PROGRAMS, Witness

TURN = """Fall 1902
France
A Bur - Mun  FAILS
A Mar - Pie  SUCCEEDS
F Spa - Wes  SUCCEEDS
Germany
A Mun H  SUCCEEDS
A Ruh - Bur  FAILS
Italy
A Ven - Par
F Ion - Tun"""
PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.dispatchEvent(new ClipboardEvent("paste", {clipboardData}));
}"""


def played(server, game, years):
    """The table of a whole game between bots."""
    options = [f"--option={it}" for it in ("delay_seconds=0", "bots=easy", f"turn_limit={years}")]
    link = f"brink://127.0.0.1:{server.port}/#{server.pin}"
    command = [PROGRAMS / "brink", "bot", link, "--rules", game, "--seats", "1", *options]
    lines = subprocess.check_output(command, text=True).splitlines()
    assert json.loads(lines[-1])["finished"]
    return re.search(rf":{server.port}/(\w+)", lines[0])[1]


def test_one_address_follows_the_best_game_with_nothing_to_press(server, browsers):
    source = browsers.player()
    source.page.goto(f"{server.origin}/?view=broadcast#{server.pin}")
    source.see("The broadcast begins with the next game")
    host = server.host("cities", 2)
    Witness(server, "Ada").open(host.table).call("join")
    host.call("start")
    source.see("Watching live")
    assert not source.control("Save") and not source.shows("127.0.0.1")


@pytest.mark.long
@pytest.mark.parametrize(("game", "years"), [("mad", 7), ("nwo", 3), ("cities", 6)])
def test_a_whole_game_on_a_stream_and_on_its_page(game, years, server, browsers):
    table, source = played(server, game, years), browsers.player()
    source.page.set_viewport_size({"width": 1920, "height": 1080})
    source.page.goto(f"{server.origin}/t/{table}?view=broadcast#{server.pin}")
    source.see("Replay")
    source.page.keyboard.press("=")
    for number in range(100):
        source.picture(f"broadcast-{game}-{number:02}")
        if source.shows("The end"):
            break
        source.page.keyboard.press("r" if number in (2, 4) else "Shift")
        source.page.wait_for_timeout(3000)
    source.see("The end")
    for touch in (False, True):
        page = browsers.player(touch).page
        page.goto(f"{server.origin}/g/{table}")
        page.get_by_text("← Earlier").click()
        until(lambda page=page: page.evaluate("document.images[0]?.naturalWidth"), "the picture")
        page.screenshot(path=source.pictures / f"page-{game}-{touch}.png", caret="initial")


@pytest.mark.long
@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
def test_a_pasted_turn_and_a_replay(touch, server, browsers):
    ada = browsers.player(touch)
    ada.page.goto(server.link())
    ada.write("Name to play under", "Ada")
    ada.picture("home")
    ada.press("Sandbox")
    ada.press("Turn to read")
    ada.page.evaluate(PASTE, TURN)
    ada.press("Read it")
    ada.see("Venice cannot reach Paris")
    ada.picture("workshop")
    ada.press("Show the result")
    ada.see("Army Burgundy → Munich")
    ada.picture("workshop-result")
    ada.page.goto(server.link(played(server, "standard", 2)))
    ada.press("Replay", "Speed and key moments", "Next key moment", "Play through")
    ada.see("Pause the replay")
    ada.picture("replay")
    ada.press_in("Menu", "Save")
    ada.press("This season's report")
    ada.see("BBCode")
    ada.picture("season")
