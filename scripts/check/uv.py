"""Running uv, whose resolver can answer for a system other than this one."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def uv(*arguments: object, **environment: str) -> subprocess.CompletedProcess[str]:
    """It trusts the system's certificates, as pip does."""
    return subprocess.run(
        [sys.executable, "-m", "uv", "--quiet", *map(str, arguments)],
        cwd=ROOT,
        env={"UV_NATIVE_TLS": "1", "UV_SYSTEM_CERTS": "1", **os.environ, **environment},
        capture_output=True,
        text=True,
    )
