"""The pages that belong to one game: its editors and its print pack."""
