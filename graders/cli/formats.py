"""A report in each of the formats of `--format`."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from graders.results import Report

FORMATS = (
    "text",
    "json",
    "html",
    "markdown",
    "junit",
    "github",
    "gradescope",
    "classroom50",
    "vpl",
)


def render(
    report: "Report", format_name: str, lang: str, verbose: bool, replay: Sequence[str]
) -> str:
    if format_name == "text":
        from graders.cli.output import width
        from graders.report.text import TextReport

        return TextReport(report, lang, width(), replay).render(verbose)
    if format_name == "json":
        from graders.report import json

        return json.render(report, lang)
    if format_name == "html":
        from graders.report import html

        return html.render(report, lang)
    if format_name in ("vpl", "gradescope", "classroom50"):
        report = report.on_vouched_inputs()
    if format_name == "vpl":
        from graders.report import vpl

        return vpl.render(report, lang, os.environ)
    from graders.report import platforms
    from graders.submission import on_disk

    path = Path(replay[0])
    if format_name == "github":
        if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
            with open(summary, "a", encoding="utf-8") as file:
                file.write(platforms.markdown(report, lang))
        root = os.environ.get("GITHUB_WORKSPACE", ".")
        return platforms.github(
            report, lang, lambda name: Path(os.path.relpath(on_disk(path, name), root)).as_posix()
        )
    if format_name == "classroom50":
        return platforms.classroom50(report, lang, os.environ, _commit_time(path))
    renderers = {
        "junit": platforms.junit,
        "markdown": platforms.markdown,
        "gradescope": platforms.gradescope,
    }
    return renderers[format_name](report, lang)


def _commit_time(path: Path) -> str:
    """Outside a repository, the present."""
    import subprocess
    import time
    from contextlib import suppress

    moment = time.time()
    with suppress(OSError, ValueError):
        git = ["git", "log", "-1", "--no-show-signature", "--format=%ct"]
        done = subprocess.run(
            git, cwd=path if path.is_dir() else path.parent, capture_output=True, check=False
        )
        moment = int(done.stdout)
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(moment))
