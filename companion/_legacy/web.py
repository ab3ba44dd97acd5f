"""What the routes of version 0.1 used."""

from companion.table.table import Table
from companion.web.context import current_site

SUCCESSORS = {"current_table": "companion.web.context.current_session, .current_store and the like"}


def current_table() -> Table:
    return current_site().table
