"""Reading playing cards by their corner indices."""
