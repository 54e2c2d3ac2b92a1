"""What only the teacher can say: whether an input is allowed, and whether a rule holds."""
