"""The Flask app and its pages."""
