"""The examples in the manual's poker and command-line pages are run as they stand."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from companion.cli import main
from companion.rules.poker.claim_parsing import parse_claim

DOCS = Path(__file__).parents[3] / "docs"
COMMANDS = (DOCS / "command-line.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^\$ companion (judge .*)\n((?:[^$`].*\n)+)", COMMANDS, re.MULTILINE)


@pytest.mark.parametrize(("line", "printed"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_commands_print_what_the_manual_shows(line, printed, capsys):
    with pytest.raises(SystemExit):
        main(shlex.split(line))
    assert capsys.readouterr().out == printed


def test_python_examples():
    result = doctest.testfile(str(DOCS / "poker.md"), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def test_each_typed_claim_is_of_the_kind_that_its_row_names():
    table = (DOCS / "poker.md").read_text(encoding="utf-8").split("Some ways to say it")[1]
    rows = re.findall(r"^\| ([a-z ]+) \| (`.*) \|$", table.split("\n\n")[0], re.MULTILINE)
    assert len(rows) == 9
    for kind, ways in rows:
        for way in re.findall("`(.*?)`", ways):
            spoken = parse_claim(way).category.spoken
            assert spoken == kind or (kind == "quads and up" and spoken.endswith(("quads", "kind")))
