import json
from random import Random

import cv2
import pytest

from companion import judge_showdown
from companion.cli.judge import judge
from companion.rules.poker.variants import VARIANTS
from scripts.data.poker_tables import deal_table, photograph
from tests.commands import run


def judged(variant, folder, stage=None):
    random = Random(1)
    table = deal_table(VARIANTS[variant], random, stage)
    cv2.imencode(".jpg", photograph(table, random))[1].tofile(folder / "table.jpg")
    said = run(judge, "showdown", variant, "--photo", folder / "table.jpg", "--json")
    return table, json.loads(said)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_drawn_table_of_each_variant_is_sorted_and_paid(variant, tmp_path):
    table, found = judged(variant, tmp_path)
    assert sorted(map(sorted, found["hands"])) == sorted(map(sorted, table.hands))
    laid = [*found["board"], *found.get("magnet", ())]
    assert sorted(laid) == sorted(card for row in table.rows for card in row)
    assert sum(found["payouts"]) == 100
    if len(table.rows) == 1:
        order = VARIANTS[variant].dealing_order
        board = [card for _, card in sorted(zip(order, table.rows[0], strict=True))]
        assert list(judge_showdown(variant, found["hands"], board).payouts) == found["payouts"]


def test_an_unfinished_board_gives_odds_and_is_not_sure(tmp_path):
    _, found = judged("holdem", tmp_path, 4)
    assert (found["payouts"], found["sure"], found["odds"]["exact"]) == ([], False, True)
    assert sum(found["odds"]["shares"]) == pytest.approx(1)
