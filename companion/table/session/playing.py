"""Making a move on the game on the table: whole, in parts, or once the round is over."""

import time
from contextlib import suppress

from msgspec import structs

from companion.errors import CompanionError, IllegalMoveError
from companion.rules.engine import roster
from companion.rules.engine.game import Move
from companion.rules.engine.inputs import Prompt
from companion.rules.engine.parts import check_part, filled_in, is_whole
from companion.table.session.changes import Changes
from companion.table.session.guests import Phone
from companion.table.session.match import Match
from companion.table.storage.database import StorageError
from companion.table.storage.log import Made, SentPart
from companion.table.storage.names import clean_name


def make(changes: Changes, move: Move, key: str | None, auto: bool, phone: Phone | None) -> None:
    match = changes.at()
    if match.record.result:
        raise IllegalMoveError("The game is over.")
    move = with_clean_name(move)
    if roster.changes_players(move) and match.mid_round:
        _wait(changes, match, move, phone)
        return
    prompt = next((each for each in match.prompts(move.seat) if each.action == move.action), None)
    if prompt and prompt.parts:
        move = filled_in(prompt, move, match.parts_of(prompt))
    match = _append(changes, match, move, key, auto, prompt)
    if move.action in roster.ROSTER_ACTIONS or (prompt and prompt.confirm):
        changes.tell(phone, f"told the table: {match.recent[0].outcome.text}")
    make_waiting(changes, _make_whole(changes, match))


def _make_whole(changes: Changes, match: Match) -> Match:
    """A move may leave only players whose parts were sent ahead."""
    for prompt in match.prompts(None):
        move = filled_in(prompt, Move(prompt.action), match.parts_of(prompt))
        if prompt.parts and is_whole(prompt, move):
            with suppress(CompanionError):  # then its form shows the parts, to be put right
                return _append(changes, match, move, None, False, prompt)
    return match


def carry_parts(changes: Changes, before: Match) -> None:
    """After an edit, keep the parts that were waiting and still fit, whatever their subject now."""
    match, everyone = changes.at(), range(len(changes.at().record.players))
    for old in (prompt for prompt in before.prompts(None) if before.parts_of(prompt)):
        rows = [SentPart(old.subject, Move(old.action))]
        for new in (prompt for prompt in match.prompts(None) if prompt.action == old.action):
            for part in before.parts_of(old):
                with suppress(CompanionError):
                    rows.append(SentPart(new.subject, check_part(new, part, everyone)))
        for row in rows:
            changes.store.log.add_part(match.record.id, row, None)
        changes.refresh()


def send_part(changes: Changes, part: Move, key: str | None, phone: Phone | None) -> None:
    """Keep a part, or make the whole move if it is the last."""
    match = changes.at()
    prompt = next((each for each in match.prompts(part.seat) if each.action == part.action), None)
    if prompt is None or not prompt.parts:
        raise IllegalMoveError("That move is not on offer in parts.")
    everyone = range(len(match.record.players))
    own = [at for at in everyone if part.seat in (None, at) or at not in match.seats]
    part = check_part(prompt, part, own)
    if is_whole(prompt, filled_in(prompt, part, match.parts_of(prompt))):
        make(changes, part, key, False, phone)
    else:
        changes.store.log.add_part(match.record.id, SentPart(prompt.subject, part), key)
        changes.refresh()


def call_off_waiting(changes: Changes, phone: Phone | None) -> None:
    if (match := changes.at()).waiting:
        _save_waiting(changes, match, ())
        changes.tell(phone, "called the change of players off.")


def with_clean_name(move: Move) -> Move:
    name = move.values.get("name", "")
    if move.action != "join" or not isinstance(name, str):
        return move
    return structs.replace(move, values={**move.values, "name": clean_name(name)})


def _append(
    changes: Changes,
    match: Match,
    move: Move,
    key: str | None,
    auto: bool,
    prompt: Prompt | None = None,
) -> Match:
    used = (
        [SentPart(prompt.subject, Move(move.action))] if prompt and match.parts_of(prompt) else []
    )
    game, record = match.game, match.record
    if game.timed:
        move = structs.replace(move, time=time.time())
    step = roster.advance(game, record.players, match.state, move)
    made = Made(move, step.outcome, step.state, step.result, auto)
    players = roster.players_in(game, step.state, record.players)
    changes.store.log.extend(record.id, "move", record.head, [made], key, players, used)
    if move.action == "join":
        changes.store.save_player(players[-1])
    return changes.load(record.id, None if auto else move)


def _wait(changes: Changes, match: Match, move: Move, phone: Phone | None) -> None:
    """A later word about the same player takes the place of the earlier, so a retry is safe."""
    move = roster.check_change(match.game, match.record.players, match.state, move)
    others = [each for each in match.waiting if _player(each) != _player(move)]
    if len(others) >= match.game.about.players[1]:
        raise IllegalMoveError("Too many changes of players are waiting already.")
    _save_waiting(changes, match, (*others, move))
    change = roster.describe_change(match.record.players, move)
    changes.tell(phone, f"told the table: {change} after this round")


def make_waiting(changes: Changes, match: Match) -> None:
    """Each is struck off after it is made: if a crash comes between, it is refused next time."""
    while match.waiting and not match.record.result:
        move, *rest = match.waiting
        if match.mid_round:
            return
        try:
            match = _append(changes, match, move, None, False)
        except StorageError:
            return  # the move that ended the round is stored, and this one goes on waiting
        except CompanionError as error:
            changes.say(f"A change of players could not be made. {error}")
        match = _save_waiting(changes, match, tuple(rest))


def _save_waiting(changes: Changes, match: Match, waiting: tuple[Move, ...]) -> Match:
    changes.store.save_setting(f"waiting-{match.record.id}", waiting)
    changes.refresh()
    return changes.at()


def _player(move: Move) -> str:
    return f"name {move.text('name').casefold()}" if move.action == "join" else move.text("player")
