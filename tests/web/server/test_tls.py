import os
from datetime import timedelta

import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID

from companion.web.server.tls import certificate


def made(folder, *hosts):
    return x509.load_pem_x509_certificate(certificate(folder, hosts)[0].read_bytes())


def test_it_has_what_ios_asks_for_and_is_no_authority(tmp_path):
    signed = made(tmp_path, "localhost", "192.168.1.20", "zoë-laptop", "bad..name")

    def extension(kind):
        return signed.extensions.get_extension_for_class(kind).value

    names = {str(name.value) for name in extension(x509.SubjectAlternativeName)}
    assert names == {"localhost", "192.168.1.20", "zoë-laptop".encode("idna").decode()}
    assert list(extension(x509.ExtendedKeyUsage)) == [ExtendedKeyUsageOID.SERVER_AUTH]
    assert signed.not_valid_after_utc - signed.not_valid_before_utc <= timedelta(days=825)
    assert not extension(x509.BasicConstraints).ca


def test_it_is_kept_until_the_address_changes_or_the_file_is_damaged(tmp_path):
    first = made(tmp_path, "192.168.1.20")
    assert made(tmp_path, "192.168.1.20") == first
    second = made(tmp_path, "10.0.0.7")
    assert second != first
    (tmp_path / "https.pem").write_text("rubbish")
    assert made(tmp_path, "10.0.0.7") != second


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permission bits")
def test_only_its_owner_can_read_the_key(tmp_path):
    assert certificate(tmp_path, ["localhost"])[1].stat().st_mode & 0o077 == 0
