"""`pytest --grade PATH`: each check is a test. Without the option, nothing more is imported."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from graders.results import CheckResult


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("croupier")
    group.addoption("--grade", metavar="PATH", type=Path, help="run an exercise's checks on PATH")
    group.addoption("--grade-exercise", metavar="ID", help="the exercise, if it is not recognised")
    group.addoption("--grade-course", metavar="DIR", type=Path, help="a course of your own")


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("grade"):
        config.pluginmanager.register(_Grading(config))


class _Grading:
    def __init__(self, config: pytest.Config) -> None:
        from graders import submission
        from graders.course import Course
        from graders.course.adaptation import declared_language
        from graders.errors import InputError
        from graders.messages import locale_language, word
        from graders.pinned import require_pinned

        path, folder = config.getoption("grade"), config.getoption("grade_course")
        try:
            require_pinned()
            course = Course(folder)
            self.program, self.exercise = submission.load(
                path, course, config.getoption("grade_exercise")
            )
        except InputError as error:
            lang = declared_language(folder or Path()) or locale_language()
            raise pytest.UsageError(word(error.phrase, lang)) from None
        self.lang = course.settings.lang or locale_language()
        self.file = submission.on_disk(path, self.program.entry).resolve()
        self.selected: list[str] = []
        # Nothing else is collected, unless an editor asks for single checks by their ids.
        config.args = [arg for arg in config.args if "::" in arg] or [str(self.file)]

    @cached_property
    def results(self) -> "dict[str, CheckResult]":
        from graders.grading import Grader

        with Grader(self.exercise) as grader:
            return {check.id: check for check in grader.grade(self.program, self.selected).checks}

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> Any:
        """In place of pytest's own collector, which would import the student's code."""
        collectors = yield
        if file_path.resolve() != self.file:
            return collectors
        return [_Checks.from_parent(parent, path=file_path, grading=self)]

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self.selected = [item.name for item in session.items if isinstance(item, _Check)]


class _Checks(pytest.File):
    def __init__(self, *, grading: _Grading, **options: Any) -> None:
        super().__init__(**options)
        self.grading = grading

    def collect(self) -> Iterator[pytest.Item]:
        for check in self.grading.exercise.spec.checks:
            if not check.disabled:
                yield _Check.from_parent(self, name=check.id)


class _Check(pytest.Item):
    def runtest(self) -> None:
        from graders.report.words import Words

        assert isinstance(self.parent, _Checks)
        result = self.parent.grading.results[self.name]
        message = Words(self.parent.grading.lang).message(result)
        if result.status == "undecided" or result.is_to_check:
            pytest.skip(message)
        if result.status != "passed":
            # Bonuses and advice never change the exit status.
            pytest.fail(message, pytrace=False) if result.counts else pytest.xfail(message)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
