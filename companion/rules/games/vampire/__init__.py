"""An evening of Vampire: The Masquerade 5th edition: its rolls, characters and Storyteller."""

from companion.rules.games.vampire.game import Vampire

GAMES = (Vampire(),)
