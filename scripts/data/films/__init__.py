"""Drawn videos of a table, with known events, to test and measure the watcher."""
