"""The steps by which `vision.reader` reads one picture."""
