"""A move is stale only if its prompt has changed since the revision that its sender saw."""

from msgspec import structs

from companion.errors import CompanionError
from companion.rules.engine.game import Move, offered
from companion.rules.engine.inputs import Prompt
from companion.rules.engine.roster import ROSTER_ACTIONS
from companion.table.session.match import Match
from companion.table.storage.store import Store

_MOST_BEHIND = 100
"""Revisions. Each costs a look at the prompts, and a phone further behind may as well tap again."""


class StaleError(CompanionError):
    """The game moved on after the phone last saw it."""

    def __init__(self, message: str = "Another move got there first, so yours was not made."):
        super().__init__(message)


def check_fresh(
    store: Store, match: Match, revision: int, move: Move, *, part: bool = False
) -> None:
    """Raise StaleError unless the move's prompt has stood, unanswered, since `revision`.

    For a `part`, the prompt need only have kept its subject: others may have come and gone.
    """
    if revision == match.revision:
        return
    if move.action in ROSTER_ACTIONS and store.log.holds(match.record.id, revision):
        return  # it names its player, and is checked as the game now stands
    revisions = store.log.since(match.record.id, revision, _MOST_BEHIND)
    asked = _named(match.prompts(move.seat), move.action)
    if not revisions or asked is None:
        raise StaleError
    if any(later.move and _answers(later.move, asked, move) for later in revisions[1:]):
        raise StaleError
    for head in {each.head for each in revisions} - {match.record.head}:
        state = store.state(head, match.game.state_type)
        then = _named(offered(match.game, state, move.seat), move.action)
        if then is None or _identity(then, part) != _identity(asked, part):
            raise StaleError


def _named(prompts: list[Prompt], action: str) -> Prompt | None:
    return next((prompt for prompt in prompts if prompt.action == action), None)


def _identity(prompt: Prompt, part: bool) -> object:
    """What it asks and of whom, without how it is drawn."""
    if part:
        return prompt.subject
    return structs.replace(prompt, hint="", rule="", minor=False, habit=False, confirm="")


def _answers(made: Move, prompt: Prompt, move: Move) -> bool:
    """Whether a move made meanwhile may be the very one that is now being sent."""
    if not _sources(made).isdisjoint(_sources(move)):
        return True
    whose = {_whose(made, prompt), _whose(move, prompt)}
    another_player = None not in whose and len(whose) > 1
    their_own = another_player and (prompt.personal or len(prompt.seats) == 1)
    return made.action == move.action and not their_own


def _whose(move: Move, prompt: Prompt) -> str | None:
    seat = move.values.get("player", move.seat) if prompt.personal else move.seat
    return None if seat is None else str(seat)


def _sources(move: Move) -> set[str]:
    return {seen.source for zone in move.pieces.values() for seen in zone if seen.source}
