"""The Wi-Fi of an installed box: the networks that it joins, and its own."""
