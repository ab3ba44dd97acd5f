"""Hands-free play: what the live camera sees becomes a move, or a question."""
