"""Checks that an exercise writes in Python, and what they are given."""
