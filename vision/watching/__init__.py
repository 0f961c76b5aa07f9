"""The steps by which `vision.watch` follows the tray from frame to frame."""
