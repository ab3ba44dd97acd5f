"""A game in progress, played in short lines of text."""

import msgspec

from companion.rules.engine.game import Move, Seen, begin, offered, play

NAMES = ("Ann", "Bob", "Cy", "Di")


def seen(text):
    """`KS 7H?` is a sure card and an unsure one; `7H?7D` names a runner-up."""
    words = (word.split("?") for word in text.split())
    return tuple(Seen(label, not rest, tuple(filter(None, rest))) for label, *rest in words)


class Sitting:
    def __init__(self, game, players=2, **options):
        self.game = game
        options = {name.replace("_", "-"): value for name, value in options.items()}
        self.state = begin(game, NAMES[:players], options)
        self.outcome = None

    def do(self, action, *zones, seat=None, confirmed=False, **values):
        """Make a move, with the pieces of each zone of its prompt in order."""
        prompt = self.prompt(action, seat)
        names = [zone.name for zone in prompt.pieces.zones] if prompt and prompt.pieces else []
        pieces = dict(zip(names, map(seen, zones), strict=False))
        move = Move(action, seat, values, pieces, confirmed)
        self.state, self.outcome = play(self.game, self.state, move)
        return self

    def prompt(self, action, seat=None):
        prompts = self.game.prompts(self.state, seat)
        return next((prompt for prompt in prompts if prompt.action == action), None)

    @property
    def actions(self):
        return [prompt.action for prompt in offered(self.game, self.state, None)]

    @property
    def status(self):
        return self.game.view(self.state, None).status

    @property
    def verdict(self):
        return self.outcome.verdict.text

    @property
    def result(self):
        return self.game.result(self.state)

    def shown(self, seat=None):
        """Everything that a seat is sent, as text."""
        parts = (self.game.view(self.state, seat), offered(self.game, self.state, seat))
        return msgspec.json.encode((*parts, self.outcome)).decode()
