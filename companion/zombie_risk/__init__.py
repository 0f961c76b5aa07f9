"""Risk: Zombie Edition. Z1 to Z22 are the rulings in docs/zombie-risk.md."""
