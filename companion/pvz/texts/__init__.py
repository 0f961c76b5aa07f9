"""The sentences that all three modes share."""
