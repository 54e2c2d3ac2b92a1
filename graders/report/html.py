"""A report as one self-contained page. Its one script is the stepper, and pictures are plain images."""

import base64
import hashlib
import re
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup, escape

from graders.course.model import translations
from graders.messages import translated
from graders.report import stepper
from graders.report.plot import plot
from graders.report.problems import problems
from graders.report.words import SYMBOLS, Words
from graders.results import Finding, Report, Trace
from graders.text import fold, printable

_RANKS = {
    "as": "A",
    "valet": "V",
    "dame": "D",
    "roi": "R",
    "11": "V",
    "12": "D",
    "13": "R",
    "14": "A",
}
_SUITS = {"coeur": "♥", "carreau": "♦", "trefle": "♣", "pique": "♠"}
_CARD = re.compile(rf"\b(as|valet|dame|roi|1[0-4]|[2-9])(?: de |', '|, '| )({'|'.join(_SUITS)})\b")
_MAX_CARDS = 16


@cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda v: printable(v) if isinstance(v, str) and not isinstance(v, Markup) else v,
    )
    environment.globals.update(problems=problems, symbols=SYMBOLS, cards=cards, cards_of=_cards_of)
    environment.globals.update(script_hash=_script_hash, translations=translations)
    environment.globals.update(translated=translated, plot=plot)
    environment.filters["svg_address"] = _svg_address
    environment.filters["with_code"] = with_code
    environment.filters["steps"] = _steps
    return environment


def render(report: Report, lang: str) -> str:
    return templates().get_template("report.html").render(report=report, words=Words(lang))


@cache
def _script_hash(name: str) -> str:
    """Lets the page's policy allow this one script, and no other."""
    script = templates().get_template(name).render().encode()
    return f"sha256-{base64.b64encode(hashlib.sha256(script).digest()).decode()}"


def _steps(recorded: Trace, words: Words) -> Markup:
    """For an attribute between apostrophes, where JSON's many quotes need no escaping."""
    return Markup(str(escape(stepper.as_json(recorded, words))).replace("&#34;", '"'))


def with_code(text: str) -> Markup:
    """A message's `backticks` become code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(printable(text)))))


def cards(text: str) -> list[tuple[str, str]]:
    """The playing cards that a text names, as (rank, suit symbol)."""
    found = _CARD.findall(fold(text))[:_MAX_CARDS]
    return [(_RANKS.get(rank, rank), _SUITS[suit]) for rank, suit in found]


def _cards_of(finding: Finding) -> list[tuple[str, str]]:
    return cards(" ; ".join([*finding.labels, *finding.calls]))


def _svg_address(svg: str) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode(errors="replace")).decode()
