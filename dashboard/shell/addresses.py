"""Where the server can be reached, by whoever runs it and by other devices."""

import os
import re
import socket
from dataclasses import dataclass, field
from functools import cache
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

from ifaddr import get_adapters

from cranium.engine import CraniumError
from cranium.engine.errors import shown

PUBLIC_URL = "CRANIUM_PUBLIC_URL"

_EVERYWHERE = ("0.0.0.0", "::", "")
_LOCAL_DOMAINS = (".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain")
# Adapters that lead to a virtual machine, a container or a VPN, as the three systems name them.
_VIRTUAL = re.compile(
    r"virtual|vmware|hyper-v|vpn|anyconnect|wireguard|tailscale|zerotier|tunnel|tap-windows"
    r"|^(docker|br-|veth|virbr|vbox|vmnet|lx[cd]br|podman|bridge|vnic|u?tun|tap|wg|zt|ppp)",
    re.IGNORECASE,
)


def public_url() -> str:
    """The address of a reverse proxy in front of the server, if the environment names one."""
    if not (given := os.environ.get(PUBLIC_URL, "").strip()):
        return ""
    try:
        url = urlsplit(given.lower())
        if url.scheme in ("http", "https") and url.hostname and not url.path.strip("/"):
            usual = url.port in (None, 443 if url.scheme == "https" else 80)
            return f"{url.scheme}://{_named(url.hostname)}{'' if usual else f':{url.port}'}/"
    except ValueError:
        pass
    raise CraniumError(
        f"{PUBLIC_URL}: expected an address with no path, such as https://lab.example.org, "
        f"not {shown(given)}"
    )


@dataclass(frozen=True)
class Addresses:
    host: str
    port: int
    public: str = field(default_factory=public_url)

    @property
    def own(self) -> str:
        """For a browser on this machine."""
        return self._url("localhost" if self.host in (*_EVERYWHERE, "127.0.0.1") else self.host)

    @property
    def shared(self) -> list[str]:
        """For other devices, the likeliest first. Empty if they cannot reach the server."""
        if self.public:
            return [self.public]
        if self.host in _EVERYWHERE:
            return [self._url(address) for address in _network_addresses()]
        return [] if _is_loopback(self.host) else [self.own]

    def answers_to(self, host: str) -> bool:
        """Whether this is a name or number that no site on the internet can have made its own."""
        name = host.lower().strip("[]").removesuffix(".")
        given = self.host.lower(), urlsplit(self.public).hostname, socket.gethostname().lower()
        if _is_number(name) or _is_loopback(name) or name in given:
            return True
        if _is_loopback(self.host):
            return False
        return "." not in name or name.endswith(_LOCAL_DOMAINS) or name == _full_name()

    def for_phones(self, used: str) -> list[str]:
        """The same, after the address that a teacher `used`, unless only their machine has it."""
        name = urlsplit(used).hostname or ""
        if self.public or _is_loopback(name) or name in _EVERYWHERE:
            return self.shared
        return list(dict.fromkeys([used, *self.shared]))

    def _url(self, host: str) -> str:
        return f"http://{_named(host)}:{self.port}/"


def _named(host: str) -> str:
    return f"[{host}]" if ":" in host else host


@cache
def _full_name() -> str:
    return socket.getfqdn().lower()  # which can take seconds


def _is_number(host: str) -> bool:
    try:
        return bool(ip_address(host))
    except ValueError:
        return False


def _is_loopback(host: str) -> bool:
    return ip_address(host).is_loopback if _is_number(host) else host.split(".")[-1] == "localhost"


def _network_addresses() -> list[str]:
    """Those that a phone is likeliest to reach come first. Its name if it has no address."""
    doubts = {}
    for adapter in get_adapters():
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            virtual = bool(_VIRTUAL.search(adapter.nice_name))
            own_network = address.packed[3] == 1  # on anybody else's, that is the router
            if not address.is_loopback:
                doubts[str(address)] = address.is_link_local, virtual, own_network
    return sorted(doubts, key=doubts.__getitem__) or [socket.gethostname()]
