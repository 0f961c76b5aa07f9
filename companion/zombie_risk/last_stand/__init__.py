"""Last stand, our own co-operative game. docs/last-stand.md has its rules."""
