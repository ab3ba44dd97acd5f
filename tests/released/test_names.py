"""Every name, argument, option and route of version 0.1.0 is still there, and says if it moved."""

import inspect
import pkgutil
import re
import subprocess
import sys
import warnings
from collections import defaultdict
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import pytest

import companion
from companion._legacy.names import ARGUMENTS, MEMBERS, MODULES, NAMES
from companion.cli import cli
from tests.released import interface

ROOT = Path(__file__).parents[2]
LINES = Path(__file__).with_name("0.1.0.txt").read_text().splitlines()
RELEASED = defaultdict(dict)
"""By module and name, the arguments as they were, or nothing for a constant."""
for line in LINES:
    if line.startswith("module "):
        names = RELEASED[line.split()[1]]
    elif line.startswith(" "):
        name, bracket, arguments = line.strip().partition("(")
        names[name] = bracket + arguments


@contextmanager
def deprecations():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("ignore")
        warnings.simplefilter("always", DeprecationWarning)
        yield caught


@pytest.fixture
def instances(table):
    """Some old methods are served by properties, so only an instance shows their arguments."""
    with deprecations():
        return {type(each): each for each in (table, table.eyes, table.live)}


def check_takes(function, arguments, *, bound):
    """Every call that fitted the old arguments fits today's, and means the same."""
    old = list(inspect.signature(_function_of(arguments)).parameters.values())[bound:]
    old = [each for each in old if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    renamed = getattr(function.__init__ if inspect.isclass(function) else function, "renamed", None)
    new = inspect.signature(renamed.function if renamed else function)
    if renamed and inspect.isclass(function):
        new = new.replace(parameters=list(new.parameters.values())[1:])
    today = {e.name: renamed.keywords.get(e.name, e.name) if renamed else e.name for e in old}
    in_order = [today[each.name] for each in old if each.kind != each.KEYWORD_ONLY]
    assert list(new.parameters)[: len(in_order)] == in_order
    if all(each.kind != each.POSITIONAL_ONLY for each in old):
        new.bind(**dict.fromkeys(today.values()))
        new.bind(**{today[each.name]: 0 for each in old if each.default is each.empty})
    new.bind(*in_order, **{today[e.name]: 0 for e in old if e.kind == e.KEYWORD_ONLY})


def _function_of(arguments):
    return eval(f"lambda {arguments[1:-1]}: None")


def check_warning(caught, instances):
    """One warning, pointed at the caller, with a successor that exists and is not old itself."""
    (warning,) = caught
    assert warning.filename == __file__
    _, successor = str(warning.message).split(" is deprecated: use ")
    paths = re.findall(r"\bcompanion(?:\.\w+)+", successor)
    assert paths, f"“{warning.message}” gives no successor in full"
    for path in paths:
        with deprecations() as again:
            assert exists(path, instances), warning.message
        assert "_legacy" not in path and not again, warning.message


def exists(path, instances):
    owner, _, name = path.rpartition(".")
    try:
        pkgutil.resolve_name(path)
    except (AttributeError, ImportError):
        for kind, instance in instances.items():
            if (rest := path.removeprefix(f"{kind.__module__}.{kind.__name__}.")) != path:
                for name in rest.split("."):
                    instance = getattr(instance, name)
                return True
        return has_member(pkgutil.resolve_name(owner), name)
    return True


def has_member(kind, name):
    return hasattr(kind, name) or (
        inspect.isclass(kind)
        and bool(re.search(rf"(self\.|^    ){name}\b", inspect.getsource(kind), re.MULTILINE))
    )


def test_every_command_and_option_is_still_there():
    assert {line for line in LINES if line.startswith("command")} <= set(interface.options(cli))


def test_every_route_is_still_there(app):
    assert {line for line in LINES if line.startswith("route")} <= set(interface.routes(app))


def test_every_name_is_still_there_with_its_arguments_and_warns_if_it_moved(instances):
    faults = []
    for module_name, names in RELEASED.items():
        module = import_module(module_name)
        for path, arguments in names.items():
            try:
                check_name(module, path, arguments, instances)
            except (AssertionError, AttributeError, ImportError, TypeError) as error:
                faults.append(f"{module_name}.{path}: {error}")
    assert not faults, "\n".join(faults)


def check_name(module, path, arguments, instances):
    name, _, member = path.partition(".")
    with deprecations() as caught:
        value = getattr(module, name)
    if name not in vars(module) or module.__name__ in MODULES:
        check_warning(caught, instances)
    bound = False
    if member:
        holder, value = value, inspect.getattr_static(value, member)
        bound = bool(arguments) and isinstance(value, property)
        if bound and holder not in instances:
            return
        with deprecations():
            value = getattr(instances[holder] if bound else holder, member, value)
    if arguments:
        check_takes(value, arguments, bound=bound)


@pytest.mark.parametrize("path", NAMES)
def test_a_renamed_name_is_its_successor(path, instances):
    module, name = path.split(":")
    with deprecations() as caught:
        assert getattr(import_module(module), name) is pkgutil.resolve_name(NAMES[path])
    check_warning(caught, instances)


@pytest.mark.parametrize("path", MEMBERS)
def test_an_old_member_warns(path, instances):
    kind = pkgutil.resolve_name(path)
    for old in MEMBERS[path]:
        with deprecations() as caught:
            # The warning comes first, so it shows even where there is no instance to read from.
            try:
                vars(kind)[old].fget(instances.get(kind))
            except (AttributeError, TypeError):
                assert kind not in instances
        check_warning(caught[:1], instances)


@pytest.mark.parametrize("path", ARGUMENTS)
def test_an_old_keyword_warns_and_names_a_real_one(path):
    function = pkgutil.resolve_name(path)
    for old, new in ARGUMENTS[path].items():
        assert new in inspect.signature(function.renamed.function).parameters
        with pytest.warns(DeprecationWarning, match=f"use {new}"), pytest.raises(TypeError):
            function(**{old: None, "unheard_of": None})


def test_importing_every_module_of_the_project_uses_no_old_name():
    """In a new process, since an import happens only once. Old modules must stay unimported too."""
    program = """
import importlib, pkgutil, sys, warnings
import companion, scripts
from companion._legacy.names import MODULES
warnings.filterwarnings("error", ".* is deprecated: use ", DeprecationWarning)
need_an_extra = ("scripts.train.", "scripts.check.browsers")
for package in companion, scripts:
    for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        if not module.name.endswith("__main__") and not module.name.startswith(need_an_extra):
            importlib.import_module(module.name)
assert not sys.modules.keys() & MODULES.keys(), sys.modules.keys() & MODULES.keys()
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_no_file_of_the_project_names_an_old_module():
    """This reaches what importing does not: imports inside functions, and the training scripts."""
    old = re.compile(rf"\b({'|'.join(map(re.escape, MODULES))})\b")
    files = [
        *ROOT.glob("companion/**/*.py"),
        *ROOT.glob("scripts/**/*.py"),
        *ROOT.glob("docs/*.md"),
    ]
    named = {
        str(file): found
        for file in files
        if "_legacy" not in file.parts and (found := old.findall(file.read_text("utf-8")))
    }
    assert not named


def test_the_version_is_the_one_that_the_command_prints():
    from click.testing import CliRunner

    assert CliRunner().invoke(cli, ["--version"]).output.split()[-1] == companion.__version__
