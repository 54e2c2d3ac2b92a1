"""What came in: sources, who seems to have handed in what, and the roster."""
