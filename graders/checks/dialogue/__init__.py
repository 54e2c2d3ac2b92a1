"""Checks that play a console program."""
