"""Every game, variant and trick reaches its result in Chromium, by taps on a 360 px phone."""

from random import Random

import pytest
from playwright.sync_api import expect

from companion.rules.engine.game import begin
from companion.rules.engine.registry import all_games
from companion.rules.engine.sampling import playout

NAMES = ("Ann", "Bo", "Cy")
GAMES = [kind for kind, game in all_games().items() if not game.about.is_referee]
NEXT_MOVE_IN_SIGHT = """() => {
  const dock = document.querySelector("#dock");
  const main = dock.querySelector("[data-send], .primary") ?? dock.querySelector("button");
  const { left, right, top, bottom } = main.getBoundingClientRect();
  const corners = [[left + 12, top + 4], [right - 12, bottom - 4]];
  return corners.every(([x, y]) => main.contains(document.elementFromPoint(x, y)));
}"""


def shortest_game(game, players):
    """The moves of the shortest of a few seeded random games that is more than giving up."""
    finished = []
    for seed in range(6):
        steps = list(playout(game, players, {}, Random(seed), limit=400))
        if game.result(steps[-1][2]) is not None:
            kinds = len({move.action for _, move, _, _ in steps})
            finished.append((-kinds, len(steps), seed, [move for _, move, _, _ in steps]))
    return min(finished)[-1]


@pytest.mark.parametrize("kind", GAMES)
def test_it_reaches_its_result(kind, new_phone, table):
    game, phone = all_games()[kind], new_phone(host=True, viewport={"width": 360, "height": 640})
    fewest, most = game.about.players
    players = NAMES[: max(fewest, min(2, most))]
    moves = shortest_game(game, players)
    if game.about.within and kind != "dealers-choice":  # they share one set-up page
        table.session.start(kind, players, {})
        phone.open_game()
    else:
        phone.start(kind, players)
    series = {game.about.series: "Our chronicle"} if game.about.series else {}
    assert table.session.match.state == begin(game, players, series)

    tapped = set()
    for number, move in enumerate(moves, 1):
        # Each kind of move is made by taps once, and so is the last. Repeats only cost time.
        phone.follow()
        assert phone.page.evaluate(NEXT_MOVE_IN_SIGHT), f"before move {number}, {move.action}"
        listed = {p.action for p in table.session.match.prompts(None) if not p.unlisted}
        if move.action not in listed or (move.action in tapped and number < len(moves)):
            table.session.move(table.session.match.revision, move)
            continue
        phone.play(move)
        tapped.add(move.action)

    expect(phone.page.locator("#result .banner strong")).to_have_text(
        table.session.match.record.result.text
    )
