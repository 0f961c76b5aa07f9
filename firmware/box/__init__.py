"""The box as people touch it: what the OLED shows, and what the four buttons ask of the table."""
