"""The results folder: what it remembers, and how it is written to."""
