"""The link between a camera and the table, and what stands in for a camera."""
