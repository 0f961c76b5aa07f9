"""The questions about cards, and throws that cards can change."""
