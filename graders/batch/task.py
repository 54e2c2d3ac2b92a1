"""What a batch grades: an assignment, or one exercise alone."""

from msgspec import Struct

from graders.course import Course
from graders.course.assignments import Assignment
from graders.course.checks import Check
from graders.course.model import Exercise, translations
from graders.messages import translated


class Task(Struct, frozen=True):
    id: str
    exercises: list[Exercise]
    assignment: Assignment | None = None

    @property
    def points(self) -> float:
        return self.assignment.points if self.assignment else self.exercises[0].spec.points

    @property
    def titles(self) -> dict[str, str]:
        title = self.assignment.title if self.assignment else self.exercises[0].spec.title
        return translations(title or self.id)

    def title(self, lang: str) -> str:
        return translated(self.titles, lang)

    def share(self, exercise: Exercise) -> float:
        """What one of this exercise's points is worth in the mark."""
        if not self.assignment:
            return 1
        weights = self.assignment.weights
        return (
            self.points * weights[exercise.id] / (sum(weights.values()) * exercise.spec.points or 1)
        )

    @property
    def scheme(self) -> dict[str, float]:
        """What everything is out of: the whole under no name, each exercise, and each check."""
        scheme = {"": self.points}
        for exercise in self.exercises:
            scheme[exercise.id] = exercise.spec.points
            scheme |= {f"{exercise.id} {check.id}": check.points for check in exercise.spec.checks}
        return {name: float(points) for name, points in scheme.items()}


def task_of(course: Course, exercise_id: str | None, assignment_id: str | None) -> Task | None:
    if assignment_id:
        assignment = course.assignment(assignment_id)
        return Task(assignment_id, [course.exercise(i) for i in assignment.weights], assignment)
    return Task(exercise_id, [course.exercise(exercise_id)]) if exercise_id else None


def scored_checks(exercise: Exercise) -> list[Check]:
    return [check for check in exercise.spec.checks if check.points and not check.disabled]
