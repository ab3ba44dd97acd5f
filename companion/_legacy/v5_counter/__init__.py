"""The V5 counter of version 0.1, for programs that import its parts. It is not on the shelf."""

from companion._legacy.v5_counter.game import V5Counter

SUCCESSORS = {"*": "companion.rules.games.vampire"}
GAMES = (V5Counter(),)
