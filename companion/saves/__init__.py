"""What Shambler keeps on disk: saved games, their backup and export, and the owner's files."""
