"""`start.py` and the macOS launcher, installing a tiny project from a folder of wheels."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from companion.cli.hints import command
from start import PYTHON, install, unsuitable

ROOT = Path(__file__).resolve().parents[1]
LAUNCHER = "Start on macOS.command"
BACKEND = """
import os, zipfile

def wheel(folder, name, files, needs=""):
    with zipfile.ZipFile(os.path.join(folder, f"{name}-1-py3-none-any.whl"), "w") as out:
        about = f"Metadata-Version: 2.1\\nName: {name}\\nVersion: 1\\n{needs}"
        tags = "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n"
        for file, text in {"METADATA": about, "WHEEL": tags, "RECORD": ""}.items():
            out.writestr(f"{name}-1.dist-info/{file}", text)
        for file, text in files.items():
            out.writestr(file, text)
    return os.path.basename(out.filename)

def build_editable(folder, *rest, **more):
    program = "import os, needed; print(needed.WORD, os.environ['COMPANION_COMMAND'])"
    return wheel(folder, "tiny", {"companion.py": program}, "Requires-Dist: needed")

build_wheel = build_editable
"""


@pytest.mark.parametrize(
    ("python", "system", "macos", "reason"),
    [
        ((3, 9), "macos-arm64", 15, "3.11 to 3.14 here, not 3.9"),
        ((3, 15), "win-amd64", 0, "3.11 to 3.14 here, not 3.15"),
        ((3, 14), "macos-x86_64", 15, "3.11 to 3.13"),
        ((3, 14), "macos-arm64", 13, "3.11 to 3.13"),
        ((3, 12), "macos-arm64", 12, "macOS 13"),
        ((3, 12), "win-arm64", 0, "x64 Python"),
        ((3, 12), "win32", 0, "x64 Python"),
    ],
)
def test_a_python_that_has_no_wheels_is_told_why(python, system, macos, reason):
    assert reason in unsuitable(python, system, macos)


def test_a_failed_or_cut_off_install_says_why_and_mends_itself(tmp_path):
    (project := tmp_path / "Gämes night").mkdir()
    (wheels := tmp_path / "wheels").mkdir()
    for name in ("start.py", LAUNCHER):
        shutil.copy(ROOT / name, project)
    (project / "backend.py").write_text(BACKEND)
    build = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]'
    (project / "pyproject.toml").write_text(build)
    plain = {k: v for k, v in os.environ.items() if not k.upper().endswith("_PROXY")}
    plain = {k: v for k, v in plain.items() if not k.startswith(("PIP_", "PYTHONP", "COMPANION_"))}
    plain |= {"PIP_CONFIG_FILE": os.devnull, "PIP_FIND_LINKS": wheels.as_uri(), "PIP_RETRIES": "1"}

    def start(*launcher, **more):
        words = launcher or (sys.executable, "start.py")
        environment = plain | (more or {"PIP_NO_INDEX": "1"})
        return subprocess.run(words, cwd=project, env=environment, capture_output=True, text=True)

    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        offline = start(PIP_INDEX_URL=f"http://127.0.0.1:{deaf.getsockname()[1]}")
    assert offline.returncode == 1 and "needs the internet" in offline.stderr.splitlines()[-1]

    backend = {}
    exec(BACKEND, backend)
    backend["wheel"](wheels, "needed", {"needed.py": "WORD = 'running'"})
    (wheels / "needed-2.tar.gz").write_bytes(b"a newer source archive, which must be passed over")
    first = start()
    assert first.stdout.startswith("running") and first.stdout.endswith(" start.py\n")
    assert "Installing collected packages" in first.stderr

    # pip's own log of an install, as it would be left by a kill after the writing began.
    log = tmp_path / "pip.log"
    pip = [project / PYTHON.relative_to(ROOT), "-m", "pip", "install", "--log", log]
    start(*pip, "--force-reinstall", "--only-binary", ":all:", "needed")
    cut_off_log = log.read_text()

    # An install that fails before it writes leaves what works, even in a folder that has moved.
    project = project.rename(tmp_path / "moved")
    (project / "pyproject.toml").write_text(build.replace("[]", '["missing"]'))
    assert start().returncode == 1
    (project / "pyproject.toml").write_text(build)
    assert start().stderr == ""

    next(project.glob(".venv/**/site-packages/needed.py")).write_text("WORD = 'runn")
    (project / ".venv" / "unfinished.log").write_text(cut_off_log)
    assert start().stdout == first.stdout
    assert start().stderr == ""
    if os.name != "nt":
        plain["PATH"] = f"{Path(sys.executable).parent}:{plain['PATH']}"
        assert start(project / LAUNCHER).stdout.startswith("running")


def test_once_the_tests_are_installed_the_program_needs_no_internet(tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").touch()
    installed = []
    monkeypatch.setattr("start.ROOT", tmp_path)
    monkeypatch.setattr("start.VENV", tmp_path)
    monkeypatch.setattr("start.venv_works", lambda: True)
    monkeypatch.setattr("start.pip_install", installed.append)
    assert install("test") and not install("") and installed == [".[test]"]


def test_hints_name_the_command_that_this_user_has(monkeypatch):
    monkeypatch.delenv("COMPANION_COMMAND", raising=False)
    monkeypatch.setattr(sys, "argv", [str(ROOT / "companion" / "__main__.py")])
    monkeypatch.setattr(sys, "orig_argv", ["python3", "-m", "companion"])
    assert command() == "python3 -m companion"
    monkeypatch.setenv("COMPANION_COMMAND", "py start.py")
    usage = subprocess.check_output([sys.executable, "-m", "companion", "read", "-h"], text=True)
    assert usage.startswith("Usage: py start.py read")
