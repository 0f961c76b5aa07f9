"""The games: rules, horde, odds and saved games."""
