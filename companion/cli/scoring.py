"""`companion judge yacht` and `companion judge cribbage`."""

import click

from companion.cli.answers import json_option, say
from companion.pieces import parse_cards, parse_dice, show_cards
from companion.rules.engine.words import counted
from companion.rules.games.cribbage.counting import aloud, calls, check_cards, count, total
from companion.rules.games.yacht.sheets import SHEETS, five_dice, scores_for


@click.command()
@click.option("--dice", required=True, metavar="TEXT", help='The five dice: "3 3 5 5 5".')
@click.option("--sheet", type=click.Choice(list(SHEETS)), default="12", help="Its number of rows.")
@json_option
def yacht(dice: str, sheet: str, as_json: bool) -> None:
    """What five dice score on each row of the sheet."""
    typed = " ".join(dice) if dice.strip().isdecimal() else dice  # 33555
    scores = scores_for(sheet, five_dice(parse_dice(typed, 6)))
    lines = (f"{SHEETS[sheet][row].name:16}{points:3}" for row, points in scores.items())
    say(as_json, {"scores": scores}, lines)


@click.command()
@click.option("--cards", required=True, metavar="TEXT", help='The four cards: "5H 5C 5D JS".')
@click.option("--starter", required=True, metavar="CARD", help="The card that was cut.")
@click.option("--crib", is_flag=True, help="It is the crib, where a flush needs all five.")
@json_option
def cribbage(cards: str, starter: str, crib: bool, as_json: bool) -> None:
    """Count a cribbage hand."""
    hand, cut = parse_cards(cards), parse_cards(starter)
    check_cards(hand, cut)
    found = count(hand, cut[0], crib=crib)
    answer = {
        "points": total(found),
        "combinations": [each._asdict() for each in found],
        "spoken": aloud(found),
    }
    marked = zip(calls(found), found, strict=True)
    lines = (f"  {call}: {show_cards(each.cards)}" for call, each in marked)
    say(as_json, answer, [f"{counted(total(found), 'point')}. {aloud(found)}.", *lines])
