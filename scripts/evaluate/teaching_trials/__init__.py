"""The trials behind `scripts.evaluate.teaching`."""
