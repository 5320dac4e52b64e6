"""The server's addresses, and what it refuses."""

from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from ifaddr import IP, Adapter
from serving import Server

from cranium.dashboard.shell import addresses, limits, visits
from cranium.dashboard.shell.addresses import Addresses
from cranium.engine import CraniumError


def plug_in(monkeypatch, adapters):
    found = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in adapters]
    monkeypatch.setattr(addresses, "get_adapters", lambda: found)


@pytest.mark.parametrize(
    ("other", "real"),
    [
        (("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"), ("Intel Wi-Fi", "172.16.4.9")),
        (("Hyper-V Virtual Ethernet Adapter", "172.28.0.1"), ("Realtek PCIe GbE", "172.20.1.1")),
        (("utun4", "10.8.0.6"), ("en0", "172.20.10.2")),
        (("docker0", "172.17.0.1"), ("wlp3s0", "10.1.2.3")),
        (("of no known make", "192.168.99.1"), ("eth0", "172.16.4.9")),
    ],
)
def test_a_real_network_comes_before_a_virtual_one(monkeypatch, other, real):
    plug_in(monkeypatch, [other, real])
    assert Addresses("0.0.0.0", 80, "").shared == [f"http://{ip}:80/" for _, ip in (real, other)]


def test_phones_are_never_sent_to_localhost(monkeypatch):
    ips = ["127.0.0.1", "169.254.0.9", "172.17.0.1", "192.168.1.5"]
    plug_in(monkeypatch, [("eth0", ip) for ip in ips])
    everywhere = Addresses("0.0.0.0", 5006, "")
    for used in "localhost", "127.0.0.1", "[::1]", "0.0.0.0":
        found = everywhere.for_phones(f"http://{used}:5006/")
        assert found == [f"http://{ip}:5006/" for ip in ips[:0:-1]]
    assert everywhere.for_phones("http://laptop.local:5006/")[0] == "http://laptop.local:5006/"
    for host in "127.0.0.1", "localhost", "::1":
        assert Addresses(host, 5006, "").for_phones("http://localhost:5006/") == []


def test_a_proxy_is_named_in_the_environment(monkeypatch):
    monkeypatch.setenv(addresses.PUBLIC_URL, " https://Lab.example.org:443 ")
    proxied = Addresses("127.0.0.1", 5006)
    assert proxied.for_phones("http://localhost:5006/") == ["https://lab.example.org/"]
    assert proxied.answers_to("lab.example.org")
    assert not proxied.answers_to("other.example.org")
    for bad in "lab.example.org", "https://example.org/lab", "https://example.org:x":
        monkeypatch.setenv(addresses.PUBLIC_URL, bad)
        with pytest.raises(CraniumError, match="CRANIUM_PUBLIC_URL: expected an address"):
            Addresses("127.0.0.1", 5006)


def test_an_allowance_is_for_one_address_and_comes_back(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: now[0]))
    allowance = limits.Allowance(2, 5, "tries")
    for address in "aab":
        allowance.spend(address)
    now[0] = 100
    with pytest.raises(CraniumError, match="2 tries in 5 minutes; try again in 200 seconds"):
        allowance.spend("a")
    allowance.spend("b")
    now[0] = 300
    allowance.spend("a")


def test_only_the_longest_away_end_early():
    ended = []

    def visit(seconds, connections=0):
        return SimpleNamespace(
            id=seconds,
            connection_count=connections,
            milliseconds_since_last_unsubscribe=1000 * seconds,
            request_expiration=lambda: ended.append(seconds),
        )

    def swept(*held):
        ended.clear()
        visits.Visits(SimpleNamespace(get_sessions=lambda: held), []).sweep()
        return ended

    assert swept(visit(900, 1), *map(visit, range(152, 100, -1))) == [151, 152]
    assert swept(*[visit(5)] * 100) == []  # a large class that is still loading


def test_a_full_server_refuses_panel_pages_but_not_a_class(tmp_path):
    few = "from cranium.dashboard.shell import visits; visits.MAX_VISITS = 2"
    with Server(tmp_path, prelude=few) as server:
        for _ in range(2):
            urlopen(f"{server.url}/learn").close()
        for path in "", "/learn", "/learn/":
            with pytest.raises(HTTPError, match="429") as refusal:
                urlopen(server.url + path)
            assert "its limit of 2 pages open" in refusal.value.read().decode()
        assert urlopen(f"{server.url}/class").status == 200
