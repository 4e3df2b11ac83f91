"""Games with a host that has no open port. Each check ends by looking for stray packets."""

import shlex
import shutil
import subprocess

import pytest
from playwright.sync_api import sync_playwright

from chromium import CHROMIUM_FLAGS
from network import ELSEWHERE, RELAY, Network, inside
from patience import PATIENCE, until
from player import HOLD_THE_CLOCK, PAINT_ON_REQUEST, Player
from programs import Programs, finishes, line
from server import PROGRAMS, ROOT
from steps import DONE, arrive

TABLE = "--rules standard --players 7 --seats 2 --option turn_limit=2"


@pytest.fixture
def network():
    network = Network()
    try:
        network.build()
        yield network
        assert network.strays() == []
    finally:
        network.remove()


@pytest.fixture
def programs(network, tmp_path):
    programs = Programs(tmp_path)
    programs.start_relay()
    yield programs
    programs.stop_all()


def waiting_guest(programs, options=TABLE):
    """It has opened a table, which starts when a second player comes."""
    programs.start_host()
    guest = programs.bot("guest", programs.link, options)
    return guest, line(guest)


def finish(programs, first, table):
    assert finishes(programs.bot("guest", table)) and finishes(first)


def test_ordinary_nats_go_direct_and_then_need_no_relay(programs):
    first, table = waiting_guest(programs, TABLE.replace("seats 2", "seats 3"))
    second = programs.bot("guest", table)
    programs.await_guests(direct=2, relayed=0)
    programs.stop(programs.relay)
    at_home = programs.own_link.replace("/#", f"/{table.rsplit('/', 1)[1]}#")
    assert all(map(finishes, [programs.bot("host", at_home), first, second]))


@pytest.mark.parametrize("routers", [{"symmetric": True}, {"udp": False}], ids=str)
def test_hard_networks_go_by_the_relay(network, programs, routers):
    network.set_routers(**routers)
    first, table = waiting_guest(programs)
    programs.await_guests(direct=0, relayed=1)
    finish(programs, first, table)
    assert programs.relay_state()["direct"] == 0


def test_a_relayed_game_outlasts_a_restart_of_the_relay(network, programs):
    network.set_routers(symmetric=True)
    first, table = waiting_guest(programs, TABLE.replace("limit=2", "limit=30"))
    second = programs.bot("guest", table)
    assert "phase" in line(second)
    programs.relay.kill()
    until(lambda: programs.relay_state()["up"] is False, "the host to miss its relay")
    assert first.poll() is None and second.poll() is None
    programs.start_relay()
    assert finishes(first) and finishes(second)


def test_a_link_outlasts_a_restart_of_the_host_and_a_change_of_network(network, programs):
    first, table = waiting_guest(programs, TABLE.replace("seats 2", "seats 3"))
    link = programs.link
    programs.stop(programs.host)
    programs.start_host()
    assert programs.link == link
    second = programs.bot("guest", table)
    programs.await_guests(direct=2, relayed=0)
    network.move("host", ELSEWHERE)
    until(lambda: (third := programs.bot("guest", table)).wait(PATIENCE) == 0 and third, "a way in")
    assert finishes(first) and finishes(second)


def test_each_failure_has_its_own_message(programs):
    def complaint(link):
        command = inside("guest", PROGRAMS / "brink", "bot", link, "--rules", "cities")
        return subprocess.run(command, env=programs.environment, capture_output=True).stderr

    programs.start_host()
    programs.stop(programs.host)
    assert b"cut short" in complaint(programs.link[:-5])
    assert b"the host is offline" in complaint(programs.link)
    programs.stop(programs.relay)
    assert f"the relay {RELAY} does not answer".encode() in complaint(programs.link)


def test_the_watch_for_stray_packets_sees_one(network):
    send = "import socket; socket.socket(type=socket.SOCK_DGRAM).sendto(b'', ('192.168.20.1', 53))"
    subprocess.run(inside("guest", "python", "-c", send), check=True)
    assert "192.168.20.1 . 53" in network.strays()[0]
    network.set_routers()


@pytest.fixture
def browser(programs, tmp_path):
    program = tmp_path / "chromium"
    program.write_text(
        f'#!/bin/sh\nexec {shlex.join(inside("guest", shutil.which("chromium")))} "$@"'
    )
    program.chmod(0o755)
    flags = [flag.replace("127.0.0.1", RELAY) for flag in CHROMIUM_FLAGS]
    flags.append(f"--ignore-certificate-errors-spki-list={programs.key_hash()}")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        context = browser.new_context(viewport={"width": 1440, "height": 900})
        context.add_init_script(HOLD_THE_CLOCK + PAINT_ON_REQUEST)
        yield Player(context.new_page(), False, ROOT / "target/browser-pictures")
        browser.close()


def test_chromium_plays_from_a_static_host(programs, browser):
    errors = []
    browser.page.on("pageerror", lambda error: errors.append(str(error)))
    programs.start_pages()
    bot, table = waiting_guest(programs, TABLE.replace("limit=2", "limit=1"))
    link = f"{programs.page_link}/{table.rsplit('/', 1)[1]}"

    browser.page.goto(link[:-30])
    browser.page.get_by_text("This link is damaged").wait_for()
    browser.page.goto("about:blank")
    programs.stop(programs.host)
    arrive(browser, link, "Ada", "Join the table")
    browser.see("The host is offline")
    browser.picture("relay-host-offline")
    programs.start_host()
    browser.see_title("Your turn")
    browser.page.reload()
    browser.see_title("Your turn")
    assert browser.page.url == link
    browser.see("Relayed")
    browser.picture("relay-game")

    def over():
        if button := browser.steady(DONE):
            browser.point_at(button)
        return "Game over" in browser.page.title()

    until(over, "the end")
    assert finishes(bot) and errors == []
