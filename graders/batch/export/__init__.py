"""Everything that a batch writes, from the same rows."""
