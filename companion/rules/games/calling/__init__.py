"""Bluff and High Hand: claim a poker hand among all dealt cards, until someone challenges."""

from companion.rules.games.calling.game import BLUFF, HIGH_HAND

GAMES = (BLUFF, HIGH_HAND)
