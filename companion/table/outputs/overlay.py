"""A read-only view of the game for a stream, behind a secret of its own."""

import secrets
from typing import Any

from companion.rules.engine.display import Players
from companion.rules.engine.game import SCREEN
from companion.rules.engine.roster import away_from, with_absences
from companion.table.session.match import Match
from companion.table.storage.store import Store

_SETTING = "overlay-secret"


class Overlay:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.secret: str | None = store.setting(_SETTING)
        """None while the overlay is off."""

    def renew(self) -> None:
        """Turn it on. Any earlier address stops working."""
        self._keep(secrets.token_urlsafe(18))

    def revoke(self) -> None:
        self._keep(None)

    def admits(self, secret: str) -> bool:
        own = self.secret
        return own is not None and secrets.compare_digest(secret.encode(), own.encode())

    def _keep(self, secret: str | None) -> None:
        self._store.save_setting(_SETTING, secret)
        self.secret = secret


def overlay_state(match: Match | None) -> dict[str, Any] | None:
    """Less than the big screen is told: no picture, no question and no way in."""
    if match is None:
        return None
    view = with_absences(match.game.view(match.state, SCREEN), away_from(match.game, match.state))
    judged = next((entry for entry in match.recent if entry.outcome.verdict), None)
    return {
        "name": match.record.name,
        "status": match.record.result.text if match.record.result else view.status,
        "turn": view.turn,
        "players": [block for block in view.blocks if isinstance(block, Players)],
        "verdict": judged and judged.outcome.verdict,
        "evidence": judged.outcome.evidence if judged else (),
    }
