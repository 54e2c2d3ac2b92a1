"""Measurements that are too slow, or too much about time, for the test suite."""
