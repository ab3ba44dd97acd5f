"""Cards and dice drawn by the program itself, for the demo, the tests and training."""
