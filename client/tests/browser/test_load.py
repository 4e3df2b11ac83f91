"""What a visit costs. Bytes are checked; seconds are only printed."""

import statistics

import pytest

from patience import until
from server import Witness

ON_THE_WIRE = """[...performance.getEntriesByType("navigation"),
    ...performance.getEntriesByType("resource")].reduce((sum, it) => sum + it.transferSize, 0)"""

# The name is already given, so that no typing is timed. The time is that of the frame after the
# first to hold the map.
WATCH_FOR_THE_MAP = """if (location.protocol === "https:") (async () => {
    window.painting = true;
    const name = `Ada ${Math.random()}`.slice(0, 16);
    localStorage["brink/profile.json"] ??= JSON.stringify({ format: 1, name, identities: {} });
    const frame = () => window.brinkWidgets?.() ?? new Promise((go) => setTimeout(go, 10, []));
    while (!(await frame()).some((it) => it.role === "Image"));
    await new Promise(requestAnimationFrame);
    window.mapAt = performance.now();
})()"""


def under_way(server, game):
    host, boris = server.host(game), Witness(server, f"Boris of {game}")
    boris.table = host.table
    boris.call("join")
    host.call("start")
    return server.link(host.table)


def two_visits(browsers, link, touch=False):
    """The bytes and seconds from the link to the map, in a new browser and then again."""
    browser = browsers.chromium()
    page = browsers.player(touch, browser).page
    page.add_init_script(WATCH_FOR_THE_MAP)
    visits = []
    for _ in range(2):
        page.goto("about:blank")
        page.goto(link)
        seconds = until(lambda: page.evaluate("window.mapAt"), "the map") / 1000
        visits.append((page.evaluate(ON_THE_WIRE), seconds))
    page.close()
    return visits


def test_loads_are_within_their_budgets_and_only_the_world_fetches_its_shapes(server, browsers):
    for game, shapes in [("standard", set()), ("nwo", {"world.shapes.json"})]:
        (first, _), (second, _) = two_visits(browsers, under_way(server, game), touch=True)
        assert 1_000_000 < first <= 5_000_000
        assert second < 50_000
        assert {url.rsplit("/")[-1] for url in browsers.requests if "shapes" in url} == shapes


@pytest.mark.long
@pytest.mark.parametrize("game", ["standard", "nwo"])
def test_the_figures(game, server, browsers, capsys):
    link = under_way(server, game)
    runs = [two_visits(browsers, link) for _ in range(5)]
    with capsys.disabled():
        for which, visits in zip(["first", "second"], zip(*runs, strict=True), strict=True):
            sizes, seconds = zip(*visits, strict=True)
            print(
                f"\n{game}, {which} visit: {max(sizes):,} bytes; link to map in a median of "
                f"{statistics.median(seconds):.2f} s ({min(seconds):.2f} to {max(seconds):.2f})"
            )
