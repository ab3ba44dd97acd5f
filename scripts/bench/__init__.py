"""Measuring speed, memory and safety in a crash."""
