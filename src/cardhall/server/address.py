"""The server's own names: where it listens, what it tells people to share, and what it answers to."""

import ipaddress
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import urlsplit

from cardhall.i18n import Refusal

EVERYWHERE = ("0.0.0.0", "::")
STALLED_PEER_MS = 30_000
SEND_BUFFER_BYTES = 128 * 1024
MACOS_FILE_LIMIT = 10_240
"""macOS calls its ceiling infinite, but may refuse more than this."""


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
        )
    except (OSError, ValueError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise Refusal("cannot_listen", host=host, port=port, cause=cause) from error
    # Left to itself, the kernel would hold megabytes for each reader that has stalled.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Closing a connection waits for its peer to read what is buffered. This bounds the wait.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALLED_PEER_MS)
    return listener


def allow_many_sockets() -> None:
    """Raises this process's limit on open files, which is 256 or 1,024 by default."""
    if sys.platform != "win32":
        import resource

        now, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = max(now, MACOS_FILE_LIMIT) if ceiling == resource.RLIM_INFINITY else ceiling
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))


def home_network_address() -> str:
    """The likeliest of this machine's addresses to be on a home network. `--public-url` covers the rest."""
    import psutil

    def likeliness(ip: ipaddress.IPv4Address) -> tuple[bool, bool, bool, int]:
        # A bridge to virtual machines or containers ends in .1, and a VPN tends to be in the lowest range.
        return not (ip.is_loopback or ip.is_link_local), ip.packed[3] != 1, ip.is_private, int(ip)

    listed = (each for interface in psutil.net_if_addrs().values() for each in interface)
    found = (ipaddress.IPv4Address(each.address) for each in listed if each.family == socket.AF_INET)
    return str(max(found, key=likeliness, default="127.0.0.1"))


def urls(host: str, port: int) -> tuple[str, str]:
    """The server's address from this machine, and from others on its network."""
    if host in EVERYWHERE:
        return f"http://127.0.0.1:{port}", f"http://{home_network_address()}:{port}"
    url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    return url, url


def check_public_url(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        is_bare = parts.path in ("", "/") and not (parts.query or parts.fragment or parts.username)
        if parts.scheme in ("http", "https") and parts.hostname and is_bare and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc.lower()}"
    raise Refusal("public_url", url=url)


def proxy_networks(proxies: Iterable[str]) -> list[str]:
    """As uvicorn needs them, since it silently ignores what it cannot read. `*` trusts everyone."""
    networks = []
    for proxy in proxies:
        try:
            network = ipaddress.ip_network(proxy.strip(), strict=False)
        except ValueError as error:
            if proxy == "*":
                return ["*"]
            raise Refusal("proxy_address", proxy=proxy) from error
        networks.append(str(network))
        if network.version == 4:
            # This is how a listener on `::` sees the same addresses.
            networks.append(f"::ffff:{network.network_address}/{96 + network.prefixlen}")
    return networks


class OwnNames:
    """Any other name in `Host` may be a stranger's domain pointed at this address."""

    def __init__(self, host: str, public_url: str | None) -> None:
        self._public_url = public_url
        self._names = {"localhost", host.lower(), urlsplit(public_url or "").hostname}
        if host in EVERYWHERE:
            machine = socket.gethostname().lower()
            self._names |= {machine, f"{machine}.local"}

    def answers_to(self, host_header: str) -> bool:
        try:
            name = urlsplit(f"//{host_header}").hostname or ""
            return name in self._names or bool(ipaddress.ip_address(name))
        except ValueError:
            return False

    def is_own_page(self, origin: str, host_header: str) -> bool:
        return origin in (f"http://{host_header}", f"https://{host_header}", self._public_url)
