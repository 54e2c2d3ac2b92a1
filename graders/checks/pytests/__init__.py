"""A teacher's own tests. pytest runs them here, on stand-ins for a program that stays in its sandbox."""
