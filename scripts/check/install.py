"""Install the project as users do, outside the checkout, and try `read` and `demo` there.

It is installed from a built wheel, and then from the checkout's last commit by a git URL.
"""

import json
import os
import re
import subprocess
import sys
import venv
from http.cookiejar import CookieJar
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import click

from companion.demo.drawing.table import draw_table
from companion.vision.images import encode_jpeg
from companion.vision.reading import Kind

_ROOT = Path(__file__).resolve().parents[2]
_TABLES: dict[Kind, list[str]] = {"cards": ["10H", "AS", "JOKER"], "d6": ["2", "5"]}
_HEAVY = """
import importlib.util, pathlib, cv2, companion.vision.load
assert importlib.util.find_spec("torch") is None, "PyTorch was installed"
maps = pathlib.Path("/proc/self/maps")
assert not maps.exists() or "libGL." not in maps.read_text(), "libGL was loaded"
"""


def _expect(holds: bool, otherwise: str) -> None:
    if not holds:
        raise click.ClickException(otherwise)


def _try_read(companion: Path, folder: Path) -> None:
    for kind, labels in _TABLES.items():
        (folder / "table.jpg").write_bytes(encode_jpeg(draw_table(kind, labels)))
        command = [str(companion), "read", "--json", "--pieces", kind, "table.jpg"]
        pieces = json.loads(subprocess.check_output(command, cwd=folder))["pieces"]
        read = sorted(piece["label"] for piece in pieces)
        _expect(read == labels, f"`companion read` saw {read} for {labels}")


def _try_demo(companion: Path, folder: Path) -> None:
    command = [str(companion), "demo", "--host", "127.0.0.1", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, errors="replace") as demo:
        try:
            links = (
                re.search(r"Host.*(http://\S+)(/join/\w+)", line) for line in demo.stdout or ()
            )
            link = next(filter(None, links), None)
            if link is None:
                raise click.ClickException("`companion demo` printed no address")
            browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
            page = browser.open(link[1] + link[2], timeout=60).read().decode()
            files = re.findall(r'"(/static/[^"]+)"', page)
            _expect(bool(files), "The demo's page uses no static file")
            for file in files:
                _expect(bool(browser.open(link[1] + file, timeout=60).read()), f"{file} is empty")
        finally:
            demo.terminate()


@click.command(help=__doc__)
def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        build = [sys.executable, "-m", "build", "--outdir", name, str(_ROOT)]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        venv.create(folder / "env", with_pip=True)
        tools = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
        pip = [str(tools / "python"), "-m", "pip", "-q"]
        for source in (str(next(folder.glob("*.whl"))), f"git+{_ROOT.as_uri()}"):
            subprocess.run([*pip, "install", source], check=True, cwd=folder)
            subprocess.run([tools / "python", "-c", _HEAVY], check=True, cwd=folder)
            _try_read(tools / "companion", folder)
            _try_demo(tools / "companion", folder)
            subprocess.run([*pip, "uninstall", "-y", "table-companion"], check=True, cwd=folder)
            click.echo(f"Installed and working: {source}")
