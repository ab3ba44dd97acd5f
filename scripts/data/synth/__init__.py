"""Seeded, labelled training scenes."""
