"""From a picture to a draft of a move, and from a correction to a lesson."""
