"""Whose work it is. Where that is not certain, it is a question for the teacher."""
