"""From a solution and its examples to the `functions` and `classes` of a spec."""
