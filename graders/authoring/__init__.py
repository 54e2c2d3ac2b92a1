"""For those who write exercises: making, recording and proving one, and its kits and bundles."""
