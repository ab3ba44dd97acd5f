"""Making what the manual shows."""
