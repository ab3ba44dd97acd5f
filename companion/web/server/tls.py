"""The table's own HTTPS certificate, without which a phone's browser gives a page no camera."""

import ipaddress
import os
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from companion.errors import CompanionError

_LIFE = timedelta(days=395)  # iOS refuses more than 825 days, and some browsers more than 398
_RENEW = timedelta(days=7)


def certificate(folder: Path, hosts: Iterable[str]) -> tuple[Path, Path]:
    """The paths of a certificate for `hosts` and of its key, which are one file.

    The one in `folder` is kept for as long as it serves, since a new one makes each phone warn
    again. It is no authority, so a phone that accepts it trusts nothing else by it.
    """
    path, names = folder / "https.pem", {_name(host) for host in hosts} - {None}
    if not _serves(path, names):
        try:
            _write(path, sorted(filter(None, names), key=str))
        except OSError as error:
            raise CompanionError(f"Cannot write {path}: {error.strerror}.") from None
    return path, path


def _name(host: str) -> x509.GeneralName | None:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        pass
    try:
        return x509.DNSName(host.encode("idna").decode()) if host else None
    except ValueError:  # a computer may be given a name that no host can have
        return None


def _serves(path: Path, names: set[x509.GeneralName | None]) -> bool:
    try:
        text = path.read_bytes()
        kept = x509.load_pem_x509_certificate(text)
        key = serialization.load_pem_private_key(text, None)
        covered = kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except (OSError, ValueError, TypeError, x509.ExtensionNotFound):
        return False
    current = kept.not_valid_before_utc < datetime.now(UTC) < kept.not_valid_after_utc - _RENEW
    return current and names <= set(covered) and kept.public_key() == key.public_key()


def _write(path: Path, names: list[x509.GeneralName]) -> None:
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Table Companion")])
    start = datetime.now(UTC) - timedelta(days=1)  # for a phone whose clock is behind
    signed = (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + _LIFE)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(secret + signed.public_bytes(pem))
