"""Cribbage, and its hand counter. They use only what `companion.game` gives to any game."""

from companion.rules.games.cribbage.game import Cribbage
from companion.rules.games.cribbage.referee import HandCounter

GAMES = (Cribbage(), HandCounter())
