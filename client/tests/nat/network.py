"""A small internet: a relay on a public network, and two homes behind routers of their own."""

import os
import subprocess
from pathlib import Path

RELAY = "198.51.100.1"
# Each home's router has a public address. The host's has a second, to move to.
HOMES = {"host": ("198.51.100.10", "192.168.10"), "guest": ("198.51.100.20", "192.168.20")}
ELSEWHERE = ("198.51.100.30", "192.168.30")

# An ordinary NAT keeps a port whoever it talks to, and a symmetric one draws a new one each time.
# Like a real router, it lets nothing in that was not asked for.
ROUTER = """
flush ruleset
table ip router {{
    chain out {{ type nat hook postrouting priority 100; oifname "wan" masquerade {ports}; }}
    chain through {{
        type filter hook forward priority 0;
        {udp}
        iifname "wan" ct state new drop
    }}
    chain own {{ type filter hook input priority 0; iifname "wan" drop; }}
}}
"""
# What a home sends to its router or to nobody here: a name server, say, or a public relay.
STRAYS = """
table ip watch {
    set strays { type ipv4_addr . inet_service; flags dynamic; }
    chain early {
        type filter hook prerouting priority -300;
        iifname "lan" ip daddr != { 198.51.100.0/24, 192.168.0.0/16 } \
            meta l4proto { tcp, udp } add @strays { ip daddr . th dport } drop
        iifname "lan" fib daddr type local meta l4proto { tcp, udp } \
            th dport { 53, 1900, 5351 } add @strays { ip daddr . th dport }
    }
}
"""


def namespace(place: str) -> str:
    return f"brink-{os.getpid()}-{place}"


def inside(place: str, *command: str | Path) -> list[str]:
    return ["ip", "netns", "exec", namespace(place), *map(str, command)]


def run(place: str, *command: str, given: str = "") -> str:
    done = subprocess.run(inside(place, *command), input=given, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def ip(place: str, *lines: str) -> None:
    run(place, "ip", "-batch", "-", given="\n".join(lines))


class Network:
    PLACES = ("public", "host", "host-router", "guest", "guest-router")

    def build(self) -> None:
        for place in self.PLACES:
            subprocess.run(["ip", "netns", "add", namespace(place)], check=True)
            ip(place, "link set lo up")
        ip("public", "link add net up type bridge", f"address add {RELAY}/24 dev net")
        for home, addresses in HOMES.items():
            router = f"{home}-router"
            ip(
                router,
                f"link add wan up type veth peer name {home} netns {namespace('public')}",
                f"link add lan up type veth peer name eth netns {namespace(home)}",
            )
            ip("public", f"link set {home} master net up")
            ip(home, "link set eth up")
            run(router, "sh", "-c", "echo 1 >/proc/sys/net/ipv4/ip_forward")
            self.move(home, addresses)
        self.set_routers()

    def move(self, home: str, addresses: tuple[str, str]) -> None:
        """Gives a home other addresses, inside and out, as when a laptop joins another network."""
        public, private = addresses
        ip(
            f"{home}-router",
            *(f"address flush dev {device}" for device in ("wan", "lan")),
            f"address add {public}/24 dev wan",
            f"address add {private}.1/24 dev lan",
        )
        ip(
            home,
            "address flush dev eth",
            f"address add {private}.2/24 dev eth",
            f"route replace default via {private}.1",
        )

    def set_routers(self, symmetric: bool = False, udp: bool = True) -> None:
        rules = ROUTER.format(
            ports="fully-random" if symmetric else "", udp="" if udp else "meta l4proto udp drop"
        )
        for home in HOMES:
            run(f"{home}-router", "nft", "-f", "-", given=rules + STRAYS)

    def strays(self) -> list[str]:
        listing = ("nft", "list", "set", "ip", "watch", "strays")
        return [it for home in HOMES if "elements" in (it := run(f"{home}-router", *listing))]

    def remove(self) -> None:
        for place in self.PLACES:
            subprocess.run(["ip", "netns", "delete", namespace(place)], check=False)
