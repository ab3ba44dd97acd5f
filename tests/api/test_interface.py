"""The interface as a whole: its examples, its reference page, and what importing it costs."""

import doctest
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import companion

ROOT = Path(__file__).parents[2]
REFERENCE = (ROOT / "docs" / "python.md").read_text("utf-8")


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_give_what_the_page_shows(page, files, monkeypatch):
    monkeypatch.chdir(files)
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted and not result.failed


@pytest.mark.parametrize("name", companion.__all__)
def test_the_reference_lists_every_name_with_its_arguments(name):
    value = getattr(companion, name)
    assert name in dir(companion)
    if inspect.isfunction(value):
        listed = re.search(rf"`{name}\((.*?)\)`", REFERENCE, re.DOTALL)[1]
        arguments = re.findall(r"(?:^|,\s)\*?(\w+)", listed)
        assert arguments == list(inspect.signature(value).parameters)
    else:
        assert f"`{name}`" in REFERENCE


def test_every_error_is_of_one_family():
    errors = [getattr(companion, name) for name in companion.__all__ if name.endswith("Error")]
    assert all(issubclass(each, companion.CompanionError) for each in [*errors, companion.Doubt])


def test_judging_typed_pieces_and_writing_a_game_load_nothing_heavy():
    program = """
import sys, companion, companion.game
companion.judge_claim("bluff", "KK", "KS KH")
companion.judge_hands(["AS", "KS"])
companion.judge_showdown("3-cards", ["AS AD 2C", "KS KD 2D"], "3C 4D 8H JH 10C")
companion.judge_v5("10 6")
print(*sorted({"cv2", "flask", "numpy", "onnxruntime", "PIL"} & sys.modules.keys()))
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert (done.stderr, done.stdout.strip()) == ("", "")
