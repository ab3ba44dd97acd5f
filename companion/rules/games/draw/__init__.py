"""Draw, and its variants A and B: the worse hand draws again or folds."""

from companion.rules.games.draw.game import Draw

GAMES = (Draw(),)
