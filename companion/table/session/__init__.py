"""The game on the table, its seats, and the phones that are let in."""
