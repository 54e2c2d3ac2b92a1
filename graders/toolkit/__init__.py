"""Optional parts that an exercise's own checks can build on."""
