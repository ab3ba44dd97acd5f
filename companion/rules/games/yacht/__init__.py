"""Yacht. It uses only what `companion.game` gives to any game."""

from companion.rules.games.yacht.game import Yacht

GAMES = (Yacht(),)
