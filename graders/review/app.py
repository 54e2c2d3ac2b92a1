"""The app's pages. Any of them takes a decision by POST, and is then shown again."""

import io
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import flask
import jinja2
from flask import Flask, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue as Answer
from werkzeug.exceptions import HTTPException, NotFound

from graders.batch.cohort import Cohort
from graders.batch.export import class_page
from graders.batch.export.outputs import has_page, outputs
from graders.batch.export.templates import templates
from graders.batch.intake.table import undated_zip
from graders.batch.settle import agenda
from graders.batch.settle.marks import Row
from graders.checks.waivers import described
from graders.errors import InputError
from graders.messages import LANGUAGES, text_of
from graders.report.words import Words
from graders.results import Phrase, say
from graders.review import actions, authorship, forms
from graders.review.amendments import amendment_of, evidence_stamp
from graders.review.group_actions import ticket
from graders.review.groups import Group, decided_for, fault_called
from graders.review.open_batch import OpenBatch, content_of, reason
from graders.review.pairs import sides
from graders.review.question_view import QuestionView, has_questions
from graders.review.student_actions import work_of
from graders.review.student_view import Pager, StudentView, pager_of
from graders.text import fold

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self';"
    " style-src 'self' 'unsafe-inline'; img-src data:; form-action 'self'; base-uri 'none';"
    " frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_ALL_FEEDBACK = "feedback.zip"
_TEXT = {"Content-Type": "text/plain; charset=utf-8"}
_INVALID = {"bad-points", "bad-extension", "bad-days"}


class _AppWords(Words):
    """A flag that tells what to write in the file has other words beside a button."""

    def __call__(self, phrase: Phrase | str, /, **values: str | float | Phrase) -> str:
        return super().__call__(
            self._own(phrase) if isinstance(phrase, Phrase) else phrase, **values
        )

    def _own(self, phrase: Phrase) -> Phrase:
        key = f"app-flag.{phrase.key.removeprefix('flag.')}"
        return Phrase(key, phrase.values) if text_of(key, self.lang) else phrase


def create(opened: OpenBatch, lang: str) -> Flask:
    app, pages = Flask(__name__), _Views(opened, lang)
    app.config["MAX_FORM_MEMORY_SIZE"] = None
    views: dict[str, Callable[..., Answer]] = {
        "/": pages.home,
        "/questions": pages.questions,
        "/queue": pages.queue,
        "/students": pages.students,
        "/students/<name>": pages.student,
        "/faults": pages.faults,
        "/faults/<key>": pages.fault,
        "/likeness": pages.likeness,
        "/likeness/<int:index>/<one>/<other>": pages.pair,
        "/downloads": pages.downloads,
        "/downloads/<name>": pages.download,
        "/feedback/<name>.html": pages.feedback,
        "/trouble": pages.trouble,
        "/class.js": pages.script,
        "/language/<lang>": pages.language,
    }
    for rule, view in views.items():
        app.add_url_rule(rule, view.__name__, view, methods=["GET", "POST"])
    app.before_request(pages.decide)
    app.register_error_handler(Exception, pages.refuse)
    app.register_error_handler(NotFound, pages.lost)

    @app.after_request
    def guarded(response: flask.Response) -> flask.Response:
        response.headers.update(_HEADERS)
        return response

    return app


class _Views:
    def __init__(self, opened: OpenBatch, lang: str) -> None:
        self._open, self._words = opened, _AppWords(lang)
        self._has_asked = False
        shared = templates()
        assert shared.loader
        own = jinja2.FileSystemLoader(Path(__file__).with_name("templates"))
        self._templates = shared.overlay(loader=jinja2.ChoiceLoader([own, shared.loader]))

    def _page(self, name: str, cohort: Cohort, **values: Any) -> str:
        return self._templates.get_template(f"{name}.html").render(
            class_page.context(cohort, self._words),
            page=name,
            has_questions=has_questions(cohort),
            opened=self._open,
            url_for=url_for,
            request=request,
            troubles=self._troubles(),
            forms=forms,
            ticket=ticket,
            agenda=agenda,
            address_of=_address,
            **values,
        )

    def decide(self) -> Answer | None:
        if request.method != "POST":
            return None
        form = forms.Form(request.form)
        if form["do"] == "undo":
            self._open.undo(form["step"])
        elif form["do"] == "answer":
            self._open.amend(partial(amendment_of, form))
        else:
            self._open.decide(partial(actions.perform, form))
        return redirect(request.url, 303)

    def refuse(self, error: Exception) -> Answer:
        """A form's script shows the text. 422 tells it that what was typed can never be saved."""
        if isinstance(error, HTTPException):
            return error
        why = self._words(reason(error, self._open.out))
        if request.method == "GET":
            return self._page("refusal", self._open.cohort, why=why), 409
        is_invalid = isinstance(error, InputError) and error.code in _INVALID
        return why, 422 if is_invalid else 409, _TEXT

    def trouble(self) -> Answer:
        """An open page asks for it every few seconds, as the outputs are written after a decision."""
        self._open.current(0)
        return self._troubles(), _TEXT

    def _troubles(self) -> str:
        opened = self._open
        stale = opened.trouble and say("app.not-current", why=opened.trouble)
        return "\n".join(self._words(phrase) for phrase in (stale, opened.unwritten) if phrase)

    def lost(self, _: NotFound) -> Answer:
        return self._page("lost", self._open.current()), 404

    def language(self, lang: str) -> Answer:
        if lang not in LANGUAGES:
            abort(404)
        self._words = _AppWords(lang)
        back = request.referrer or ""
        return redirect(back if back.startswith(request.root_url) else url_for("home"))

    def script(self) -> Answer:
        return flask.Response(
            self._templates.get_template("class.js").render(), mimetype="text/javascript"
        )

    def home(self) -> Answer:
        """Once it has shown a question it stays, so that the last answer's effect is seen."""
        self._has_asked = self._has_asked or bool(self._open.current().questions)
        return self.questions() if self._has_asked else self.queue()

    def questions(self) -> Answer:
        cohort, query = self._open.current(), request.args
        wanted, program = query.get("question", ""), query.get("program", "")
        return self._page(
            "questions",
            cohort,
            asked=QuestionView(cohort, query.getlist("later"), wanted, program),
            evidence_stamp=evidence_stamp,
            described=described,
        )

    def queue(self) -> Answer:
        return self._page("queue", self._open.current())

    def students(self) -> Answer:
        cohort, wanted = self._open.current(), fold(request.args.get("q", "")).split()
        view = class_page.ClassView(cohort, self._words)
        rows = [row for row in cohort.rows if all(w in view.searched(row) for w in wanted)]
        if wanted and len(rows) == 1:
            return redirect(_address(rows[0]))
        return self._page("students", cohort, rows=rows)

    def student(self, name: str) -> Answer:
        cohort, among = self._open.current(), request.args.get("in", "")
        if not (row := cohort.by_id.get(name)):
            return redirect(_address(_heir(cohort, name), among))
        return self._page(
            "one_student",
            cohort,
            row=row,
            student=StudentView(cohort, row),
            pager=pager_of(cohort, row, among, self._order(cohort, row)),
            authorship=authorship,
            work=work_of(row),
            has_page=has_page(row),
        )

    def _order(self, cohort: Cohort, row: Row) -> list[str]:
        """Work that was given to its author leaves them its place in the queue."""
        gone = {name for name in self._open.order if name not in cohort.by_id}
        heirs = gone.intersection(row.claim.ids)
        return list(dict.fromkeys(row.id if name in heirs else name for name in self._open.order))

    def faults(self) -> Answer:
        return self._page("faults", self._open.current(), group_of=Group)

    def fault(self, key: str) -> Answer:
        cohort = self._open.current()
        if not (fault := fault_called(key, cohort)):
            return redirect(url_for("faults"))
        keys, wanted = [fault.key for fault in cohort.faults], request.args.get("example")
        return self._page(
            "one_fault",
            cohort,
            fault=fault,
            example=next((m for m in fault.members if m.row.id == wanted), fault.example),
            group=Group(fault),
            decided_for=decided_for,
            pager=Pager.at(keys.index(key), keys),
        )

    def likeness(self) -> Answer:
        return self._page("likeness", self._open.current())

    def pair(self, index: int, one: str, other: str) -> Answer:
        cohort = self._open.current()
        pairs = cohort.likeness(index).pairs if index < len(cohort.task.exercises) else []
        at = next((n for n, p in enumerate(pairs) if {p.one, p.other} == {one, other}), None)
        if at is None:
            abort(404)
        rows = cohort.by_id[one], cohort.by_id[other]
        return self._page(
            "one_pair",
            cohort,
            pair=pairs[at],
            sides=sides(cohort, self._open.batch.answers, index, *rows),
            pager=Pager.at(at, [f"{pair.one}/{pair.other}" for pair in pairs]),
            folder=f"{url_for('likeness')}/{index}/",
        )

    def downloads(self) -> Answer:
        cohort, told = self._open.current(), list[Phrase]()
        names = [name for name in outputs(cohort, self._open.pages, told.append) if "/" not in name]
        return self._page("downloads", cohort, names=[*names, _ALL_FEEDBACK], told=told)

    def download(self, name: str) -> Answer:
        made = outputs(self._up_to_date(), self._open.pages, lambda _: None)

        if name == _ALL_FEEDBACK:
            data = undated_zip((page, content_of(made[page])) for page in made if "/" in page)
        else:
            data = content_of(made[name]) if name in made else abort(404)
        return flask.send_file(io.BytesIO(data), as_attachment=True, download_name=name)

    def feedback(self, name: str) -> Answer:
        cohort = self._up_to_date()
        return self._open.pages.page(cohort, cohort.by_id.get(name) or abort(404))

    def _up_to_date(self) -> Cohort:
        cohort = self._open.current(-1)
        if self._open.trouble:
            raise InputError.saying(say("app.not-current", why=self._open.trouble))
        return cohort


def _address(row: Row, among: str = "", **query: Any) -> str:
    query["in"] = among or None
    return url_for("student", name=row.id, **query)


def _heir(cohort: Cohort, name: str) -> Row:
    """Whoever has been given the work that was shown under this id."""
    named = {name, *cohort.decisions.authors.get(name, ())}
    return next((row for row in cohort.rows if named.intersection(row.claim.ids)), None) or abort(
        404
    )
