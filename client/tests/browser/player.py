"""A person at a browser, with a mouse or a finger. Widgets are found by their accessible names."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

from patience import until

# egui takes a press that lasts for a long press, and on a busy machine one frame can outlast a
# click. So the page's clock stands still while a check holds the button.
HOLD_THE_CLOCK = """
const now = performance.now.bind(performance);
performance.now = () => window.heldAt ?? now();
"""

# With no graphics card, filling pixels costs far more than all the rest. Frames are made as ever,
# but only those of pictures and timings are filled in.
PAINT_ON_REQUEST = """
for (const call of ["clear", "drawElements"]) {
    const paint = WebGL2RenderingContext.prototype[call];
    WebGL2RenderingContext.prototype[call] = function (...given) {
        if (window.painting) paint.apply(this, given);
    };
}
"""

Name = str | re.Pattern[str]


@dataclass(frozen=True)
class Widget:
    role: str
    name: str
    value: str | None
    enabled: bool
    selected: bool
    focused: bool
    bounds: list[float]
    reach: list[float] | None

    def is_called(self, name: Name) -> bool:
        return self.name == name if isinstance(name, str) else bool(name.fullmatch(self.name))

    def within_reach(self) -> bool:
        """Whether enough of it shows to be sure of a hit."""
        whole = self.bounds[3] - self.bounds[1]
        return self.reach is not None and self.reach[3] - self.reach[1] >= min(whole, 24) - 1

    def middle(self) -> tuple[float, float]:
        left, top, right, bottom = self.reach or self.bounds
        return (left + right) / 2, (top + bottom) / 2


class Player:
    def __init__(self, page: Page, touch: bool, pictures: Path) -> None:
        self.page, self.touch, self.pictures = page, touch, pictures

    def widgets(self) -> list[Widget]:
        """Those of the next frame. There are none while the page loads."""
        failure, widgets = self.page.evaluate("""async () => {
            const failure = document.querySelector("#failure:not([hidden])")?.innerText;
            const late = new Promise((resolve) => setTimeout(resolve, 20000));
            return [failure, failure || await Promise.race([window.brinkWidgets?.(), late])];
        }""")
        assert not failure, failure
        return [Widget(**widget) for widget in widgets or []]

    def words(self) -> list[str]:
        return [widget.name for widget in self.widgets()]

    def shows(self, part: str) -> bool:
        return any(part in words for words in self.words())

    def see(self, part: str) -> None:
        until(lambda: self.shows(part), lambda: f"{part!r} among {self.words()}")

    def see_no(self, part: str) -> None:
        def gone() -> bool:
            words = self.words()
            return bool(words) and not any(part in it for it in words)

        until(gone, f"{part!r} to go")

    def see_title(self, part: str) -> None:
        until(lambda: part in self.page.title(), lambda: f"{part!r} in {self.page.title()!r}")

    def control(self, name: Name) -> Widget | None:
        """The enabled control of that name, by preference one that nothing covers."""
        named = [it for it in self.widgets() if it.is_called(name)]
        controls = [it for it in named if it.enabled and it.role != "Label"]
        return max(controls, key=Widget.within_reach, default=None)

    def steady(self, name: Name) -> Widget | None:
        """A control that stands still within reach. One that is out of reach is scrolled to."""
        before = self.control(name)
        now = before and self.control(name)
        if not (before and now and before.bounds == now.bounds):
            return None
        if now.within_reach():
            return now
        self.scroll_to(now)
        return None

    def find(self, name: Name) -> Widget:
        return until(lambda: self.steady(name), lambda: f"{name!r} among {self.words()}")

    def press(self, *names: Name) -> None:
        for name in names:
            self.point_at(self.find(name))

    def point_at(self, widget: Widget) -> None:
        x, y = self._on_page(*widget.middle())
        with self._clock_held():
            self.page.touchscreen.tap(x, y) if self.touch else self.page.mouse.click(x, y)

    def write(self, field: str, text: str) -> None:
        """Replaces a field's text, as a keyboard on the screen would."""
        self.press(field)
        until(lambda: (it := self.control(field)) and it.focused, f"the cursor in {field!r}")
        self.page.keyboard.press("Control+a")
        if "Firefox" in self.page.evaluate("navigator.userAgent"):
            # Playwright cannot insert text there.
            self.page.keyboard.type(text)
        else:
            self.page.keyboard.insert_text(text)
        until(lambda: (it := self.control(field)) and it.value == text, f"{text!r} in {field!r}")

    def enter(self, field: str, text: str) -> None:
        self.write(field, text)
        self.page.keyboard.press("Enter")

    def open_panel(self, name: str) -> None:
        """On a phone, a second tap would shut the sheet."""
        if not (tab := self.find(name)).selected:
            self.point_at(tab)

    def open_chat(self) -> None:
        """In a wide window it is always beside the map."""
        if until(lambda: self.control("Message") or self.control("Chat"), "chat").name == "Chat":
            self.press("Chat")

    def press_in(self, menu: str, name: str) -> None:
        """Presses a control that a phone folds away under `menu`."""
        if until(lambda: self.control(name) or self.control(menu), name).name == menu:
            self.press(menu)
        self.press(name)

    def scroll_to(self, widget: Widget) -> None:
        """Scrolls from over the nearest thing above or below it that shows."""
        x, y = widget.middle()
        beside = [it for it in self.widgets() if it.within_reach() and it.role != "Image"]
        panels = [it for it in beside if it.bounds[0] - 60 <= x <= it.bounds[2] + 60]
        height = self.page.evaluate("innerHeight")
        if start := min(panels, key=lambda it: abs(it.middle()[1] - height * 0.65), default=None):
            from_x, from_y = start.middle()
            self.drag((from_x, from_y), max(-200, min(200, from_y - y)))

    def drag(self, start: tuple[float, float], down: float) -> None:
        x, y = self._on_page(*start)
        if not self.touch:
            self.page.mouse.move(x, y)
            self.page.mouse.wheel(0, -down)
            return
        # It rests before it lifts, so that nothing coasts.
        self.fingers([[(x, y + down * min(step, 4) / 4)] for step in range(7)])

    def fingers(self, steps: list[list[tuple[float, float]]]) -> None:
        """Touches at the first step's places, moves through the rest, and lifts."""
        session = self.page.context.new_cdp_session(self.page)
        with self._clock_held():
            for index, places in enumerate([*steps, []]):
                kind = "touchEnd" if not places else "touchMove" if index else "touchStart"
                points = [{"x": x, "y": y, "id": id_} for id_, (x, y) in enumerate(places)]
                session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
                self.widgets()
        session.detach()

    def _on_page(self, x: float, y: float) -> tuple[float, float]:
        return x, y + self.page.evaluate("document.querySelector('main').getBoundingClientRect().y")

    @contextmanager
    def _clock_held(self) -> Iterator[None]:
        self.page.evaluate("window.heldAt = performance.now()")
        yield
        self.widgets()
        self.page.evaluate("window.heldAt = undefined")

    def secret(self) -> str:
        stored: Any = json.loads(self.page.evaluate("localStorage['brink/profile.json']"))
        (identity,) = stored["identities"].values()
        return str(identity["secret"])

    def picture(self, name: str) -> None:
        self.page.wait_for_timeout(500)  # For what fades in.
        self.page.evaluate("""async () => {
            window.painting = true;
            if (document.querySelector("#cover").hidden) await brinkWidgets();
            await new Promise(requestAnimationFrame);
            window.painting = false;
        }""")
        size = self.page.viewport_size or {"width": 0, "height": 0}
        path = self.pictures / f"{name}-{size['width']}x{size['height']}.png"
        # Hiding the caret would take an inline style, which the page's policy forbids.
        self.page.screenshot(path=path, caret="initial")
