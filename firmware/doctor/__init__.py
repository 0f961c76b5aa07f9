"""`shambler doctor`: what is wrong with the box, and how to mend it."""
