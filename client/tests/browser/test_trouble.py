"""Whatever stops the client, the page says what to do."""

import re
import shutil

from playwright.sync_api import expect

from patience import PATIENCE
from server import WEB
from steps import arrive, sit_down

expect.set_options(timeout=PATIENCE * 1000)


def says(player, words, picture, role="alert"):
    expect(player.page.get_by_role(role)).to_contain_text(words)
    expect(player.page.get_by_role(role).get_by_role("button", name="Reload")).to_be_visible()
    player.picture(picture)


def test_no_webgl(server, browsers):
    player = browsers.player(touch=True, browser=browsers.chromium("--disable-3d-apis"))
    player.page.goto(server.link())
    says(player, "Turn on graphics acceleration", "no-webgl")


def test_no_webassembly(server, browsers):
    player = browsers.player()
    player.page.add_init_script("delete globalThis.WebAssembly")
    player.page.goto(server.link())
    says(player, "cannot run WebAssembly", "no-wasm")


def test_a_bar_shows_during_the_download_and_a_failed_one_can_be_tried_again(server, browsers):
    player = browsers.player(touch=True)
    held = []
    player.page.route("**/*.wasm", lambda route: held.append(route))
    with player.page.expect_request("**/*.wasm"):
        player.page.goto(server.link())
    expect(player.page.get_by_role("progressbar")).to_be_visible()
    player.picture("loading")
    while not held:
        player.page.wait_for_timeout(50)
    held[0].abort()
    says(player, "could not be downloaded", "no-download")

    player.page.unroute("**/*.wasm")
    with player.page.expect_navigation():
        player.page.get_by_role("button", name="Reload").tap()
    player.see("Play now")


def test_a_crash(server, browsers):
    player = browsers.player()
    player.page.goto(server.link())
    player.see("Play now")
    # eframe cannot do without the page's clock, and panics.
    player.page.evaluate("Object.defineProperty(window, 'performance', { value: undefined }), 0")
    says(player, "has crashed. Reload the page", "crash")
    expect(player.page.get_by_role("alert")).to_contain_text("panicked")
    player.page.close()
    browsers.errors.clear()


def test_with_storage_blocked_the_player_is_warned_and_can_play(server, browsers):
    player = browsers.player(touch=True)
    player.page.add_init_script("""Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("denied", "SecurityError"); },
    })""")
    player.page.goto(server.link())
    player.see("recovery code")
    player.picture("no-storage")
    player.press("OK", "Play now", "Start")
    player.see("Spring 1901")


def test_an_unknown_table_and_a_cut_link(server, browsers):
    player = browsers.player(touch=True)
    arrive(player, server.link("0000000000"), "Ada", "Join the table")
    player.find("Go to the lobby")
    player.picture("unknown-table")
    player.press("Go to the lobby")
    player.see("No tables yet")

    player.page.goto(server.link("00000"))
    player.see("Ask whoever sent it to copy it again")


def test_a_server_that_comes_back_with_a_newer_client_offers_it(server, browsers, tmp_path):
    player = browsers.player()
    sit_down(player, server, server.host("cities"), "Ada")
    newer = shutil.copytree(WEB, tmp_path / "newer")
    page = (newer / "index.html").read_text()
    (program,) = re.findall(r'data-program="/([^"]+)"', page)
    (newer / program).rename(newer / "assets/0123456789abcdef")
    (newer / "index.html").write_text(page.replace(program, "assets/0123456789abcdef"))
    server.stop()
    player.see("Reconnecting")
    server.start(newer)
    says(player, "has a newer version", "newer-server", role="status")

    with player.page.expect_navigation():
        player.page.get_by_role("button", name="Reload").click()
    player.see("Waiting to start")
    assert any("0123456789abcdef/brink_bg.wasm" in url for url in browsers.requests)
