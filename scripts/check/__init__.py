"""Checks of what is shipped."""
