"""The games that a table can play: the built-in ones, and the host's own."""
