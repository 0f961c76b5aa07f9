"""The rules, as functions of the state. None of them asks the table anything."""
