from pathlib import Path

import click

from graders.cli import options


@click.command("review")
@click.argument("out", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="By default, a free one."
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option(
    "--roster", type=click.Path(path_type=Path), metavar="FILE", help="The roster, if it has moved."
)
@options.course
@options.lang
@options.sandbox
def command(
    out: Path,
    port: int,
    no_browser: bool,
    roster: Path | None,
    folder: Path | None,
    lang: str | None,
    sandbox: str,
) -> int:
    """Settle the class that `grade batch` graded into DIR, in the browser.

    Each decision is saved at once in DIR/overrides.yaml. Stop with Ctrl-C.
    """
    import threading
    import webbrowser

    from graders.batch.folder.settings import Request
    from graders.batch.grade.workers import Workers
    from graders.cli.batch import progress
    from graders.cli.output import echo
    from graders.pinned import require_pinned
    from graders.report.words import Words
    from graders.review.open_batch import OpenBatch
    from graders.review.server import Server

    require_pinned()
    with Server(port) as server:
        request = Request(out=out, course=folder, roster=roster, rereads=False)
        opened = OpenBatch(request, Workers(sandbox=sandbox), progress)
        words = Words(lang or opened.lang)
        opened.tell = lambda phrase: echo(words(phrase))
        echo(server.address)
        echo(words("app.running"))
        if not no_browser:  # A browser in the terminal would keep the server from starting.
            threading.Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
        with opened.publishing():
            server.serve(opened, words.lang)
    return 0
