"""`companion demo`: the whole product with no camera, on a drawn table."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from companion.cli.serve import network_options, run


@click.command()
@click.option("--seed", type=int, help="Deal and roll the same way each time.")
@network_options
def demo(
    seed: int | None, host: str, port: int | None, address: str | None, no_browser: bool
) -> None:
    """Try it with no camera: the real recogniser reads drawn cards and dice. Nothing is saved."""
    from companion.demo.dealer import set_up_demo
    from companion.table.table import Table
    from companion.web.server.runner import Server

    with TemporaryDirectory(prefix="companion-") as folder, closing(Table(Path(folder))) as table:
        set_up_demo(table, seed)
        table.camera_setup.open_camera()  # for a real camera, if one is chosen on its page
        table.auto_referee.start()
        note = "Bluff is dealt, and two dice games wait on the shelf."
        run(table, Server(table, host, port, address=address), note, browser=not no_browser)
