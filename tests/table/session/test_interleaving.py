"""Seeded runs of moves, edits, undos, redos, joins and leaves, from phones that lag behind."""

from collections import Counter
from random import Random

import pytest

from companion.errors import CompanionError
from companion.rules.engine.game import Move, begin, offered
from companion.rules.engine.roster import advance, roster_prompts
from companion.rules.engine.sampling import random_answer
from companion.table.session.edits import Edit, LaterMovesError, editable
from companion.table.session.match import Match

PLAYERS = ("Ann", "Bob", "Cy")
KINDS = ("bluff", "high-hand", "less-is-more", "v5", "scorepad", "dealers-choice", "queens-men")


class Run:
    """`standing` is what the history should hold: each move by its time, which an edit keeps."""

    def __init__(self, table, kind, seed):
        self.table, self.session, self.random = table, table.session, Random(seed)
        self.session.start(kind, PLAYERS, {})
        self.seen = [self.session.match] * 3
        self.standing, self.undone, self.sent, self.accepted = [], [], 0, Counter()

    def history(self):
        return list(reversed(self.table.store.history(self.session.match.record.head)))

    def step(self):
        seat = self.random.randrange(3)
        if self.random.random() < 0.7:
            self.seen[seat] = self.session.match
        deeds = (self.move, self.change_players, self.edit, self.undo, self.redo)
        [deed] = self.random.choices(deeds, (12, 2, 3, 1.5, 1.5))
        before, self.sent = self.history(), self.sent + 1
        waiting = [move.action for move in self.session.match.waiting]
        try:
            deed(self.seen[seat], seat, f"key-{self.sent}")
        except CompanionError:
            assert self.history() == before
        else:
            self.accepted[deed.__name__] += self.history() != before
        if deed in (self.undo, self.edit) and (more := self.history()[len(self.standing) :]):
            assert all(entry.move.action in waiting for entry in more)  # the round is over now
            self.standing, self.undone = self.standing + [entry.time for entry in more], []
        assert [entry.time for entry in self.history()] == self.standing
        self.check_replay()

    def move(self, match, seat, key, prompts=None):
        prompts = prompts or [p for p in offered(match.game, match.state, seat) if not p.confirm]
        if not prompts:
            return
        move = random_answer(match.game, match.state, self.random.choice(prompts), self.random)
        values = (
            {**move.values, "name": f"Guest {self.sent}"} if move.action == "join" else move.values
        )
        move, waiting = Move(move.action, seat, values, move.pieces), self.session.match.waiting
        self.session.move(match.revision, move, key)
        made = self.history()[len(self.standing) :]
        if self.session.match.waiting and not made:
            return
        assert made[0].move.action == move.action and len(made) <= 1 + len(waiting)
        self.standing, self.undone = self.standing + [entry.time for entry in made], []
        self.session.move(match.revision, move, key)  # a retry

    def change_players(self, match, seat, key):
        offers = roster_prompts(match.game, match.record.players, match.state)
        if prompts := [prompt for prompt in offers if prompt.action != "end-now"]:
            self.move(match, seat, key, prompts)

    def edit(self, match, seat, key):
        if not match.recent:
            return
        entry, store = self.random.choice(match.recent), self.table.store
        prompt = editable(store, self.session.match, entry.id, None).prompt
        before = store.state(entry.parent, match.game.state_type)
        new = random_answer(match.game, before, prompt, self.random)
        remove = entry.move.action == "join" or self.random.random() < 0.2
        asked = {"entry": entry.id, "values": new.values, "pieces": new.pieces, "remove": remove}
        gone, times = {entry.time} if remove else set(), {e.id: e.time for e in self.history()}
        try:
            self.session.edit(Edit(**asked), None, key)
        except LaterMovesError as error:
            assert list(times.values()) == [each.time for each in self.history()]
            lose = tuple(lost.id for lost in error.lost)
            self.session.edit(Edit(**asked, lose=lose), None, key)
            gone |= {times[id] for id in lose}
        self.standing, self.undone = [time for time in self.standing if time not in gone], None

    def undo(self, match, seat, key):
        for _ in range(2):
            self.session.undo(match.revision, key)
        self.undone = [*(self.undone or []), self.standing.pop()]

    def redo(self, match, seat, key):
        if self.undone:
            for _ in range(2):
                self.session.redo(match.revision, key)
            self.standing.append(self.undone.pop())

    def check_replay(self):
        match = self.session.match
        state = begin(match.game, PLAYERS, {})
        for entry in self.history():
            state, outcome, _ = advance(match.game, PLAYERS, state, entry.move)
            assert outcome.text == entry.outcome.text
        assert state == match.state == Match.load(self.table.store, match.record.id).state
        for seat in (None, *range(len(match.record.players))):
            assert match.game.view(state, seat).status


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", KINDS)
def test_no_accepted_move_is_lost_or_doubled_and_the_history_replays(table, kind, seed):
    run = Run(table, kind, seed)
    for _ in range(120):
        run.step()
    assert run.accepted["move"] > 5 and run.accepted["edit"] and run.accepted["undo"]
