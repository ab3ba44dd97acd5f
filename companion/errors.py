"""Errors whose message is written for the person at the table."""


class CompanionError(Exception):
    """Bad input. The message is one line that names the cause, and nothing was changed."""


class UnreadableError(CompanionError, ValueError):
    """Text or a file that cannot be understood: an unknown card, a file that is no picture."""


class IllegalMoveError(CompanionError):
    """A move that is understood but breaks a rule. The message states the rule."""


class GameFaultError(CompanionError):
    """A game of the host's own failed. The message is fit for guests, and `report` for the host."""

    def __init__(self, message: str, report: str = "") -> None:
        super().__init__(message)
        self.report = report or message
