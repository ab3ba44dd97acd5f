"""The host's routes for the pictures that were corrected in play."""

import tempfile

from flask import Blueprint, Response, send_file
from msgspec import Struct

from companion.web.context import body, current_corrections, host_only, reply

blueprint = Blueprint("corrections", __name__, url_prefix="/api")


class _Switch(Struct):
    keeping: bool


@blueprint.get("/corrections")
@host_only
def status() -> Response:
    kept = current_corrections()
    return reply({"keeping": kept.keeping, "pictures": len(kept.names()), "problem": kept.problem})


@blueprint.post("/corrections")
@host_only
def switch() -> Response:
    current_corrections().keep(body(_Switch).keeping)
    return status()


@blueprint.delete("/corrections")
@host_only
def delete() -> Response:
    current_corrections().delete()
    return status()


@blueprint.get("/corrections.zip")
@host_only
def export() -> Response:
    archive = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    current_corrections().export(archive)
    archive.seek(0)
    return send_file(archive, "application/zip", True, "corrections.zip")
