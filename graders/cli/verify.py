from pathlib import Path

import click

from graders.cli import options


@click.command("verify")
@click.argument("exercise_id", metavar="[ID]", required=False)
@click.option(
    "--mutants", is_flag=True, help="Also show the wrong programs that would get full marks."
)
@options.course
@options.lang
@options.seed
@options.sandbox
def command(
    exercise_id: str | None,
    mutants: bool,
    folder: Path | None,
    lang: str | None,
    seed: int,
    sandbox: str,
) -> int:
    """Prove that exercise ID, or every exercise, is sound."""
    from itertools import chain

    from graders.authoring import verification
    from graders.cli.output import echo
    from graders.report.layout import style
    from graders.report.words import Words

    course, lang = options.open_course(folder, lang)
    words = Words(lang)
    sound = True
    for exercise in [course.exercise(exercise_id)] if exercise_id else course.exercises():
        echo(style(exercise.id, bold=True))
        claims = verification.verify(exercise, seed, sandbox, lang)
        more = verification.verify_mutants(exercise, seed, sandbox) if mutants else ()
        for claim in chain(claims, more):
            sound &= claim.holds
            colour = "green" if claim.holds else "red"
            echo(style(f"  {'✓' if claim.holds else '✗'} {words(claim.text)}", fg=colour))
            for line in "\n".join(map(words, claim.details)).splitlines():
                echo(style(f"      {line}", fg={"+": "green", "-": "red"}.get(line[:1])))
    return 0 if sound else 1
