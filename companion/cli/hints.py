"""The command as this user runs it, for hints and usage lines."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path


def command() -> str:
    """`companion`, `python -m companion`, or what `start.py` says that it was started as."""
    if started_as := os.environ.get("COMPANION_COMMAND"):
        return started_as
    script = Path(sys.argv[0])
    if script.parts[-2:] == ("companion", "__main__.py"):
        words = [sys.orig_argv[0], "-m", "companion"]
    else:
        off_the_path = script.stem == "companion" and not shutil.which("companion")
        words = [sys.argv[0] if off_the_path else "companion"]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
