"""What every game is made of: prompts, moves, display blocks and doubt."""
