"""The interface of a version, as lines of text.

Run as a file with that version on the path, it prints them. That is how `0.1.0.txt` was made.
A line is a command-line option, a route, a module, or (indented) a name in the module above.
"""

import inspect
import pkgutil
import symtable
import tempfile
from contextlib import closing
from enum import EnumType
from importlib import import_module
from pathlib import Path

import click


def options(command, path="companion"):
    yield f"command {path}"
    for parameter in command.params:
        if isinstance(parameter, click.Option):
            yield from (f"command {path} {flag}" for flag in parameter.opts)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from options(command.get_command(context, name), f"{path} {name}")


def routes(app):
    for rule in app.url_map.iter_rules():
        yield from (f"route {verb} {rule}" for verb in sorted(rule.methods - {"HEAD", "OPTIONS"}))


def names(module):
    """What a module defines or exports, and the members of its classes."""
    symbols = symtable.symtable(inspect.getsource(module), module.__name__, "exec").get_symbols()
    defined = {each.get_name() for each in symbols if each.is_assigned()} & vars(module).keys()
    for name in sorted(defined.union(getattr(module, "__all__", ()))):
        if name.startswith("_"):
            continue
        value = getattr(module, name)
        yield f"  {name}{_arguments(value)}"
        if inspect.isclass(value) and value.__module__ == module.__name__:
            for member, inner in vars(value).items():
                if not member.startswith("_"):
                    yield f"  {name}.{member}{_arguments(getattr(value, member, inner))}"


def _arguments(value):
    """`(a, b=0, *, c=0)`, where every default is written as 0."""
    if not (inspect.isfunction(value) or inspect.isclass(value)) or isinstance(value, EnumType):
        return ""
    try:
        parameters = inspect.signature(value).parameters.values()
    except ValueError:  # a plain subclass of a built-in type
        return ""
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else 0)
        for each in parameters
    ]
    return str(inspect.Signature(bare))


def _print_all():
    import companion
    from companion.cli import cli
    from companion.table.table import Table
    from companion.web.app import create_app

    print(*options(cli), sep="\n")
    with tempfile.TemporaryDirectory() as folder, closing(Table(Path(folder))) as table:
        print(*routes(create_app(table)), sep="\n")
    for module in pkgutil.walk_packages(companion.__path__, "companion."):
        if "._" not in module.name:
            print(f"module {module.name}", *names(import_module(module.name)), sep="\n")


if __name__ == "__main__":
    _print_all()
