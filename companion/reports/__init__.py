"""What is worked out from games: history, recaps, the dice's fairness and simulations."""
