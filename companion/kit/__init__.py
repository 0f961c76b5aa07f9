"""What a game is built from: steps, prompts, seats, checklists, news, dice and odds."""
