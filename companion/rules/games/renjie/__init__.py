"""Renjie poker: name the cards you want, and the dealer gets the rest."""

from companion.rules.games.renjie.game import Renjie

GAMES = (Renjie(),)
