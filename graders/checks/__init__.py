"""The checks: each asks `running` about a submission, and gives a result."""
