"""The backup, and rebuilding both files from whatever can still be read of them."""
