import resource
import socket
from types import SimpleNamespace

import psutil
import pytest
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from cardhall.server import address
from cardhall.server.settings import Settings

# Loopback, no lease, VirtualBox, libvirt, Docker, and two VPNs.
OTHERS = [
    "127.0.0.1",
    "169.254.3.4",
    "192.168.56.1",
    "192.168.122.1",
    "172.17.0.1",
    "10.8.0.2",
    "100.101.5.6",
]


@pytest.mark.parametrize(
    ("others", "home"),
    [(OTHERS, "172.30.1.7"), (OTHERS, "192.168.0.23"), (OTHERS[:5], "10.0.0.5"), (OTHERS[:2], "192.168.4.1")],
)
def test_invitations_carry_the_home_networks_address(monkeypatch, others, home):
    listed = {ip: [SimpleNamespace(family=socket.AF_INET, address=ip)] for ip in [*others, home]}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: listed)
    assert address.urls("0.0.0.0", 8052) == ("http://127.0.0.1:8052", f"http://{home}:8052")


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("peer", "is_trusted"),
    [
        ("192.168.1.77", True),
        ("::ffff:192.168.1.77", True),
        ("::ffff:127.0.0.1", True),
        ("::1", True),
        ("192.168.2.5", False),
        ("::ffff:192.168.2.5", False),
    ],
)
async def test_a_proxy_is_trusted_however_its_address_is_written(peer, is_trusted):
    async def app(scope, receive, send):
        seen.append(scope["client"][0])

    seen, trusted = [], address.proxy_networks([*Settings.trusted_proxies, "192.168.1.5/24"])
    scope = {"type": "http", "client": (peer, 1), "headers": [(b"x-forwarded-for", b"203.0.113.9")]}
    await ProxyHeadersMiddleware(app, trusted)(scope, None, None)
    assert seen == ["203.0.113.9" if is_trusted else peer]


def test_the_file_limit_is_raised_where_an_infinite_one_is_refused(monkeypatch):
    def set_as_macos_does(_kind, limits):
        if not 0 < limits[0] <= 10_240:
            raise ValueError("current limit exceeds maximum limit")
        granted.append(limits[0])

    granted = []
    monkeypatch.setattr(resource, "getrlimit", lambda _kind: (256, resource.RLIM_INFINITY))
    monkeypatch.setattr(resource, "setrlimit", set_as_macos_does)
    address.allow_many_sockets()
    assert granted == [10_240]
