"""What is the browser's own: addresses, tabs, files, workers, alerts and the download's size."""

import json
import re

import pytest

from patience import until
from server import Witness
from steps import Seat, arrive, sit_down


def address(player):
    return player.page.evaluate("location.pathname + location.search")


def test_play_now_with_a_bots_advice_the_sandbox_back_and_reload(server, browsers):
    ada = browsers.player()
    ada.page.goto(server.link())
    ada.see("Play now")
    assert not ada.shows("Host for friends") and not ada.shows("Link to join")
    ada.press("Play now", "Seat", "France", "Start")
    ada.see("Spring 1901 moves")
    seat = Seat(ada, server, address(ada).removeprefix("/t/"))
    assert seat.witness.now("info")["options"]["visibility"] == "unlisted"
    assert ada.page.url == server.link(seat.witness.table)

    with ada.page.expect_worker():
        ada.press("Suggest orders")
    until(lambda: len(seat.orders()) == 3, "the bot's three orders")
    ada.press("Sandbox", "Show the result", "Sandbox", "Ready")
    ada.see("Fall 1901 moves")
    ada.press("Step back")
    ada.see("History")

    ada.page.go_back()
    ada.see("Play now")
    ada.page.reload()
    ada.see("France · Fall 1901 moves")
    ada.page.go_forward()
    ada.see_title("Your turn: Fall 1901 moves")
    assert not any("shapes" in url for url in browsers.requests)


def test_two_tabs_share_a_seat_and_an_order_given_offline_survives_a_reload(server, browsers):
    host = server.host("standard")
    first = browsers.player()
    seat = sit_down(first, server, host, "Ada")
    first.press("Choose France")
    until(lambda: host.now("info")["guests"][0]["chosen"] is not None, "the choice of France")
    host.call("start")
    first.enter("Typed orders", "A par - bur")
    second = browsers.tab(first.page.context)
    second.page.goto(server.link(host.table))
    second.find("Remove A par - bur")
    second.enter("Typed orders", "A mar - spa")
    first.page.bring_to_front()
    first.find("Remove A mar - spa")
    assert seat.orders() == ["A par - bur", "A mar - spa"]
    second.page.close()

    server.stop()
    first.see("Reconnecting")
    first.enter("Typed orders", "F bre - mao")
    first.find("Remove F bre - mao")
    first.page.goto("about:blank")
    server.start()
    first.page.goto(server.link(host.table))
    first.find("Remove F bre - mao")
    seat = Seat(first, server, host.table)
    until(lambda: len(seat.orders()) == 3, "the order that was given offline")


def test_a_tab_that_slept_through_a_restart_and_a_turn_catches_up(server, browsers):
    host, ada = server.host("standard", turn_limit="2"), browsers.player(touch=True)
    secret = sit_down(ada, server, host, "Ada").witness.secret
    host.call("start")
    ada.see("Spring 1901 moves")
    tab = ada.page.context.new_cdp_session(ada.page)
    tab.send("Debugger.enable")
    tab.send("Debugger.pause")

    server.stop()
    server.start()
    elsewhere = Witness(server, "Ada", secret).open(host.table)
    elsewhere.call("submit", decision=elsewhere.now("turn")["decision"], orders=[], ready=True)
    until(lambda: elsewhere.now("frame")["title"] == "Fall 1901 moves", "the next turn")

    tab.send("Debugger.disable")
    ada.see_title("Your turn: Fall 1901 moves")


def recovery_code(player):
    player.press("Your account", "Show my code")
    code = re.compile(r"(\w{7}-){9}.*")
    return until(lambda: next(filter(code.match, player.words()), None), "the code")


@pytest.mark.long
def test_a_recovery_code_moves_a_seat_to_the_desktop_client(server, browsers, desktop):
    host, ada = server.host("cities"), browsers.player()
    seat = sit_down(ada, server, host, "Ada")
    code, window = recovery_code(ada), desktop(seat.witness, known=False)

    window.see_title("Not signed in")
    window.click(600, 421)  # The field for a code.
    window.write(code)
    window.press("Return")
    window.see_title("1 of")
    host.call("start")
    window.see_title("Your turn")


def test_a_recovery_code_moves_a_seat_to_a_phone(server, browsers):
    host, ada = server.host("cities"), browsers.player()
    sit_down(ada, server, host, "Ada")
    code = recovery_code(ada)

    phone = browsers.player(touch=True)
    phone.page.goto(server.link())
    phone.write("Name to play under", "Stranger")
    phone.press("Go to the lobby")
    phone.press_in("Menu", "Your account")
    phone.enter("Recovery code to use", code)
    phone.press("Open Browser check")
    phone.see("Waiting to start")
    assert phone.secret() == ada.secret()


def test_a_spectator_saves_a_game_and_its_picture_and_opens_the_file(server, browsers, tmp_path):
    host, boris = server.host("cities", players=2), Witness(server, "Boris")
    boris.table = host.table
    boris.call("join")
    host.call("start")
    ada = browsers.player()
    arrive(ada, server.link(host.table), "Ada", "Only watch")
    ada.see("Watching")
    decision = boris.open(host.table).now("turn")["decision"]
    boris.call("submit", decision=decision, orders=[], ready=True)
    ada.see_title("Game over")

    def saved(*buttons):
        with ada.page.expect_download() as download:
            ada.press(*buttons)
        download.value.save_as(tmp_path / download.value.suggested_filename)
        return tmp_path / download.value.suggested_filename

    assert saved("Save", "This position as PNG").read_bytes().startswith(b"\x89PNG")
    record = saved("Save", "The whole game")
    assert record.name == "brink-browser-check.brink.json"
    assert json.loads(record.read_text())["table"]["id"] == host.table

    def open_file():
        with ada.page.expect_file_chooser() as chooser:
            ada.press("Open an exported game")
        chooser.value.set_files(record)

    ada.page.goto(server.link())
    open_file()
    ada.see("History · 0 of 1")
    ada.page.go_back()
    record.write_text(record.read_text()[:500])
    open_file()
    ada.see("the exported game is damaged")


def test_a_message_calls_back_a_player_who_is_looking_elsewhere(server, browsers):
    host, ada = server.host("cities"), browsers.player(touch=True)
    ada.page.context.grant_permissions(["notifications"])
    ada.page.add_init_script("""
        window.calls = [];
        const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function () {
            calls.push(this.buffer.getChannelData(0).some((it) => it > 0.1) && "sound");
            start.call(this);
        };
        window.Notification = class {
            static permission = "granted";
            constructor(title, { body }) { calls.push(body); }
        };
    """)
    sit_down(ada, server, host, "Ada")
    host.call("start")
    ada.open_chat()
    ada.enter("Message", "<b>Peace</b>?")
    until(lambda: host.now("info") and "<b>Peace</b>?" in json.dumps(host.latest), "the message")

    ada.page.evaluate("document.activeElement.blur(), calls.length = 0")
    ada.widgets()
    host.call("say", audience="table", text="Never")
    ada.see_title("● ")
    until(lambda: ada.page.evaluate("calls.some((it) => /Never/.test(it))"), "a notification")
    assert "sound" in ada.page.evaluate("calls")


def test_the_message_box_stays_above_a_keyboard(server, browsers):
    host, ada = server.host("standard"), browsers.player(touch=True)
    sit_down(ada, server, host, "Ada")
    host.call("start")
    ada.open_chat()
    ada.write("Message", "Still here")
    # As Safari's keyboard does: the page keeps its height, and less of it shows.
    ada.page.evaluate("""
        Object.defineProperty(visualViewport, "height", { value: 480 });
        visualViewport.dispatchEvent(new Event("resize"));
    """)

    def above():
        box = ada.control("Message")
        return box and box.focused and box.within_reach() and box.bounds[3] <= 480

    until(above, "the box above the keyboard")
    ada.picture("keyboard")
