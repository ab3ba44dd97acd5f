"""Sharing the pieces of a reading among the zones that a game asks about.

The zones that were drawn on the camera's picture decide first. What lies outside them is grouped by
nearness, and a group goes to a zone by the cards already known there, by its shape, or by where
that player's pieces lay before. What is left is for a person to give away.
"""

from companion.table.recognition.grouping.assignment import Assignment, assign

__all__ = ["Assignment", "assign"]
