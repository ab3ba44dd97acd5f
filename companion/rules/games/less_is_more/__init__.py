"""Less Is More: the lowest roll takes a die, and the most dice lose."""

from companion.rules.games.less_is_more.game import LessIsMore

GAMES = (LessIsMore(),)
