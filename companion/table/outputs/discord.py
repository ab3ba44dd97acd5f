"""An event as a Discord message, in which nobody is mentioned and no player's text is markup."""

import re
from typing import Any

from companion.table.outputs.events import Event

_SUPPRESS_EMBEDS = 1 << 2
_MARKUP = re.compile(r"[\\*_~`|<>#\[\]]|:(?=\S)|^[-+]|(?<=\d)\.(?= )")
"""A colon begins an emoji or a link, and a dash or a number at the start begins a list."""
_PREFIXES = {"correction": "Corrected: ", "undo": "Taken back: "}


def discord_message(event: Event) -> dict[str, Any]:
    """Its parts are cut so that together they stay within Discord's 2,000 characters."""
    headline = _PREFIXES.get(event.event, "Updated: " * bool(event.updates))
    headline += _plain(event.headline, 200)
    lines = [f"**{headline}** · {_plain(event.game, 100)}", _plain(event.text, 1200)]
    if event.game_result not in (None, event.headline):
        lines.append(f"**{_plain(event.game_result or '', 400)}**")
    return {
        "content": "\n".join(lines),
        "allowed_mentions": {"parse": []},
        "flags": _SUPPRESS_EMBEDS,
    }


def _plain(text: str, most: int) -> str:
    """`most` is in UTF-16 units, by which Discord may count, and includes the escapes."""
    line = " ".join(text.split())
    escaped = _MARKUP.sub(lambda found: f"\\{found[0]}", line).replace("@", "@\u200b")
    units = escaped.encode("utf-16-le")
    if len(units) <= 2 * most:
        return escaped
    return units[: 2 * most - 2].decode("utf-16-le", "ignore").rstrip("\\") + "…"
