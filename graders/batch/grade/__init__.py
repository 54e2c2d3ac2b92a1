"""Finding each student's answers, and grading them here or on a cluster."""
