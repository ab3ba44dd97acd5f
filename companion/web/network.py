"""This machine's addresses, taken from its interfaces so that nothing is sent anywhere."""

import ipaddress
import socket
import sys

import ifaddr

_VIRTUAL = (
    *("docker", "veth", "br-", "bridge", "virbr", "vbox", "vmnet", "vmware", "virtual"),
    *("tun", "tap", "wg"),
)
_NOWHERE = ("192.0.2.1", 9)
"""Reserved for examples, so it is on no local network."""


def lan_addresses() -> list[str]:
    """The IPv4 addresses that a phone might reach, the likeliest first."""
    try:
        adapters = list(ifaddr.get_adapters())
    except Exception:  # it calls the system through ctypes, and passes on whatever goes wrong
        return _routed()
    found = []
    for adapter in adapters:
        virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL)
        for entry in adapter.ips:
            if isinstance(entry.ip, str) and not (ip := ipaddress.ip_address(entry.ip)).is_loopback:
                home = entry.ip.startswith("192.168.")
                found.append((ip.is_link_local, virtual, not ip.is_private, not home, entry.ip))
    # Windows gives each idle adapter a link-local address.
    usable = [each for each in found if not each[0]] or found
    return [address for *_, address in sorted(usable)]


def _routed() -> list[str]:
    """The address on the default route. Connecting a UDP socket only looks the route up."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_NOWHERE)
            return [probe.getsockname()[0]]
    except OSError:
        return []


def firewall_advice() -> str:
    """How to let phones through this system's firewall."""
    return {
        "win32": "In Windows Security, open Firewall & network protection, then Allow an app "
        "through firewall, and tick both Private and Public for Python.",
        "darwin": "In System Settings, open Network, Firewall, Options, and allow Python.",
    }.get(sys.platform, "If a firewall is on, open the table's port in it.")


def own_names() -> set[str]:
    """The names by which a browser may rightly call this machine."""
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    return {"localhost", "127.0.0.1", "::1", name, short, f"{short}.local", *lan_addresses()}
