"""The parts of version 0.1's watcher, which waited for the pixels to be still."""

SUCCESSORS = {"*": "the stages in companion.vision.tracking"}
