"""Runs inside the sandbox, beside the student's code. Standard library only.

Nothing here is trusted, and nothing here knows an expected answer.
"""
