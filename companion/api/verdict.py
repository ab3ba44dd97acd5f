"""What all verdicts have in common."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Verdict:
    question: str | None = field(default=None, kw_only=True)
    """What to check on the table. With a question, the verdict is only how the pieces were read."""

    @property
    def sure(self) -> bool:
        """No unsure or missing piece could change this verdict."""
        return self.question is None
