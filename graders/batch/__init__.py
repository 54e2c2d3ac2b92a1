"""Grading a class: archives and rosters in; marks, gradebooks and pages out."""
