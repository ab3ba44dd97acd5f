"""The developer's commands: `python -m scripts GROUP COMMAND`."""

from importlib import import_module

import click

from companion.errors import CompanionError

_GROUPS = {
    "data": "draw-cards draw-dice label-cards label-dice label-corrections mine-negatives "
    "sample-database",
    "train": "cards dice finder reader aligner quantise",
    "evaluate": "photos verdicts showdowns glyphs jokers dice teaching films sweeps",
    "bench": "recognition live room long-game rules odds crashes",
    "check": "install wheels lowest wine browsers cribbage",
    "docs": "pictures",
}


class _Group(click.Group):
    """Each command is the `main` of a module, imported only when needed: PyTorch loads slowly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _GROUPS[str(self.name)].split()

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(
            f"scripts.{self.name}.{cmd_name.replace('-', '_')}"
        ).main
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except CompanionError as error:
            raise click.ClickException(str(error)) from error

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_text(", ".join(self.list_commands(ctx)))


main = click.Group(
    help=__doc__,
    commands=[_Group(name, help=import_module(f"scripts.{name}").__doc__) for name in _GROUPS],
)

if __name__ == "__main__":
    main()
