"""Every link, path, command and name that the manual gives is real."""

import re
from pathlib import Path

import click
import pytest

from companion.cli import cli
from scripts.__main__ import main as scripts

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
PAGES = [README, *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("models/*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def text_of(page):
    return page.read_text("utf-8")


def links_in(page):
    """Each as its file and its anchor."""
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", text_of(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@every_page
def test_links_lead_somewhere(page):
    for file, anchor in links_in(page):
        assert file.exists()
        assert not anchor or anchor in anchors_in(file), f"{file.name}#{anchor}"


def test_the_readme_leads_to_every_page_and_every_picture_is_shown():
    assert set(PAGES) - {README} - {file for file, _ in links_in(README)} == set()
    linked = {file for page in PAGES for file, _ in links_in(page)}
    assert set(ROOT.glob("docs/pictures/*")) - linked == set()


@every_page
def test_paths_exist(page):
    paths = re.findall(r"`((?:companion|docs|scripts|templates|tests)/[\w./-]*)`", text_of(page))
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_architecture_names_the_folders_that_there_are():
    page = text_of(ROOT / "docs" / "architecture.md")
    tables = re.findall(r"^\| In `(\S+)` .*\n((?:\|.*\n)+)", page, re.MULTILINE)
    assert tables
    for folder, rows in tables:
        first_column = " ".join(row.split("|")[1] for row in rows.splitlines())
        named = {ROOT / folder / name for name in re.findall("`(.*?)`", first_column)}
        packages = {file.parent for file in (ROOT / folder).glob("[a-z]*/__init__.py")}
        assert packages <= named and all(path.exists() for path in named), folder


def test_the_glossary_names_what_the_code_defines():
    files = [file for file in ROOT.glob("companion/**/*.py") if "_legacy" not in file.parts]
    defined = re.findall(r"^ *(?:class |def )?(\w+)[(:]", "".join(map(text_of, files)), re.M)
    rows = re.findall(r"^\|.*\|.*\| (`.*`) \|$", text_of(ROOT / "docs" / "glossary.md"), re.M)
    assert rows and set(re.findall(r"\w+", " ".join(rows))) - set(defined) == set()


@every_page
def test_the_developers_commands_exist(page):
    assert "python -m scripts." not in text_of(page)
    for group, name in re.findall(r"python -m scripts ([a-z]+) ([a-z-]+)", text_of(page)):
        assert name in scripts.commands[group].list_commands(click.Context(scripts))


@every_page
def test_the_commands_exist_with_their_options(page):
    for line in re.findall(r"(?:^|`|\$ )companion ([a-z][^`\n]*)", text_of(page), re.MULTILINE):
        command, words = cli, iter(re.split(r"[\s|]+", line))
        while isinstance(command, click.Group) and (word := next(words, None)):
            command = command.get_command(click.Context(command), word)
            assert command, line
        options = {name for each in command.params for name in each.opts} | {"--help"}
        assert set(re.findall(r"--[a-z-]+", line)) <= options, line
