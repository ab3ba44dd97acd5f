"""Making data: drawn scenes and films, and labels for real photos."""
