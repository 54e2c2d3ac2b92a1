"""Checks that call functions and use classes, against the solution."""
