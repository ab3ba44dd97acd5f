"""The `companion` command. Each subcommand's module is imported only when it is used."""

import importlib
import io
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from companion import __version__
from companion.cli.hints import command
from companion.errors import CompanionError

_COMMANDS = ("serve", "demo", "read", "judge", "games", "doctor")


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = importlib.import_module(f"companion.cli.{cmd_name}")
        found: click.Command = getattr(module, cmd_name)
        return found


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="companion")
def cli() -> None:
    """Referee games played with real cards and dice. With no command, runs `serve`."""


def complain(message: str) -> None:
    """Print one line on stderr."""
    click.echo(f"companion: {' '.join(message.split())}", err=True)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command. Bad input exits 2 with one line on stderr."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("--") and words[0] not in ("--help", "--version")):
        words.insert(0, "serve")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows gives a pipe or a file its ANSI code page, which has no suit signs.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # or the old console prints colours as raw escapes
    try:
        sys.exit(cli.main(words, prog_name=command(), standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
    except click.ClickException as error:
        complain(error.format_message())
    except CompanionError as error:
        complain(str(error))
    except click.Abort:
        sys.exit(130)
    sys.exit(2)
