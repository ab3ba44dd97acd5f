"""Short ways to play on a phone, and to say what it should show."""

from collections import Counter

from playwright.sync_api import expect

from companion.demo.drawing.table import draw
from companion.demo.layout import lay_out
from companion.rules.engine.game import Move
from tests.rules.games.sitting import seen


def do(phone, action, *zones, seat=None, confirmed=False, **values):
    """Make a move by taps, with the pieces of each zone of its prompt in order."""
    prompt = next(p for p in phone.table.session.match.prompts(seat) if p.action == action)
    names = [zone.name for zone in prompt.pieces.zones] if prompt.pieces else []
    pieces = dict(zip(names, map(seen, zones), strict=False))
    phone.play(Move(action, seat, values, pieces, confirmed))


def snap(phone, action, *zones, seat=None):
    """Make a move by a photo of a drawn table, which the real recogniser reads."""
    match = phone.table.session.match
    field = next(p for p in match.prompts(seat) if p.action == action).pieces
    labels = {zone.name: text.split() for zone, text in zip(field.zones, zones, strict=True)}
    phone.form(action)
    phone.photograph(draw(lay_out(field, labels, len(match.record.players))))
    _answer_questions(phone, match.revision, labels)


def _answer_questions(phone, revision, labels):
    """Give loose groups to the zones that `labels` were drawn in, until the move is made.

    An unsure piece is confirmed as it was read, so a misread still shows in the verdict.
    """
    moved = f"#game:not([data-revision='{revision}'])"
    for _ in range(len(labels) + 3):
        phone.page.wait_for_selector(f"{moved}, .form:not([aria-busy]) :is(.loose, [data-confirm])")
        if phone.page.locator(moved).count():
            return
        if (loose := phone.page.locator(".loose")).count():
            group = Counter(
                piece.get_attribute("data-label") for piece in loose.locator(".piece").all()
            )
            owner = next(name for name, held in labels.items() if Counter(held) <= group)
            del labels[owner]
            loose.locator(f"[data-zone='{owner}']").click()
        else:
            phone.page.click(".form [data-confirm]")
    phone.moved(revision)


def shows(phone, where, text):
    expect(phone.page.locator(where)).to_contain_text(text)
