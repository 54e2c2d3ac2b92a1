"""`grade new --starter`: the teacher's own skeleton, with its blanks and the code that it gives."""

import posixpath
import re
from pathlib import Path, PurePosixPath

from graders import languages, submission
from graders.authoring.handout import markup
from graders.authoring.handout.code_search import declared_in, is_telling
from graders.errors import InputError
from graders.submission import Submission
from graders.submission.files import Files, is_source
from graders.submission.plain_source import encoded


def read(path: Path, solution: Submission) -> tuple[Submission, Files]:
    """Its files, with its program under the solution's name.

    The solution comes back with any module that it imports and only the skeleton has.
    """
    work = submission.read_work(path)
    if not work.has_program:
        raise work.no_program()
    language = languages.of(solution.entry)
    entry = work.entry or _counterpart(work.files, solution, path)
    if languages.of(entry) is not language:
        raise InputError("starter-language", path=str(path), language=language.title)
    files = _handed_out(work.files, entry, solution.entry)
    used = Submission(files | solution.files, solution.entry, wanted=solution.wanted).used_sources()
    shown = {(one.name, one.code) for _, one in declared_in(_sources(files))}
    ours = [one for _, one in declared_in(used) if is_telling(one)]
    if ours and all((one.name, one.code) in shown for one in ours):
        raise InputError("starter-complete", path=str(path))
    return Submission(used, solution.entry, wanted=solution.wanted), files


def _handed_out(written: Files, entry: str, renamed: str) -> Files:
    language, folder, files = languages.of(entry), posixpath.dirname(entry), Files()
    blank = "..." if language.has_top_level_code else f"{language.comment} ..."
    for name, data in written.items():
        if is_source(name):
            data = encoded(markup.without_secrets(language.text(data), blank))
        files[renamed if name == entry else name.removeprefix(f"{folder}/")] = data
    if language.names_files_after_classes:
        old, new = (PurePosixPath(name).stem.encode() for name in (entry, renamed))
        files[renamed] = re.sub(rb"\b%s\b" % re.escape(old), new, files[renamed])
    return files


def _sources(files: Files) -> Files:
    return {name: data for name, data in files.items() if is_source(name)}


def _counterpart(files: Files, solution: Submission, path: Path) -> str:
    """In a folder: the file of the solution's name, or else the one that no other uses."""
    sources = _sources(files)
    named = [name for name in sources if posixpath.basename(name) == solution.entry]
    others = [name for name in sources if name not in solution.files]
    used = {o for name in others for o in Submission(sources, name).used_sources() if o != name}
    found = named or [name for name in others if name not in used]
    if len(found) != 1:
        raise InputError("ambiguous-entry", path=str(path), candidates=", ".join(found or sources))
    return found[0]
