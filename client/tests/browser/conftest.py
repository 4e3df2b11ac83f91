"""A fresh server and browser for each check. Every page is held to its own origin."""

import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Browser, BrowserContext, Playwright, sync_playwright

from chromium import CHROMIUM_FLAGS
from desktop import Desktop
from patience import PATIENCE
from player import HOLD_THE_CLOCK, PAINT_ON_REQUEST, Player
from server import ROOT, Server, Witness

PICTURES = ROOT / "target/browser-pictures"

# The hash of `body {}`, a style that Playwright adds for a picture in Firefox.
PLAYWRIGHTS_STYLE = "sha256-YjaKGiklmzC6wjXA513HAMmzus8VE61XCOT+SmwNZWA="
FIREFOX_PREFERENCES: dict[str, str | float | bool] = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
    "webgl.force-enabled": True,
}


def program(setting: str, *names: str) -> str:
    found = os.environ.get(setting) or next(filter(None, map(shutil.which, names)), None)
    assert found, f"install {names[0]}, or give its path in {setting}"
    return found


class Browsers:
    """Starts browsers, and notes all that their pages ask for or complain of."""

    def __init__(self, playwright: Playwright, server: Server) -> None:
        self.playwright, self.server = playwright, server
        self.running: list[Browser] = []
        self.requests: list[str] = []
        self.errors: list[str] = []

    def chromium(self, *flags: str) -> Browser:
        # Trusting the key, where ignoring the error would turn the cache off.
        trust = f"--ignore-certificate-errors-spki-list={self.server.key_hash()}"
        browser = self.playwright.chromium.launch(
            executable_path=program("CHROMIUM", "chromium", "chromium-browser", "google-chrome"),
            args=[*CHROMIUM_FLAGS, trust, *flags],
            timeout=PATIENCE * 1000,
        )
        self.running.append(browser)
        return browser

    def firefox(self, display: dict[str, str]) -> Browser:
        """It has WebGL only in a window."""
        browser = self.playwright.firefox.launch(
            channel="moz-firefox",
            executable_path=program("FIREFOX", "firefox-esr", "firefox"),
            firefox_user_prefs=FIREFOX_PREFERENCES,
            headless=False,
            env={
                **display,
                "HOME": str(self.server.data.parent),
                "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1",
            },
            timeout=PATIENCE * 1000,
        )
        self.running.append(browser)
        return browser

    def player(self, touch: bool = False, browser: Browser | None = None) -> Player:
        """Someone new, at a desktop or on a phone."""
        browser = browser or next(iter(self.running), None) or self.chromium()
        context = browser.new_context(
            viewport={"width": 390, "height": 844} if touch else {"width": 1440, "height": 900},
            has_touch=touch or None,
            is_mobile=touch or None,
            ignore_https_errors=browser.browser_type.name == "firefox",
        )
        context.set_default_timeout(PATIENCE * 1000)
        context.add_init_script(HOLD_THE_CLOCK + PAINT_ON_REQUEST)
        context.on("request", lambda request: self.requests.append(request.url))
        return self.tab(context, touch)

    def tab(self, context: BrowserContext, touch: bool = False) -> Player:
        page = context.new_page()
        page.on("websocket", lambda socket: self.requests.append(socket.url))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on(
            "console",
            lambda it: self.errors.append(it.text) if "Security Policy" in it.text else None,
        )
        return Player(page, touch, PICTURES)


@pytest.fixture(scope="session")
def playwright() -> Iterator[Playwright]:
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture
def server(tmp_path: Path) -> Iterator[Server]:
    server = Server(tmp_path / "server")
    yield server
    server.stop()


@pytest.fixture
def browsers(
    playwright: Playwright, server: Server, request: pytest.FixtureRequest
) -> Iterator[Browsers]:
    browsers, failures = Browsers(playwright, server), request.session.testsfailed
    yield browsers
    try:
        pages = [page for it in browsers.running for one in it.contexts for page in one.pages]
        for number, page in enumerate(pages if request.session.testsfailed > failures else []):
            Player(page, False, PICTURES).picture(f"failed-{request.node.name}-{number}")
    finally:
        for browser in browsers.running:
            browser.close()
    own = tuple(f"{scheme}://127.0.0.1:{server.port}/" for scheme in ("https", "wss", "blob:https"))
    assert [url for url in browsers.requests if not url.startswith(own)] == []
    assert [it for it in browsers.errors if PLAYWRIGHTS_STYLE not in it] == []


@pytest.fixture(scope="session")
def display() -> Iterator[dict[str, str]]:
    """The environment of a window. It has nothing of the desktop that the checks are run from."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1600x1100x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        yield {"PATH": os.environ["PATH"], "DISPLAY": f":{next(iter(xvfb.stdout or [])).strip()}"}
        xvfb.terminate()


@pytest.fixture
def desktop(
    server: Server, tmp_path: Path, display: dict[str, str]
) -> Iterator[Callable[..., Desktop]]:
    opened: list[Desktop] = []

    def open_window(witness: Witness, known: bool = True) -> Desktop:
        profile = tmp_path / f"desktop-{len(opened)}"
        opened.append(Desktop(server, witness, profile, display, known))
        return opened[-1]

    yield open_window
    for it in opened:
        it.close()
