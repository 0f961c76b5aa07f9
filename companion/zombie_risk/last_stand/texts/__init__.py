"""The sentences of Last stand."""
