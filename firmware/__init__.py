"""The camera, buttons and OLED, and the command that wires everything together."""
