"""The steps that Last stand adds."""
