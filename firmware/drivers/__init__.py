"""The parts of the box. Each driver outlasts its part's faults and picks it up again."""
