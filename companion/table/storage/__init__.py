"""The data file: games, their logs, settings and taught profiles."""
