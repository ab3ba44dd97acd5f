"""What the camera saw unasked: applied as a move, or shown to the phones as a question."""

from dataclasses import dataclass, replace
from typing import Literal

from msgspec import structs

from companion.errors import CompanionError
from companion.rules.engine.doubt import Doubt
from companion.rules.engine.game import Move, play
from companion.table.notifier import Notifier
from companion.table.recognition.drafts import Draft, Question, make_draft
from companion.table.recognition.grouping import Assignment
from companion.table.recognition.pictures import Pictures
from companion.table.session.session import Session, StaleError
from companion.table.storage.database import StorageError
from companion.vision.reading import Image, Reading


@dataclass(frozen=True, slots=True)
class Proposal:
    """What the camera saw unasked, waiting for someone to accept it."""

    revision: int
    action: str
    draft: Draft


class Proposals:
    def __init__(self, session: Session, pictures: Pictures, notifier: Notifier) -> None:
        self._session, self._pictures, self._notifier = session, pictures, notifier
        self._last: Proposal | None = None

    @property
    def current(self) -> Proposal | None:
        """The proposal for the game as it stands, if there is one."""
        match, last = self._session.match, self._last
        return last if match and last and last.revision == match.revision else None

    def propose(
        self,
        revision: int,
        image: Image,
        reading: Reading,
        shared: Assignment,
        *,
        auto: bool,
        question: str = "",
    ) -> Literal["applied", "asked", "ignored"]:
        """Offer what the camera saw as the answer to `Match.camera_prompt`.

        With `auto` it is applied, unless the grouping is in doubt or the referee has a question.
        Otherwise the phones show it and ask, with the camera's own `question` if the referee has
        none. It is ignored if the game has moved on.
        """
        match = self._session.match
        prompt = match.camera_prompt() if match and match.revision == revision else None
        if match is None or prompt is None or prompt.pieces is None:
            return "ignored"
        picture = self._pictures.add(image, reading, match.blind_seats())
        draft = make_draft(picture, prompt.pieces, shared)
        if question and not draft.loose:
            draft = structs.replace(draft, question=Question(question, refusal=not reading.pieces))
        if shared.certain and reading.pieces:
            move = Move(prompt.action, pieces=draft.zones)
            try:
                if auto:
                    self._session.move(revision, move, auto=True)
                    return "applied"
                play(match.game, match.state, move)
            except StaleError:
                return "ignored"
            except StorageError as error:  # not the game's refusal: the same move may be sent again
                draft = structs.replace(draft, question=Question(f"This is not saved. {error}"))
            except Doubt as doubt:
                asked = Question.of(doubt)
                if question:
                    asked = structs.replace(asked, text=f"{question} {asked.text}")
                draft = structs.replace(draft, question=asked)
            except CompanionError as error:
                if len(prompt.fields) == 1:  # otherwise the rest of the form is still to be filled
                    draft = structs.replace(draft, question=Question(str(error), refusal=True))
        self._last = Proposal(revision, prompt.action, draft)
        self._notifier.notify()
        return "asked"

    def renew(self, revision: int) -> None:
        """The game has changed, and still waits for the same pieces: the question stands."""
        if self._last is not None and self._last.revision != revision:
            self._last = replace(self._last, revision=revision)
            self._notifier.notify()

    def withdraw(self) -> None:
        """Drop the camera's proposal, as when the pieces have been picked up again."""
        if self._last is not None:
            self._last = None
            self._notifier.notify()
