"""Run Table Companion from a checkout, on a machine that has only Python.

    python start.py [COMMAND ...]    the same as `companion [COMMAND ...]`
    python start.py test [ARG ...]   the tests; further arguments go to pytest
    python start.py check-python     exits 1, and says why, if this Python will not do

The first run installs what it needs into `.venv`, and is the only one that needs the internet.
"""

from __future__ import annotations  # or macOS's own Python 3.9 fails before it can be told

import hashlib
import os
import platform
import re
import shlex
import shutil
import signal
import sqlite3
import subprocess
import sys
import sysconfig
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
UNFINISHED = VENV / "unfinished.log"
"""pip's log, until it has finished. A package that is half written looks whole to pip."""

_CAUSES = (
    (("No space left", "not enough space"), "The disk is full. Free about 1 GB."),
    (("Long Path",), "This folder's path is too long for Windows. Move it, as to C:\\Games."),
    (
        ("Permission denied", "Access is denied", "used by another process"),
        "A file could not be written. Close any table that is running from this folder.",
    ),
    (("CERTIFICATE_VERIFY",), "This network intercepts secure connections. Try another."),
    (
        ("NewConnectionError", "Timeout", "timed out", "ProxyError", "Connection", "incomplete"),
        "The first run needs the internet, and it could not be reached.",
    ),
    (
        ("No matching distribution", "ResolutionImpossible"),
        "A package has no ready-made build for this system and this Python. Try Python 3.13.",
    ),
)


def unsuitable(version: tuple[int, int], system: str, macos: int = 0) -> str:
    """Why this Python cannot install the program from wheels, or nothing if it can.

    `system` is as in `win-amd64`, `linux-x86_64` or `macos-arm64`, and `macos` its major version.
    """
    get = "Install Python 3.13 from https://www.python.org/downloads/release/python-3137/"
    if macos and macos < 13:
        return "Table Companion needs macOS 13 or later."
    if system in ("win32", "win-arm64"):
        return f"Table Companion needs the x64 Python, also on ARM. {get} (64-bit, not ARM64)."
    newest = (3, 13) if macos == 13 or system == "macos-x86_64" else (3, 14)
    if not (3, 11) <= version <= newest:
        this = f"{version[0]}.{version[1]}"
        return f"Table Companion needs Python 3.11 to 3.{newest[1]} here, not {this}. {get}"
    return ""


def check_python() -> None:
    macos = int(platform.mac_ver()[0].partition(".")[0] or 0)
    system = f"macos-{platform.machine()}" if macos else sysconfig.get_platform()
    # A Python that was built before macOS 11 calls every later version 10.16.
    macos = 14 if platform.mac_ver()[0] == "10.16" else macos
    if reason := unsuitable(sys.version_info[:2], system, macos):
        sys.exit(reason)


def say(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


def venv_works() -> bool:
    """It does not if an install was cut short, or the Python that made it has been removed."""
    log = UNFINISHED.read_bytes() if UNFINISHED.exists() else b""
    had_begun_to_write = re.search(rb"(?m)^\S+ Installing collected packages", log)
    if had_begun_to_write or not PYTHON.exists() or not any(VENV.glob("installed-*")):
        return False
    return subprocess.call([PYTHON, "-S", "-c", ""], stderr=subprocess.DEVNULL) == 0


def make_venv() -> None:
    check_python()
    say(f"Making a place for the program's packages in {VENV} ...")
    # As a command, which links the interpreter: some of macOS's cannot run from a copy.
    python = getattr(sys, "_base_executable", sys.executable)
    if subprocess.call([python, "-m", "venv", "--clear", VENV], stdout=sys.stderr):
        sys.exit(
            f"Python could not make {VENV}; its message is above. "
            "On Debian or Ubuntu, install python3-venv. Then start again."
        )


def pip_install(project: str) -> None:
    """Install from wheels only, so that nothing is compiled, and show pip's progress."""
    say("Downloading and installing about 150 MB. This takes a few minutes, once.")
    command = [str(PYTHON), "-m", "pip", "install", "--only-binary", ":all:", "-e", project]
    UNFINISHED.write_bytes(b"")
    said = ""
    with subprocess.Popen(
        [*command, "--disable-pip-version-check", "--log", UNFINISHED],
        cwd=ROOT,
        stdout=sys.stderr,
        stderr=subprocess.PIPE,
        errors="replace",
    ) as pip:
        for line in pip.stderr or ():
            said += line
            say(line.rstrip())
    if pip.returncode:
        causes = (cause for signs, cause in _CAUSES if any(sign in said for sign in signs))
        cause = next(causes, "pip's message is above.")
        sys.exit(f"\nInstalling failed. {cause} Then start again, and it will be put right.")
    UNFINISHED.unlink()


def install(extra: str) -> bool:
    """Install the project with an extra, unless that is done. Returns whether it installed."""
    stamp = VENV / f"installed-{extra or 'product'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted and venv_works():
        return False
    lock = ROOT / ".venv.lock"
    try:
        lock.touch()
        # SQLite's is the one file lock that every Python has, and it ends with its process.
        with closing(sqlite3.connect(lock, timeout=0)) as alone:
            alone.execute("BEGIN EXCLUSIVE")
            if not venv_works():
                make_venv()
            pip_install(f".[{extra}]" if extra else ".")
            for each in (stamp, VENV / "installed-product"):  # an extra brings the product too
                each.write_text(wanted)
    except sqlite3.OperationalError:
        sys.exit("Table Companion is being installed in another window. Let that one finish.")
    except OSError as error:
        sys.exit(f"Cannot install into {ROOT}: {error.strerror}. Move it to a folder of your own.")
    except KeyboardInterrupt:
        sys.exit("\nInstalling was stopped. Start again, and it will be put right.")
    return True


def run(command: list[str], folder: Path | None = None) -> int:
    # So that the folder can be moved, with no need to install again.
    paths = (str(ROOT), os.environ.get("PYTHONPATH"))
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    if os.name != "nt":
        os.chdir(folder or Path.cwd())
        os.execv(PYTHON, [str(PYTHON), *command])
    with subprocess.Popen([PYTHON, *command], cwd=folder) as child:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the child's to answer
        return child.wait()


def main(arguments: list[str]) -> int:
    if arguments == ["check-python"]:
        check_python()
        return 0
    if arguments[:1] != ["test"]:
        install("")
        typed = [getattr(sys, "orig_argv", [sys.executable])[0], sys.argv[0]]
        join = subprocess.list2cmdline if os.name == "nt" else shlex.join
        os.environ.setdefault("COMPANION_COMMAND", join(typed))
        return run(["-m", "companion", *arguments])
    if install("test") and not any(map(shutil.which, ("chromium", "google-chrome", "chrome"))):
        # If this fails too, the browser tests skip and say why.
        subprocess.call([PYTHON, "-m", "playwright", "install", "chromium"])
    return run(["-m", "pytest", *arguments[1:]], ROOT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
